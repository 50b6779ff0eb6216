"""Score a hand: pick some cards, and see what they come to."""

from functools import partial
from typing import Any

from analyses.inspect.hands import Score, places_for_cards, score_hand
from evenhand.workbench.screens import parts
from evenhand.workbench.screens.screen import Screen, report_html
from evenhand.workbench.state.failures import in_words
from reports.blocks import Block, Bold, Cell, DataTable, Heading, Paragraph
from reports.words import capital, number
from simulator.errors import EvenhandError

_MOST_CARDS = 60


class HandScreen(Screen):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._picked: list[tuple[str, str]] = []  # each card, after where it is

    def _places(self) -> list[str]:
        return places_for_cards(self.reading.loaded) if self.reading.loaded else []

    def _cards(self) -> list[str]:
        return [card.name for card in self.reading.components.cards] if self.reading.components else []

    def shape(self) -> object:
        return self._places(), self._cards()

    async def draw(self) -> None:
        parts.heading("Score a hand", 1)
        places, cards = self._places(), self._cards()
        if not (places and cards):
            words = "This game has no score that cards alone settle."
            parts.empty("calculate", "No hand can be scored", words if self.reading.loaded else "Mend the game first.")
            return
        self._picked = [(place, card) for place, card in self._picked if place in places and card in cards]
        with parts.box("halves"):
            with parts.box("panel stack"):
                with parts.box("buttons"):
                    self._place = parts.choice("Put it in", {place: capital(place) for place in places}, places[0])
                    self._place.visible = len(places) > 1
                    self._adding = parts.box()
                    self._draw_adding()
                self._hand = parts.box("stack")
                if self.reading.rules_name:
                    parts.text("The cards are put there, not played, and everyone else has nothing.", "quiet")
            self._score = report_html().classes("panel score")

    def _draw_adding(self) -> Any:
        """Afresh after each card, as it would go on listing only those that match the last."""
        with self._adding.clear():
            return parts.choice("Add a card", {card: card for card in self._cards()}, None, self._add, with_input=True)

    async def _add(self, card: str | None) -> None:
        if card and len(self._picked) < _MOST_CARDS:
            self._picked.append((self._place.value, card))
            self._draw_adding().props("autofocus")
            await self.refresh()

    async def _remove(self, at: int) -> None:
        del self._picked[at]
        await self.refresh()

    async def refresh(self) -> None:
        loaded = self.reading.loaded
        if not (loaded and self._places() and self._cards()):
            return
        picked = list(self._picked)
        placed = {place: [card for at, card in picked if at == place] for place, _ in picked}
        with self._hand.clear():
            for place in placed:
                parts.text(capital(place), "caption")
                with parts.box("chips"):
                    for at, (where, card) in enumerate(picked):
                        if where == place:
                            made = parts.button(card, partial(self._remove, at)).props("icon-right=close dense")
                            parts.named(made, f"Take out {card}")
        blocks: list[Block] = [Paragraph("Add some cards to see what they score.", "quiet")]
        if picked:
            parts.dim(self._score, True)
            try:
                blocks = [_table(await self.aside(partial(score_hand, loaded, self.reading.usual_players, placed)))]
            except EvenhandError as error:
                blocks = [in_words(error)]
        if picked == self._picked:
            parts.dim(self._score, False)
            self._score.content = self.html_of([Heading("Score", level=2), *blocks])


def _table(score: Score) -> Block:
    rows = [[Cell(line), Cell(number(points), number=points)] for line, points in score.lines]
    return DataTable([], [*rows, [Cell(Bold("Total")), Cell(Bold(number(score.total)), number=score.total)]])
