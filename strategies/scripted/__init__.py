"""The scripted bot: a designer's own function, from a file, from an installed module or from a notebook."""

import base64
import importlib
import itertools
import os
import platform
import re
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel

from simulator.engine.referee import Choose
from simulator.engine.views import Views
from simulator.errors import InputError, Option, Where
from simulator.interface.game import Components
from simulator.kit import NONE, Array
from simulator.kit.events import MAX_SEATS
from simulator.loading.code import Code, running_code
from simulator.loading.documents import Document
from simulator.loading.permissions import check_may_run
from simulator.names import tidy, unknown
from simulator.storage.manifest import Manifest, Strategy
from strategies.kind import Choice, Decision, Keys, Kind, ReadContext, Replaying, Workshop
from strategies.pickles import pack, unpack
from strategies.scripted.calling import View, asker, call, is_compiled, is_marked, link_to_script, with_script
from strategies.weighing import Features


class Script(BaseModel, frozen=True):
    """A name in a file or a module, or else the function itself, pickled."""

    name: str
    file: str = ""
    module: str = ""
    pickled: str = ""


class ScriptKeys(Keys):
    code: str = ""


class _Seated(NamedTuple):
    bot: int  # the strategy's number
    name: str
    script: Any  # a `Script` in a shape, and then its function


class Scripted(Kind[Script]):
    name = "script"
    title = "the seating of your bots"
    keys = ScriptKeys
    settings = Script
    looks = True

    def read(self, strategy: Strategy, keys: ScriptKeys, document: Document, context: ReadContext) -> Strategy:
        if not keys.code:
            return strategy
        where, name = keys.code, ""
        if re.search(r":\w+$", keys.code):
            where, _, name = keys.code.rpartition(":")
        if where.endswith(".py"):
            file = document.folder / where
            return self.given(strategy, _script_in(file, name, document.place.then("code"), context.code))
        return self.given(strategy, Script(name=name, module=where))

    def write(self, strategy: Strategy) -> dict[str, Any]:
        script = Script(**strategy.kinds[self.name])
        return {"code": f"{script.file or script.module}:{script.name}"}

    def named(self, text: str, context: ReadContext) -> Strategy | None:
        """`FILE.py`, or `FILE.py:FUNCTION`."""
        match = re.fullmatch(r"(.+\.py)(?::(\w+))?", text)
        if not match:
            return None
        script = _script_in(Path(match[1]), match[2] or "", Option("strategies", text), context.code)
        return self.given(Strategy(name=match[2] or Path(match[1]).stem), script)

    def of_function(self, function: Any) -> Strategy:
        name = getattr(function, "__name__", type(function).__name__).strip("<>")
        description = tidy((getattr(function, "__doc__", None) or "").strip().partition("\n")[0])
        script = Script(name=name, pickled=base64.b64encode(pack(function)).decode())
        return self.given(Strategy(name=name, description=description), script)

    def check_loadable(self, manifest: Manifest) -> None:
        """A pickled function is bytecode, which would crash another version of Python."""
        theirs = ".".join(manifest.versions["python"].split(".")[:2])
        if theirs == ".".join(platform.python_version_tuple()[:2]):
            return
        for script in filter(None, map(self.of, manifest.strategies)):
            if script.pickled and b"CodeType" in base64.b64decode(script.pickled):
                fix = f"Use Python {theirs} to replay or resume this run. Its report needs neither."
                raise InputError(f"The bot {script.name} was stored as a function of Python {theirs}. {fix}")

    def shape(self, strategies: Sequence[Strategy]) -> Hashable:
        scripts = ((number, bot.name, self.of(bot)) for number, bot in enumerate(strategies))
        return tuple(_Seated(number, name, script) for number, name, script in scripts if script)

    def load(self, shape: Sequence[_Seated], code: Code) -> list[_Seated]:
        return [seated._replace(script=_function(seated.script, code)) for seated in shape]

    def fields(
        self, strategies: Sequence[Strategy], features: Features, components: Components
    ) -> dict[str, tuple[Any, Any]]:
        """Which of the scripts each strategy has. As data, it lets the same bots change seats without compiling."""
        places = itertools.count()
        scripts = [next(places) if self.of(strategy) else NONE for strategy in strategies]
        return {"scripts": (Annotated[Array[int], MAX_SEATS], scripts)}

    def wrap(self, others: Choose, needs: Sequence[_Seated], workshop: Workshop) -> Choose:
        for place, (number, name, function) in enumerate(needs):
            earlier = workshop.link_to(others, self) if place else others
            others = with_script(earlier, place, link_to_script(name, function, workshop.known))
            if not is_compiled(function):
                workshop.asked[number] = asker(name, function)
        return others

    def explainer(self, replaying: Replaying) -> Callable[[Decision], Choice]:
        seated = {each.bot: each for each in replaying.needs}

        def explain(decision: Decision) -> Choice:
            _, name, function = seated[decision.bot]
            table, mine, content, seat, moves = decision.known
            if is_compiled(function):
                answers = call(name, function, View(table, mine, content, seat, moves, decision.rng))
            else:
                views = Views.of_one(decision.game, seat, table, mine, content, moves, decision.rng)
                answers = call(name, function, views)
            return Choice(int(answers[0]), {move: {} for move in range(moves.size)})

        return explain

    def in_words(self, strategy: Strategy) -> str:
        return f"Python: {strategy.kinds[self.name]['name']}"


SCRIPTED = Scripted()


def _script_in(file: Path, name: str, place: Where, code: Code) -> Script:
    """The named bot of a file, or its only one."""
    file = Path(os.path.realpath(file))
    module = code.import_file(file, place)
    marked = [key for key, value in vars(module).items() if is_marked(value)]
    if name and not callable(getattr(module, name, None)):
        raise InputError.at(place, unknown(f"function in {file.name}", name, marked))
    if not name and len(marked) != 1:
        raise InputError.at(place, f"mark one function with @bot or @batch_bot, or name one, as in {file.name}:choose.")
    return Script(name=name or marked[0], file=str(file))


def _function(script: Script, code: Code) -> Any:
    check_may_run(f"the bot {script.name}")
    try:
        if script.pickled:
            running_code.info("Running the bot %s, which is pickled Python.", script.name)
            with code.importable():
                function = unpack(base64.b64decode(script.pickled))
        elif script.file:
            function = getattr(code.import_file(script.file, script.name), script.name)
        else:
            running_code.info("Running the Python of the module %s, for the bot %s.", script.module, script.name)
            function = getattr(importlib.import_module(script.module), script.name)
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"The bot {script.name} cannot be loaded here: {type(error).__name__}: {error}.") from None
    if not callable(function):
        raise InputError(f"The bot {script.name} is not a function. Name one that is marked @bot or @batch_bot.")
    return function
