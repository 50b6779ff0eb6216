"""List bots, for games that are written as text: some lines such as "take Smithy if you have no Smithy".

A bot's lines are run on a position that is imagined from its seat's view, so they cannot learn anything else.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import BaseModel

from simulator.engine.referee import Choose
from simulator.errors import InputError, Problems
from simulator.interface.game import Components
from simulator.interface.source import TextLine
from simulator.kit import NONE, Array, Moves, Record, Rng, World, below, happens, rule
from simulator.kit.events import MAX_SEATS, listener
from simulator.language.game import TextComponents
from simulator.language.machine.imagining import RUN, imagine_position, redo_sealed_picks
from simulator.language.machine.records import ACTOR, Content, State
from simulator.language.reading.lines import bot_lines
from simulator.loading.documents import Document
from simulator.storage.manifest import Strategy
from strategies.kind import Choice, Decision, Keys, Kind, ReadContext, Replaying, Workshop
from strategies.learned import LEARNED
from strategies.search import SEARCH
from strategies.weighing import Features

_COST = 10  # in plain games' work


class ListSettings(BaseModel, frozen=True):
    lines: list[TextLine]


class ListKeys(Keys):
    lines: list[TextLine] | str = ""


class Lists(Record):
    """`book` is the game's content with the bots' routines added, and `entries` has each strategy's, or 0."""

    entries: Annotated[Array[int], MAX_SEATS]
    followed: int  # the instruction at which the last choice was made, or `NONE`
    book: Content
    game: State
    world: World


@rule
def follow_list(table: Any, mine: Any, content: Any, seat: int, moves: Moves, lists: Lists, bot: int, rng: Rng) -> int:
    """Of the moves that the first fitting line names, any one. If no line fits, any move at all."""
    game = lists.game
    machine = game.hidden.machine
    imagine_position(table, mine, content, seat, rng, game)
    if table.is_sealed:
        redo_sealed_picks(game, content, seat)
    for cell in range(content.cells_used, lists.book.cells_used):
        machine.cells[cell] = lists.book.cells[cell].start
    machine.cells[ACTOR] = seat
    liked = game.hidden.liked
    for place in range(table.size):
        game.hidden.is_allowed[place] = False
    for move in range(moves.size):  # habits may have ruled some options out
        game.hidden.is_allowed[moves.actions[move].target] = True
    liked.size = 0
    if game.table.size == table.size:
        RUN(game, lists.book, lists.world, lists.entries[bot])
    if liked.size == 0:
        lists.followed = NONE
        return below(rng, moves.size)
    lists.followed = machine.at
    wanted = liked.cards[below(rng, liked.size)]
    move = 0
    while moves.actions[move].target != wanted:
        move += 1
    return move


class Listed(Kind[ListSettings]):
    name = "list"
    keys = ListKeys
    settings = ListSettings
    looks = True
    is_bulky = True
    title = "the list bot"

    def read(self, strategy: Strategy, keys: ListKeys, document: Document, context: ReadContext) -> Strategy:
        lines = keys.lines
        if lines and isinstance(lines, str):
            lines = [TextLine(text=text, place=document.place.then("lines")) for text in lines.split("\n")]
        if lines:
            problems = Problems()
            _, listed = bot_lines(lines, problems)
            problems.check()
            if not listed:
                raise InputError.at(
                    document.place, 'this bot has no lines. Write some, such as "play the card with the highest cost".'
                )
            strategy = self.given(strategy, ListSettings(lines=lines))
        if self.of(strategy) and (SEARCH.of(strategy) or LEARNED.of(strategy)):
            words = 'a bot that follows a list can neither search nor learn. Base it on "random".'
            raise InputError.at(document.place, words)
        return strategy

    def write(self, strategy: Strategy) -> dict[str, Any]:
        return {"lines": "\n".join(line["text"] for line in strategy.kinds[self.name]["lines"])}

    def fields(
        self, strategies: Sequence[Strategy], features: Features, components: Components
    ) -> dict[str, tuple[Any, Any]]:
        listed = {number: settings.lines for number, settings in enumerate(map(self.of, strategies)) if settings}
        if not listed:
            return {"lists": (Lists, None)}
        if not isinstance(components, TextComponents):
            raise InputError.at(
                next(iter(listed.values()))[0].place, "a list bot can only play a game whose rules are text."
            )
        book, program = components.with_bots(list(listed.values()))
        entries = dict(zip(listed, program.bots, strict=True))
        return {
            "lists": (Lists, Lists(book=book, entries=[entries.get(number, 0) for number in range(len(strategies))]))
        }

    def wrap(self, others: Choose, needs: Any, workshop: Workshop) -> Choose:
        @rule
        def choose(table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int, rng: Rng) -> int:
            if bots.lists.entries[bot] == 0 or moves.size == 1:
                return others(table, mine, content, seat, moves, bots, bot, rng)
            mistakes = bots.strategies[bot].mistakes
            if mistakes > 0 and happens(rng, mistakes):
                return below(rng, moves.size)
            return follow_list(table, mine, content, seat, moves, bots.lists, bot, rng)

        return choose

    def explainer(self, replaying: Replaying) -> Callable[[Decision], Choice]:
        def explain(decision: Decision) -> Choice:
            lists, moves = decision.bots.lists, decision.moves
            options: dict[int, dict[str, float]] = {move: {} for move in range(moves.size)}
            mistakes = decision.bots.strategies[decision.bot].mistakes
            if mistakes > 0 and happens(decision.rng, mistakes):
                return Choice(below(decision.rng, moves.size), options, at_random=True)
            token = listener.set(None)  # what it imagines is no part of the story
            try:
                move = follow_list(*decision.known, lists, decision.bot, decision.rng)
            finally:
                listener.reset(token)
            if lists.followed == NONE:
                return Choice(move, options, at_random=True)
            return Choice(move, options, why=f'It follows the line "{_line_at(replaying, lists.followed)}".')

        return explain

    def in_words(self, strategy: Strategy) -> str:
        settings = self.of(strategy)
        assert settings
        lines = [line.text for line in bot_lines(settings.lines, Problems())[1]]
        mistakes = [f"{strategy.mistakes * 100:g} moves in 100 at random"] if strategy.mistakes else []
        return " · ".join([*lines, *mistakes])

    def cost(self, strategy: Strategy) -> float:
        return _COST


def _line_at(replaying: Replaying, at: int) -> str:
    assert isinstance(replaying.components, TextComponents)
    listed = [settings.lines for settings in map(LISTED.of, replaying.strategies) if settings]
    sentence = replaying.components.game.with_bots(listed).assembly.steps[at].sentence
    return sentence.text if sentence else ""


LISTED = Listed()
