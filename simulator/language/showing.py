"""The position of a game that is written as text, as one seat sees and remembers it."""

from collections.abc import Iterator

from simulator.interface.seeing import Cards, Fact, Shown
from simulator.kit import NONE, raw
from simulator.kit.sets import has, only
from simulator.language.game import TextComponents
from simulator.language.machine.records import OUT, ROUND, TRYING, Content, State
from simulator.language.reading.names import Whose
from simulator.language.translation.tables import PilePlan
from simulator.language.witness import Witness


class Position:
    """While everyone chooses at once, it is the position from before they began."""

    def __init__(self, components: TextComponents, state: State, witness: Witness) -> None:
        assert components.game.program
        self._tables = components.game.program.tables
        self._content: Content = components.content  # type: ignore[assignment]
        self._hidden = state.hidden
        self._machine = state.hidden.before_sealing if state.hidden.machine.cells[TRYING] else state.hidden.machine
        self._witness = witness

    def shown(self) -> Iterator[Shown]:
        players = self._content.players
        if self._machine.cells[ROUND]:
            yield Fact("round", self._machine.cells[ROUND])
        for seat in range(players):
            if has(self._machine.cells[OUT], seat):
                yield Fact("out", "yes", seat)
        for cell, plan in enumerate(self._tables.cells):
            if plan.counter and plan.seat < players and self._witness.sees_cell(cell):
                value = self._witness.counter_value(plan.counter, self._machine.cells[cell])
                yield Fact(plan.counter.name, value, plan.seat)
        for pile in self._tables.piles.values():
            if not pile.like:
                for seat in range(players) if pile.pile.whose is Whose.PLAYER else [NONE]:
                    yield from self._pile(pile, seat)

    def _pile(self, plan: PilePlan, seat: int) -> Iterator[Shown]:
        number = plan.first + max(seat, 0)
        name = plan.pile.name
        cards = self._cards_in(number)
        if self._witness.sees(number):
            known = [self._witness.card(card, self._machine) for card in cards]
            top = known[-1:]
        else:
            known = self._remembered(cards)
            top = self._known_top(cards)
        yield Cards(name, known, seat, len(cards) - len(known), remembered=not self._witness.sees(number))
        if self._content.piles[number].ordered and len(cards) > 1 and top:
            yield Fact(f"top of {name}", ", then ".join(top), seat)

    def _cards_in(self, pile: int) -> list[int]:
        """From the bottom up, if the pile has an order."""
        machine = self._machine
        if not self._content.piles[pile].ordered:
            places = raw(machine.pile_of)[: self._content.cards].tolist()
            return [card for card, place in enumerate(places) if place == pile]
        cards = []
        card = machine.piles[pile].bottom
        while card != NONE:
            cards.append(card)
            card = machine.above[card]
        return cards

    def _remembered(self, cards: list[int]) -> list[str]:
        """What the seat knows to be among these cards, which are whole layers. Dice are all alike to it."""
        assert self._witness.seat is not None
        content, memory = self._content, self._hidden.memories[self._witness.seat]
        within = 0
        for card in cards:
            within |= only(self._machine.layers.of[card])
        known = []
        for kind in range(content.rated):
            for lot in range(content.first_copy[kind], content.first_copy[kind] + memory.lots[kind]):
                if memory.layers[lot] & ~within == 0:
                    known += [self._tables.script.deck.kinds[kind].name] * memory.copies[lot]
        return known

    def _known_top(self, cards: list[int]) -> list[str]:
        layers = self._machine.layers
        top = []
        for card in reversed(cards):
            known = self._remembered([card]) if layers.sizes[layers.of[card]] == 1 else []
            if not known:
                break
            top += known
        return top
