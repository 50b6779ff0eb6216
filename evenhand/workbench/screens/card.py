"""One card: a control for each of its cells, beside its strength against the version before."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import polars as pl
from nicegui import ui

from analyses.measures.cards import OWN
from analyses.measures.targets import left_alone
from evenhand.workbench.screens import parts
from evenhand.workbench.screens.cards import SheetScreen, printed_and_played
from evenhand.workbench.screens.editor import Editor, aids_for
from evenhand.workbench.screens.fields import Bound, Chosen, NumbersWithin, Slid, Typed
from evenhand.workbench.screens.intervals import Mark, intervals_html
from evenhand.workbench.screens.screen import report_html
from evenhand.workbench.screens.watching import Watching, caution_about
from evenhand.workbench.state import editing
from evenhand.workbench.state.cards import Column, columns_of, problems_by_cell, rows_of
from evenhand.workbench.state.live import Look
from evenhand.workbench.state.reading import Reading
from evenhand.workbench.state.steady import Called
from reports.blocks import Block, Heading, Paragraph
from reports.card_words import group_of, standard
from reports.chapters.card_tables import card_tables
from reports.chapters.variant import edited_card_words
from reports.chapters.variant_tables import card_figures_table
from reports.words import capital, in_100, signed
from simulator.errors import Problem
from simulator.interface.source import SourceRow
from simulator.loading.sheets.rules_text import PRINTED
from simulator.names import fold


class CardScreen(SheetScreen):
    _watching: Watching | None = None

    @property
    def _name(self) -> str:
        return self.query.get("card", "")

    def _row(self) -> SourceRow | None:
        rows = self.reading.source.sheets[self.sheet].rows if self.reading.source and self.sheet else []
        return next((row for row in rows if fold(row.cells.get("name", "")) == fold(self._name)), None)

    def shape(self) -> object:
        return self._row() is not None

    def problems_for_the_frame(self) -> Sequence[Problem]:
        row = self._row()
        if not (self.reading.source and row):
            return self.reading.problems
        number = self.reading.source.sheets[self.sheet].rows.index(row)
        own = [problem for problem, _ in problems_by_cell(self.reading, self.sheet).get(number, [])]
        return [problem for problem in self.reading.problems if problem not in own]

    async def draw(self) -> None:
        self._watching = None
        ui.link("All the cards", self.address("cards", sheet=self.sheet or None)).classes("back")
        if self._row() is None:
            parts.empty("style", f'There is no card called "{self._name}"', "It may have been cut, or renamed.")
            return
        parts.heading(self._name, 1)
        self._watching = Watching(self)
        self._fields: dict[str, Bound] = {}
        self._editors: dict[str, Editor] = {}
        self._within: list[NumbersWithin] = []
        with parts.box("halves"):
            if self.sheet in self.reading.sheets:
                await self._draw_controls()
            with parts.box("stack sticky"):
                self._text = parts.box("panel stack")
                self._figures = report_html().classes("panel figures")

    async def _draw_controls(self) -> None:
        columns = [column for column in columns_of(self.reading, self.sheet) if column.key != "name"]
        aids = await self.aside(partial(aids_for, self.reading)) if self.reading.rules_name else None
        self._sentences = aids.sentences if aids else {}
        first_sentences = next((column for column in columns if column.sentences), None)
        shown = [column for column in columns if column.is_in_sheet or column is first_sentences]
        with parts.box("panel stack"):
            for column in sorted(shown, key=lambda column: column.numbers is None or not _is_first(column)):
                self._draw_control(column)
            if rest := [column for column in columns if column not in shown]:
                with ui.expansion("Columns that the sheet does not use yet"), parts.box("stack"):
                    for column in rest:
                        self._draw_control(column)

    def _draw_control(self, column: Column) -> None:
        def get() -> str:
            row = self._row()
            return row.cells.get(column.key, "") if row else ""

        def put(reading: Reading, value: str, seen: str) -> editing.Texts:
            return editing.set_cell(reading, self.sheet, self._name, column.key, value, seen)

        label, undo = capital(column.title), f"the {column.title} of {self._name}"
        if column.sentences:
            with parts.box("sentences"):
                parts.text(label, "caption")
                editor = self._editors[column.key] = Editor(self, label, column.sentences, get, put, undo)
                self._sentence_menu(editor, column)
        elif column.numbers:
            self._fields[column.key] = Slid(self, label, get, put, undo).draw_number(
                column.numbers, self._usual(column), column.blank
            )
        elif column.words:
            self._fields[column.key] = Chosen(self, label, get, put, undo).draw(column.words)
        else:
            self._fields[column.key] = Typed(self, label, get, put, undo).draw()
        is_read = column.sentences or column.key in self.reading.sheets[self.sheet].wanted.columns
        if is_read and not (column.numbers or column.words or column.key == PRINTED):
            self._within.append(NumbersWithin(self, label, get, put, undo))

    def _usual(self, column: Column) -> range:
        assert self.reading.source
        cells = (row.cells.get(column.key, "") for row in self.reading.source.sheets[self.sheet].rows)
        numbers = [int(cell) for cell in cells if re.fullmatch(r"-?[0-9]{1,9}", cell)] or [0]
        return range(min(numbers), max(numbers) + 1)

    def _sentence_menu(self, editor: Editor, column: Column) -> None:
        made = parts.named(parts.button("Add a sentence", None, "quiet", "add"), f"Add a sentence to {column.title}")
        with made.props("dense"), ui.menu().props("no-refocus max-height=20rem").on("hide", partial(_focus, editor)):
            for sentence in self._sentences[column.sentences]:
                ui.menu_item(sentence, partial(_add, editor, sentence)).props("dense")

    async def refresh(self) -> None:
        if self._watching is None:
            return
        reading, whole = self.reading, self.desk.last_whole
        rows = await self.aside(partial(rows_of, reading, self.sheet, whole))
        row = next(row for row in rows if fold(row.name) == fold(self._name))
        for key, field in self._fields.items():
            field.sync(row.problems.get(key, ""))
        for key, editor in self._editors.items():
            editor.sync([(1, row.problems[key])] if key in row.problems else [], aids_for(reading, whole))
        for numbers in self._within:
            numbers.sync()
        with self._text.clear():
            printed_and_played(row)
            if row.is_uncoded:
                with parts.box("buttons"):
                    parts.button("Its text needs no effect", partial(self.edit, "excusing a card", self._excused))

    def _excused(self, reading: Reading) -> editing.Texts:
        names = [*reading.sheets[self.sheet].layout.no_effect, self._name]
        return editing.set_layout(reading, self.sheet, {"no_effect": names})

    async def tick(self) -> None:
        if not (self._watching and self._watching.tick()):
            return
        look, work = self._watching.look, self._watching.work
        if look and work:
            self._figures.content = await self.aside(partial(self._figures_html, look, work.not_compared))
        elif not (work and self._figures.content):
            words = "Playing the first games." if work else "There are none until the game can be played."
            self._figures.content = self.html_of([Heading("Figures", level=2), Paragraph(words, "quiet")])
        parts.dim(self._figures, work is not None and look is None)

    def _figures_html(self, look: Look, not_compared: str) -> str:
        heading = Heading("Against the version before" if look.both.arms("variant") else "How it does", level=2)
        now = _figures_of(look.count.tables["cards"], self._name)
        if now is None:
            return self.html_of([heading, "Nothing is measured of this row by itself."])
        marks = []
        before = _figures_of(look.both.counts[0].tables["cards"], self._name) if look.both is not look.results else None
        for name, row, called in (("Before", before, Called("")), ("Now", now, look.called["cards", now["card"]])):
            if row and not row["why_not_rated"]:
                marks.append(Mark(name, row["strength"], row["strength_low"], row["strength_high"], *called))
        words = f"Wins in 100 that it adds, against {standard([now], group_of(look.count, now))}."
        chart = self.html_of([Paragraph(words, "quiet")]) if marks else ""
        chart += str(intervals_html(marks, 0, look.count.judge.tolerance, signed)) if marks else ""
        return self.html_of([heading]) + chart + self.html_of(_blocks(look, now, not_compared))


def _add(editor: Editor, sentence: str) -> None:
    editor.run_method("add", sentence)


def _focus(editor: Editor) -> None:
    editor.run_method("focus")


def _is_first(column: Column) -> bool:
    """Not one of the numbers that go with an effect."""
    return not re.search(r"(count|amount|cap)(_[0-9]+)?$", column.key)


def _figures_of(cards: pl.DataFrame, name: str) -> dict[str, Any] | None:
    return next((row for row in cards.to_dicts() if fold(row["card"]) == fold(name)), None)


def _blocks(look: Look, row: dict[str, Any], not_compared: str) -> Iterator[Block]:
    if changes := look.changes:
        figures = list(changes.figures_of(row["card"]).values())
        if look.is_early:  # a verdict on a change would come and go
            figures = [{**figure, "verdict": None} for figure in figures]
        else:
            yield capital(edited_card_words(changes, row))
        yield card_figures_table(figures)
        yield Paragraph("Both versions play the same deals. Rates are in 100.", "quiet")
    else:
        if look.is_early and row["pick_rate"] is not None:
            yield f"Bots pick it {in_100(row['pick_rate'])} times in 100 chances."
        elif not look.is_early:
            cards = look.count.tables["cards"].filter(card=row["card"]).with_columns(text=pl.lit(""))
            said_above = [name for name in cards.columns if name.startswith(OWN) or name == "printed"]
            is_text = look.count.manifest.source.is_text
            yield from card_tables(cards.drop(said_above), group_of(look.count, row), left_alone(look.count), is_text)
        yield Paragraph(not_compared or "Change a number to see this card against the saved game.", "quiet")
    if caution := caution_about(look):
        yield Paragraph(caution, "quiet")
