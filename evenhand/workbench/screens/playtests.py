"""Playtests: logging real games by their players' names, and setting them against the bots'."""

from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import ui

from evenhand.workbench.screens import parts
from evenhand.workbench.screens.screen import Screen, report_html
from evenhand.workbench.screens.watching import Watching
from evenhand.workbench.state import kept, playtests
from evenhand.workbench.state.failures import in_words
from evenhand.workbench.state.live import Look
from reports.blocks import Cell, DataTable, FindingList, Heading, Paragraph
from reports.chapters.playtests import chapter
from reports.words import player_counts
from simulator.errors import EvenhandError

_MOST_SHOWN = 50


class PlaytestsScreen(Screen):
    async def draw(self) -> None:
        parts.heading("Playtests", 1)
        self._seats: list[tuple[Any, Any, Any]] = []
        self._watching: Watching | None = None
        with parts.box("halves"):
            with parts.box("panel stack"):
                self._draw_form()
            with parts.box("stack"):
                self._log = parts.box("panel stack")
                self._against = parts.box("panel stack")
        await self._show_log()

    def _draw_form(self) -> None:
        parts.heading("Log a real game")
        allowed = self.reading.game.players if self.reading.game else range(1, 9)
        counts = {players: player_counts(players) for players in allowed}
        parts.choice("Players", counts, self.reading.usual_players, self._draw_seats)
        self._rows = parts.box("stack")
        self._draw_seats(self.reading.usual_players)
        unit = self.reading.loaded.outline.length_unit if self.reading.loaded else "turns"
        with parts.box("beside"):
            self._length = parts.field(f"Length, in {unit}")
            self._minutes = parts.field("Minutes")
        self._notes = parts.field("Notes").props("autogrow")
        with parts.box("buttons"):
            parts.button("Add to the log", self._add, "main")
        parts.text("List the players in turn order. Only their names and who won are needed.", "quiet")

    def _draw_seats(self, players: int) -> None:
        names = [name.value for name, _, _ in self._seats]
        self._seats = []
        with self._rows.clear():
            together = ui.checkbox("The game was won") if playtests.is_cooperative(self.reading) else None
            for seat in range(1, players + 1):
                with parts.box("beside playtester"):
                    name = parts.field(f"Seat {seat}: name", names[seat - 1] if seat <= len(names) else "")
                    score = parts.field(f"Seat {seat}: score")
                    won = together or parts.named(ui.checkbox("Won"), f"Seat {seat} won")
                self._seats.append((name, score, won))

    async def _add(self) -> None:
        typed = playtests.Typed(
            names=[name.value for name, _, _ in self._seats],
            scores=[score.value for _, score, _ in self._seats],
            winners=[seat for seat, (_, _, won) in enumerate(self._seats, start=1) if won.value],
            length=self._length.value,
            minutes=self._minutes.value,
            notes=self._notes.value,
        )
        if await self.do(partial(playtests.add, self.desk.playtests, typed, self.reading)):
            for _, score, won in self._seats:
                score.value, won.value = "", False
            self._length.value = self._minutes.value = self._notes.value = ""
            await self._show_log()

    async def _show_log(self) -> None:
        file = self.desk.playtests
        titles, *rows = await self.aside(partial(playtests.rows_of, file))
        self._against.visible = bool(rows)
        with self._log.clear():
            parts.heading("The log")
            if not rows:
                parts.empty("groups", "No games yet", "Real games show whether the bots are to be believed.")
                return
            table = DataTable(titles, [[Cell(cell) for cell in row] for row in rows[::-1][:_MOST_SHOWN]])
            report_html(self.html_of([table]))
            with parts.box("buttons"):
                name = f"{kept.plain_name(self.reading.title)}-playtests.csv"
                parts.button("Download", lambda: self.download(file.read_bytes(), name), icon="download")
                words = f"The game of {rows[-1][0]} will be taken out of the log."
                ask = partial(parts.confirm, "Take out the last game?", words, "Take it out", self._take_out)
                parts.button("Take out the last game", ask)
        with self._against.clear():
            self._watching = Watching(self)
            self._findings = report_html()

    async def _take_out(self) -> None:
        await self.do(partial(playtests.remove_last, self.desk.playtests))
        self._watching = None
        await self._show_log()

    async def tick(self) -> None:
        if self._watching and self._watching.tick() and (look := self._watching.look):
            self._findings.content = await self.aside(partial(self._set_against, look))

    def _set_against(self, look: Look) -> str:
        heading = Heading("Against the bots", level=2)
        if look.is_early:
            return self.html_of([heading, Paragraph("This is said once the bots' games are in.", "quiet")])
        try:
            made = chapter(look.results, self.desk.playtests)
        except EvenhandError as error:
            return self.html_of([heading, in_words(error)])
        findings = [replace(finding, topic="run") for finding in made.findings if not finding.about_input]
        return self.html_of([heading, FindingList(findings), *made.blocks])
