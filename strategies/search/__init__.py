"""The search bot. The weights and mistakes of such a strategy are those of the players that it imagines."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field

from simulator.engine.referee import Choose
from simulator.errors import InputError, Option, RunError
from simulator.interface.game import Components
from simulator.kit import Array
from simulator.kit.events import MAX_SEATS
from simulator.kit.records import view
from simulator.loading.documents import Document
from simulator.storage.manifest import Strategy
from strategies.kind import Choice, Decision, Keys, Kind, ReadContext, Replaying, Workshop
from strategies.learned import LEARNED
from strategies.search.tree import Mind, Style, Thought, promise, with_search
from strategies.weighing import Features
from strategies.weighted import WEIGHTED

MAX_SIMULATIONS = 1_000_000
QUICK_SEARCH = "search:30"  # the search that commands add unasked
_GAMES_A_SIMULATION = 5  # the work that each adds to a game, over all a seat's moves
_HOW_IT_CHOSE = (
    "It tried these moves in imagined games, and dropped the worse ones as it went. Promise is how much better a move "
    "did than the first that it tried, and is less sure for one that was dropped early."
)


class SearchSettings(BaseModel, frozen=True):
    simulations: int = 200
    depth: int = 1000  # the moves that a simulation looks ahead
    lead: float = 5  # a lead of this many points counts as winning about three games in four
    doubt: float = 1.7  # the standard errors by which a move must beat the weights' own choice
    knows_leg: bool = False  # the earliest runs imagined every game as a first leg, and must go on doing so


_USUAL = SearchSettings(knows_leg=True)


class SearchKeys(Keys):
    simulations: int = Field(0, ge=0, le=MAX_SIMULATIONS)
    depth: int = Field(_USUAL.depth, ge=0, le=100_000)
    lead: float = Field(_USUAL.lead, ge=0.01, le=100_000)
    doubt: float = Field(_USUAL.doubt, ge=0, le=10)


class Search(Kind[SearchSettings]):
    name = "search"
    keys = SearchKeys
    settings = SearchSettings
    looks = True
    is_bulky = True
    title = "the search bot"

    def read(self, strategy: Strategy, keys: SearchKeys, document: Document, context: ReadContext) -> Strategy:
        if not keys.model_fields_set:
            return strategy
        settings = (self.of(strategy) or _USUAL).model_copy(update=keys.model_dump(exclude_unset=True))
        return self.given(strategy, settings if settings.simulations else None)

    def write(self, strategy: Strategy) -> dict[str, Any]:
        return {key: strategy.kinds[self.name][key] for key in SearchKeys.model_fields}

    def named(self, text: str, context: ReadContext) -> Strategy | None:
        """`search:BUDGET`, or `search:BUDGET:STRATEGY` to imagine players of that strategy."""
        match = re.fullmatch(r"search:([^:]*)(?::(.+))?", text, re.IGNORECASE)
        if not match:
            return None
        budget = int(match[1]) if re.fullmatch("[0-9]{1,9}", match[1]) else 0
        if not 1 <= budget <= MAX_SIMULATIONS:
            words = f"the budget is from 1 to {MAX_SIMULATIONS:,} simulations, as in search:200."
            raise InputError.at(Option("strategies", text), words)
        usual = context.read("search")
        imagined = context.read(match[2]) if match[2] else usual
        if match[2] and "list" in imagined.kinds:
            words = f"a search cannot imagine players who follow a list. Write search:{budget}."
            raise InputError.at(Option("strategies", text), words)
        name = f"search:{budget}:{imagined.name}" if match[2] else f"search:{budget}"
        bot = usual.model_copy(update={"name": name, "weights": imagined.weights, "mistakes": imagined.mistakes})
        bot = LEARNED.given(bot, LEARNED.of(imagined))
        return self.given(bot, (self.of(usual) or _USUAL).model_copy(update={"simulations": budget}))

    def fields(
        self, strategies: Sequence[Strategy], features: Features, components: Components
    ) -> dict[str, tuple[Any, Any]]:
        styles = [Style(**settings.model_dump()) if settings else Style() for settings in map(self.of, strategies)]
        return {"styles": (Annotated[Array[Style], MAX_SEATS], styles), "mind": (Mind, None)}

    def wrap(self, others: Choose, needs: Any, workshop: Workshop) -> Choose:
        return with_search(workshop.rules, workshop.features, others, workshop.think)

    def explainer(self, replaying: Replaying) -> Callable[[Decision], Choice]:
        """Searching uncompiled would take minutes, so this reads what the compiled search concluded."""

        def recalled() -> Iterator[Thought]:
            yield from view(Mind, replaying.after_compiled_play()["mind"]).thoughts
            raise RunError("it holds more searches than a replay can tell")

        thoughts = recalled()

        def explain(decision: Decision) -> Choice:
            if replaying.after_compiled_choice:
                thought = view(Mind, replaying.after_compiled_choice(decision)["mind"]).thoughts[0]
            else:
                thought = next(thoughts)
            edges = list(thought.edges)[: thought.size]
            reasons = {edge.move: {"promise": promise(edge)} for edge in edges}
            return Choice(edges[0].move, reasons, why=_HOW_IT_CHOSE if replaying.after_compiled_choice else "")

        return explain

    def in_words(self, strategy: Strategy) -> str:
        imagined = f"in the {strategy.kinds[self.name]['simulations']} games that it imagines for each move"
        return f"{(LEARNED if LEARNED.of(strategy) else WEIGHTED).in_words(strategy)} {imagined}"

    def cost(self, strategy: Strategy) -> float:
        return float(strategy.kinds[self.name]["simulations"] * _GAMES_A_SIMULATION)


SEARCH = Search()
