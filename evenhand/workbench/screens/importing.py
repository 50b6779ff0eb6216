"""Import: the designer's sheet as it is, what each column holds, and what will be played of each card."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from markupsafe import Markup
from nicegui import ui

from evenhand.workbench.screens import parts
from evenhand.workbench.screens.cards import SheetScreen
from evenhand.workbench.screens.picker import Picker, drop_zone
from evenhand.workbench.screens.problems import advice_buttons, problem_list, worded
from evenhand.workbench.screens.screen import report_html
from evenhand.workbench.state import editing, importing, kept
from evenhand.workbench.state.cards import CardRow, rows_of
from evenhand.workbench.state.importing import AS_HEADED, NOT_USED, Preview
from evenhand.workbench.state.reading import Reading
from evenhand.workbench.state.saving import WORKBOOKS, is_linked
from evenhand.workbench.state.starting import Dropped
from reports.words import capital, counted, is_or_are
from simulator.errors import Problem
from simulator.interface.messages import words_of
from simulator.loading.sheets.grid import column_letters

_MOST_ROWS = 150
_MOST_COLUMNS = 40
_HEADER_ROWS = 30
_LONGEST_CELL = 120


class ImportScreen(SheetScreen):
    def problems_for_the_frame(self) -> Sequence[Problem]:
        return ()

    @property
    def sheets(self) -> list[str]:
        return list(self.reading.sheets)

    def shape(self) -> object:
        return self.sheets

    async def draw(self) -> None:
        parts.heading("Import", 1)
        self.sheet_tabs("import", self.sheets)
        self._drawn = ""
        self._body = parts.box("stack")

    async def refresh(self) -> None:
        reading, name = self.reading, self.sheet
        if self._drawn == reading.stamp:
            return
        self._drawn = reading.stamp
        if not name or reading.refusal:
            with self._body.clear():
                parts.empty("table_chart", "There is no sheet to show", "This game reads none, or cannot read it yet.")
                problem_list(self, reading.problems)
            return
        preview = await self.aside(partial(importing.preview_of, reading, name))
        rows = await self.aside(partial(rows_of, reading, name, self.desk.last_whole)) if reading.source else []
        with self._body.clear():
            with parts.box("panel stack"):
                self._draw_file(reading.sheets[name].path)
                self._draw_choices(preview)
                self._draw_remarks(preview)
                if preview.grid and preview.roles:
                    self._draw_cells(preview)
            if rows:
                self._draw_cards(rows)

    def _draw_file(self, file: Path) -> None:
        if file.resolve().is_relative_to(self.desk.home.resolve()):
            about = "It is a copy, which Save will put in the game's folder."
        elif self.desk.is_shipped and not is_linked(file, self.desk.folder):
            about = "It is shipped with Evenhand. Link or drop your own in its place."
        elif file.suffix.lower() in WORKBOOKS and file.resolve().is_relative_to(self.desk.folder.resolve()):
            about = f"It is in {file.parent}, and is never written to. If you keep it elsewhere, link that one."
        elif is_linked(file, self.desk.folder):
            about = f"Linked from {file.parent}. It is read again whenever it is saved, and is never written to."
        else:
            about = (
                "It is in the game's folder. It is read again whenever it is saved, and Save writes your edits to it."
            )
        with parts.box("buttons"):
            parts.heading(file.name)
            ui.space()
            start = self.bench.start_in
            parts.button("Link another sheet", partial(Picker, "Link a sheet", start, True, self._link), icon="link")
            parts.button("Drop in a copy", self._ask_for_copy, icon="upload_file")
        parts.text(about, "quiet")

    async def _link(self, file: Path) -> None:
        def link() -> None:
            self.desk.allow(file)
            self.desk.edit(f"linking {file.name}", partial(editing.link_sheet, sheet=self.sheet, file=file))

        await self.do(link)

    def _ask_for_copy(self) -> None:
        dialog = parts.Dialog("Drop in a copy of a sheet")

        async def take(name: str, data: bytes) -> None:
            folder = kept.free_path(self.desk.home / "dropped" / "sheet")
            if file := await dialog.attempt(partial(Dropped(name, data).write_in, folder)):
                await self.edit(f"dropping in {name}", partial(editing.link_sheet, sheet=self.sheet, file=file))

        with dialog.content:
            drop_zone("Drop a workbook or a CSV file here", take)

    def _draw_choices(self, preview: Preview) -> None:
        name = self.sheet
        with parts.box("buttons"):
            if preview.tabs:
                tab = next((tab for tab in preview.tabs if " ".join(tab.split()) == preview.tab), None)
                parts.choice(
                    "Tab", {tab: tab for tab in preview.tabs}, tab,
                    lambda tab: self.edit("the choice of tab", partial(importing.with_tab, name=name, tab=tab)),
                )  # fmt: skip
            if preview.grid and preview.roles:
                last = max(min(len(preview.grid.rows), _HEADER_ROWS), preview.header + 1)
                rows = {0: "There is none"} | {row: f"Row {row}" for row in range(1, last + 1)}
                parts.choice("Header row", rows, min(preview.header + 1, last), self._set_header)

    async def _set_header(self, row: int) -> None:
        await self.edit("the header row", partial(editing.set_layout, sheet=self.sheet, keys={"header_row": row}))

    def _draw_remarks(self, preview: Preview) -> None:
        elsewhere = [problem for problem in self.reading.problems if problem not in preview.problems]
        for problems, where in ((preview.problems, "in this sheet"), (elsewhere, "elsewhere")):
            if problems:
                with parts.notice(f"{counted(len(problems), 'problem')} {where}.", "bad"):
                    problem_list(self, problems)
        for note in preview.notes:
            with parts.notice(worded(words_of(note))):
                advice_buttons(self, words_of(note))

    def _draw_cells(self, preview: Preview) -> None:
        assert preview.grid
        shown = range(min(len(preview.roles), _MOST_COLUMNS))
        with parts.box("sheet").props("tabindex=0 role=region aria-label='Your sheet'"), parts.box(tag="table"):
            with parts.box(tag="thead"), parts.box(tag="tr"):
                parts.box(tag="td")
                for at in shown:
                    with parts.box(tag="th"):
                        self._draw_role(preview, at)
            ui.html(_rows_html(preview, shown), sanitize=False, tag="tbody")
        if len(preview.grid.rows) > _MOST_ROWS or len(preview.roles) > _MOST_COLUMNS:
            words = f"Only the first {_MOST_ROWS} rows and {_MOST_COLUMNS} columns are shown, with any row that has a "
            parts.text(f"{words}problem. All are read.", "quiet")

    def _draw_role(self, preview: Preview, at: int) -> None:
        def make(role: str, reading: Reading) -> editing.Texts:
            return importing.with_role(reading, self.sheet, preview, at, role)

        titles = {AS_HEADED: "As headed", NOT_USED: "Not used"}
        options = {role: titles.get(role) or capital(role.replace("_", " ")) for role in preview.offered}
        made = parts.choice(
            f"Column {column_letters(at)}", options, preview.roles[at],
            lambda role: self.edit(f"what column {column_letters(at)} holds", partial(make, role)),
        )  # fmt: skip
        made.classes("unused" if preview.roles[at] == NOT_USED else "")

    def _draw_cards(self, rows: Sequence[CardRow]) -> None:
        uncoded = sum(row.is_uncoded for row in rows)
        with parts.box("panel stack"):
            with parts.box("buttons"):
                parts.heading("What will be played")
                ui.space()
                if self.reading.rules_name:
                    parts.button("Write the rules", partial(self.go, "rules"))
                parts.button("See the answers", partial(self.go, "answers"), "main")
            if uncoded:
                words = f"{uncoded:,} of {counted(len(rows), 'card')} {is_or_are(uncoded)} not yet modelled, and "
                parts.notice(
                    f"{words}will be played as if the printed text were blank. Open one to give it an effect.",
                    "caution",
                )
            elif any(row.printed for row in rows):
                parts.notice("Every card with printed text has an effect, or needs none.").classes("good")
            report_html(self._cards_html(sorted(rows, key=lambda row: not (row.is_uncoded or row.problems))))

    def _cards_html(self, rows: Sequence[CardRow]) -> str:
        lines = []
        for row in rows:
            badge = "Has a problem" if row.problems else "Not yet modelled" if row.is_uncoded else ""
            lines.append(
                Markup('<tr><th><a href="{}">{}</a></th><td>{}</td><td class="lines">{}{}</td></tr>').format(
                    self.address("card", sheet=self.sheet, card=row.name), row.name, row.printed,
                    Markup('<span class="badge undecided">{}</span> ').format(badge) if badge else "",
                    row.played or ("" if badge else "Just its name, as no rule uses its other columns"),
                )
            )  # fmt: skip
        head = Markup("<thead><tr><th>Card</th><th>As printed</th><th>Will be played as</th></tr></thead>")
        return str(Markup('<table class="played">{}<tbody>{}</tbody></table>').format(head, Markup().join(lines)))


def _rows_html(preview: Preview, shown: range) -> str:
    assert preview.grid
    marks = preview.marks()
    numbers = {*range(min(len(preview.grid.rows), _MOST_ROWS)), *sorted({row for row, _ in marks})[:_MOST_ROWS]}
    lines = []
    for row in sorted(numbers):
        is_skipped = row in preview.skipped or row < preview.header
        sort = "header" if row == preview.header else "skipped" if is_skipped else ""
        cells = [_cell_html("th", str(row + 1), _said(marks.get((row, None), [])), "")]
        for at in shown:
            text = preview.grid.cell(row, at)
            text = text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"
            unused = "unused" if preview.roles[at] == NOT_USED else ""
            cells.append(_cell_html("td", text, _said(marks.get((row, at), [])), unused))
        why = f"Skipped: {preview.skipped[row]}" if row in preview.skipped else ""
        lines.append(Markup('<tr class="{}" title="{}">{}</tr>').format(sort, why, Markup().join(cells)))
    return str(Markup().join(lines))


def _said(problems: Sequence[Problem]) -> str:
    return " ".join(worded(problem.words) for problem in problems)


def _cell_html(tag: str, text: str, fault: str, sort: str) -> Markup:
    under = Markup('<div class="fault">{}</div>').format(fault) if fault else ""
    return Markup('<{0} class="{1}">{2}{3}</{0}>').format(tag, "faulty" if fault else sort, text, under)
