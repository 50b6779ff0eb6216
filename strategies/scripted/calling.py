"""Calling bots that are written in Python: short ones that are compiled, and any callable over a batch of views."""

import traceback
from collections.abc import Callable
from types import FunctionType
from typing import Any, NamedTuple, TypeVar

import numpy as np

from simulator.engine.batches import GameFailedError
from simulator.engine.referee import ASK, Choose
from simulator.engine.views import Ask, Views
from simulator.errors import RunError
from simulator.homes import is_a_librarys, is_evenhands
from simulator.kit import Moves, Rng, inline_rule, rule
from simulator.kit.links import LateNumber, Link

F = TypeVar("F", bound=Callable[..., Any])
_MARK = "evenhand_bot"  # stored bots' pickles hold these three words
_COMPILED = "compiled"
_BATCH = "batch"


class View(NamedTuple):
    """What a seat knows when it must move. Its legal moves are the first `moves.size` of `moves.actions`."""

    table: Any
    mine: Any
    content: Any
    seat: int
    moves: Moves
    rng: Rng


def bot(function: F) -> F:
    """Mark a function that takes a `View` and returns the place of a legal move. It is compiled, like a rule."""
    setattr(function, _MARK, _COMPILED)
    return function


def batch_bot(function: F) -> F:
    """Mark ordinary Python that takes `Views` of many games, and returns a legal move's column for each."""
    setattr(function, _MARK, _BATCH)
    return function


def is_marked(function: Any) -> bool:
    return getattr(function, _MARK, None) in (_COMPILED, _BATCH)


def is_compiled(function: Any) -> bool:
    return getattr(function, _MARK, None) == _COMPILED


def with_script(others: Choose, number: int, script: Link) -> Choose:
    """A way of choosing that hands over to a script for the strategies that have its number.

    It is the same machine code for any script and any number.
    """
    own_number = LateNumber("script_number", number)

    @inline_rule
    def choose(table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, strategy: int, rng: Rng) -> int:
        if bots.scripts[strategy] != own_number() or moves.size == 1:
            return others(table, mine, content, seat, moves, bots, strategy, rng)
        move: int = script(table, mine, content, seat, moves, rng)
        return move

    return choose


def link_to_script(name: str, function: Any, known: tuple[Any, ...]) -> Link:
    """A script is compiled alone. `known` has the types of a `View`'s fields, as far as `moves`."""
    play = _as_rule(function) if is_compiled(function) else _ask

    @inline_rule
    def script(table: Any, mine: Any, content: Any, seat: int, moves: Moves, rng: Rng) -> int:
        return play(View(table, mine, content, seat, moves, rng))

    wanted = "must return a whole number: the place of a legal move in view.moves, counted from 0"
    return Link("script", script, (*known, Rng), int, f"the bot {name}", f"The bot {name}{_where(function)} {wanted}.")


@inline_rule
def _ask(view: View) -> int:
    return ASK


def _as_rule(function: Callable[[View], int]) -> Callable[[View], int]:
    """A bot's own helpers need no mark."""
    waiting: list[Any] = [function]
    seen = set()
    while waiting:
        helper = waiting.pop()
        if isinstance(helper, FunctionType) and helper not in seen and _is_users(helper.__code__.co_filename):
            seen.add(rule(helper))
            waiting += [helper.__globals__.get(name) for name in helper.__code__.co_names]
            waiting += [cell.cell_contents for cell in helper.__closure__ or ()]
    return rule(function)


def _is_users(file: str) -> bool:
    return not is_evenhands(file) and not is_a_librarys(file)


def call(name: str, function: Any, known: View | Views) -> np.ndarray:
    """Ask a bot as ordinary Python. Any fault becomes a `RunError` with the bot's name and line."""
    try:
        answer = function(known)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        frame = next((frame for frame in reversed(frames) if _is_users(frame.filename)), frames[0] if frames else None)
        place = f" in {frame.filename} line {frame.lineno}" if frame else ""
        raise RunError(f"the bot {name} raised an error{place}: {type(error).__name__}: {error}") from error
    sizes = np.array([known.moves.size]) if isinstance(known, View) else known.legal.sum(axis=1)
    choices = np.atleast_1d(answer)
    if choices.shape != sizes.shape or choices.dtype.kind not in "iub":
        fault = f"must return one whole number for each game, and returned {str(answer)[:40]}"
    elif (wrong := (choices < 0) | (choices >= sizes)).any():
        fault = f"chose move {choices[wrong][0]}, which is not legal: the moves are 0 to {sizes[wrong][0] - 1}"
    else:
        return choices
    raise RunError(f"the bot {name}{_where(function)} {fault}")


def _where(function: Any) -> str:
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return f" ({code.co_filename} line {code.co_firstlineno})" if code else ""


def asker(name: str, function: Any) -> Ask:
    def ask(views: Views) -> np.ndarray:
        try:
            return call(name, function, views)
        except RunError as error:
            at, fault = 0, error
        for place in range(len(views.game)):  # find the game that it failed on
            try:
                call(name, function, views[place : place + 1])
            except RunError as error:
                at, fault = place, error
                break
        raise GameFailedError(int(views.game[at]), str(fault))

    return ask
