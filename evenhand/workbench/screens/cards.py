"""Cards: a grid to edit, with what each card will be played as and how strong it is."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from nicegui import ui

from evenhand.workbench.screens import parts
from evenhand.workbench.screens.screen import Screen
from evenhand.workbench.screens.watching import Watching
from evenhand.workbench.state import editing
from evenhand.workbench.state.cards import CardRow, Column, columns_of, rows_of
from evenhand.workbench.state.saving import is_linked
from reports.words import counted, signed
from simulator.errors import InputError
from simulator.names import column_name, fold, tidy

_OPEN_LINK = """params => Object.assign(document.createElement("a"),
    {href: params.data.address, textContent: "Open", tabIndex: -1})"""
_GRID: dict[str, Any] = {
    ":getRowId": "params => params.data.id",
    ":onCellKeyDown": """params => params.column.colId === "open" && params.event.key === "Enter"
        && (location.href = params.data.address)""",
    ":tabToNextCell": "params => params.editing && params.nextCellPosition",  # so that Tab can leave the grid
    ":tabToNextHeader": "() => false",
    "stopEditingWhenCellsLoseFocus": True,
    "enterNavigatesVerticallyAfterEdit": True,
    "animateRows": False,
    "suppressMovableColumns": True,
    "tooltipShowDelay": 300,
    "rowHeight": 32,
    "headerHeight": 36,
    "defaultColDef": {
        "cellDataType": False,
        ":comparator": "(a, b) => (a ?? '').localeCompare(b ?? '', undefined, {numeric: true})",
        ":tooltipValueGetter": "params => params.data?.tips[params.column.colId]",
        "cellClassRules": {
            ":faulty": "params => params.data.faulty.includes(params.column.colId)",
            ":changed": "params => params.data.changed.includes(params.column.colId)",
        },
    },
}


class SheetScreen(Screen):
    """One that is about one of the game's sheets."""

    def sheet_among(self, names: Sequence[str]) -> str:
        asked = self.query.get("sheet", "")
        return asked if asked in names else next(iter(names), "")

    def sheet_tabs(self, screen: str, names: Sequence[str]) -> None:
        if len(names) > 1:
            with parts.named(parts.box("sheet-tabs", "nav"), "Sheets"):
                for name in names:
                    link = ui.link(name.capitalize(), self.address(screen, sheet=name))
                    if name == self.sheet_among(names):
                        link.props("aria-current=page")

    @property
    def sheets(self) -> list[str]:
        return list(self.reading.source.sheets) if self.reading.source else []

    @property
    def sheet(self) -> str:
        return self.sheet_among(self.sheets)


class CardsScreen(SheetScreen):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._added: list[str] = []  # columns, which are in no sheet until a cell is filled
        self._watching: Watching | None = None

    def shape(self) -> object:
        return self.sheets

    async def draw(self) -> None:
        parts.heading("Cards", 1)
        self._watching = None
        if not self.sheet:
            words = "Its sheet cannot be read yet." if self.reading.sheets else "It is played without a sheet."
            parts.empty("style", "This game has no cards to show", words)
            return
        self.sheet_tabs("cards", self.sheets)
        self._watching = Watching(self)
        with parts.box("buttons"):
            find = parts.field("Find").props("clearable")
            find.on_value_change(lambda event: self._set_option("quickFilterText", event.value or ""))
            parts.button("Add a card", partial(self._ask_for_name, ""), icon="add")
            parts.button("Add a column", self._ask_for_column, icon="view_column")
            self._summary = parts.text("", "quiet")
        self._columns: list[Column] = []
        self._rows: list[CardRow] = []
        self._sent: list[dict[str, Any]] = []
        self._focused = ""
        self._is_ready = False
        self._grid = ui.aggrid(dict(_GRID), auto_size_columns=False).classes("grid")
        self._grid.on("gridReady", self._begin, [])
        self._grid.on("cellValueChanged", self._take_cell, ["data", "colId", "oldValue", "newValue"])
        self._grid.on("cellFocused", self._follow_focus, ["rowIndex"])
        self._detail = parts.box("panel stack")

    async def _begin(self) -> None:
        self._is_ready = True
        self._columns, self._sent = [], []
        await self.refresh()

    def _set_option(self, name: str, value: object) -> None:
        self._grid.run_grid_method("setGridOption", name, value)

    async def refresh(self) -> None:
        if not self.sheet:
            return
        reading, sheet = self.reading, self.sheet
        columns, self._rows = await self.aside(
            lambda: (columns_of(reading, sheet), rows_of(reading, sheet, self.desk.last_whole))
        )
        known = {column.key for column in columns}
        columns += [Column(key, key.replace("_", " "), False) for key in self._added if key not in known]
        self._unused = [column for column in columns if not column.is_in_sheet and column.key not in self._added]
        shown = {column.key for column in self._columns}
        columns = [each for each in columns if each.is_in_sheet or each.key in self._added or each.key in shown]
        if self._is_ready and self._definitions(columns, False) != self._definitions(self._columns, False):
            self._set_option("columnDefs", self._definitions(columns, True))
            self._columns = columns
        self._send_rows()
        self._summary.text = self._in_a_sentence()
        self._draw_detail()

    def _in_a_sentence(self) -> str:
        words = f"{counted(len(self._rows), 'row')}."
        if uncoded := sum(row.is_uncoded for row in self._rows):
            words += f" {uncoded:,} not yet modelled."
        named = self.reading.sheets.get(self.sheet)
        if named and not self.desk.is_shipped and is_linked(named.path, self.desk.folder):
            words += f" Edits here are kept apart from {named.path.name}, which is never written to."
        return words

    def _definitions(self, columns: Sequence[Column], with_widths: bool) -> list[dict[str, Any]]:
        made: list[dict[str, Any]] = [
            {"colId": "open", "pinned": "left", "width": 66, "sortable": False, ":cellRenderer": _OPEN_LINK}
        ]
        for column in columns:
            entry = {"field": _field(column), "headerName": column.title, "editable": self.sheet in self.reading.sheets}
            if with_widths:
                longest = max(
                    len(text) for text in [column.title, *(row.cells.get(column.key, "") for row in self._rows)]
                )
                entry["initialWidth"] = min(max(7 * longest + 40, 240 if column.sentences else 70), 340)
            if column.words:
                entry |= {"cellEditor": "agSelectCellEditor", "cellEditorParams": {"values": ["", *column.words]}}
            made.append(entry | ({"pinned": "left"} if column.key == "name" else {}))
        strength = {"field": "strength", "headerName": "Wins in 100 added", "initialWidth": 160, "cellClass": "derived"}
        strength[":comparator"] = "(a, b, one, other) => (one.data.order ?? -9) - (other.data.order ?? -9)"
        played = {"field": "played", "headerName": "Will be played as", "minWidth": 320, "flex": 1}
        components = self.desk.last_whole.components
        rated = {fold(card.name) for card in components.cards} if components else set()
        if self.reading.rules_name or any(fold(row.name) in rated for row in self._rows):
            made.insert(2, strength)
        return [*made, played | {"cellClass": "derived"}]

    def _send_rows(self) -> None:
        """Only those that have changed, if the cards are the same."""
        if not self._is_ready:
            return
        look = self._watching.look if self._watching else None
        figures = {}
        if look:
            for row in look.count.tables["cards"].to_dicts():
                figures[fold(row["card"])] = row | {"tier": look.called["cards", row["card"]].word}
        rows = [self._row_data(row, figures.get(fold(row.name))) for row in self._rows]
        if [row["id"] for row in rows] != [row["id"] for row in self._sent]:
            self._set_option("rowData", rows)
        elif changed := [row for row, sent in zip(rows, self._sent, strict=True) if row != sent]:
            self._grid.run_grid_method("applyTransaction", {"update": changed})
        self._sent = rows

    def _row_data(self, row: CardRow, figures: dict[str, Any] | None) -> dict[str, Any]:
        fields = {column.key: _field(column) for column in self._columns}
        tips = {
            key: f'The sheet has "{was}".' if was else "The sheet has nothing here." for key, was in row.were.items()
        }
        is_rated = figures is not None and not figures["why_not_rated"]
        data = {
            "id": row.id,
            "card": row.name,
            "address": self.address("card", sheet=self.sheet, card=row.name),
            "played": ("Not yet modelled. " if row.is_uncoded else "") + " ".join(row.played.split()),
            "strength": figures and (f"{signed(figures['strength'])} " if is_rated else "") + figures["tier"],
            "order": figures["strength"] if figures and is_rated else None,
            "changed": [fields[key] for key in row.were if key in fields],
            "faulty": [fields.get(key, fields["name"]) for key in row.problems],
            "tips": {fields.get(key, fields["name"]): tip for key, tip in (tips | dict(row.problems)).items()},
        }
        return data | {field: row.cells.get(key, "") for key, field in fields.items()}

    async def tick(self) -> None:
        if self._watching and self._watching.tick():
            self._send_rows()

    async def _take_cell(self, event: Any) -> None:
        given = event.args
        column = next(column for column in self._columns if _field(column) == given["colId"])
        card = given["data"]["card"]
        make = partial(
            editing.set_cell, sheet=self.sheet, name=card, column=column.key, value=str(given.get("newValue") or ""),
            seen=str(given.get("oldValue") or ""), wanted_id=given["data"]["id"],
        )  # fmt: skip
        self._sent = [{"id": row["id"]} if row["id"] == given["data"]["id"] else row for row in self._sent]
        if not await self.edit(f"the {column.title} of {card}", make):
            self._sent = [{"id": row["id"]} for row in self._sent]
            self._send_rows()

    async def _follow_focus(self, event: Any) -> None:
        if event.args.get("rowIndex") is not None:
            script = f"getElement({self._grid.id}).api.getDisplayedRowAtIndex({int(event.args['rowIndex'])})?.id"
            focused = await self.client.run_javascript(script, timeout=10)
            if focused != self._focused:
                self._focused = focused
                self._draw_detail()

    def _draw_detail(self) -> None:
        row = next((row for row in self._rows if row.id == self._focused), None)
        with self._detail.clear():
            if row is None:
                parts.text("Type in any cell. Open a card for help with its effect, and to drag its numbers.", "quiet")
                return
            with parts.box("buttons"):
                parts.heading(row.name)
                parts.button("Open this card", partial(self.go, "card", sheet=self.sheet, card=row.name), "main")
                parts.button("Copy", partial(self._ask_for_name, row.name))
                cut = partial(editing.cut_card, sheet=self.sheet, name=row.name, wanted_id=row.id)
                parts.button("Cut", partial(self.edit, f"cutting {row.name}", cut))
            printed_and_played(row)

    def _ask_for_name(self, like: str) -> None:
        dialog = parts.Dialog(f"Copy {like}" if like else "Add a card")
        with dialog.content:
            name = parts.field("The new card's name").props("autofocus")

        def add() -> str:
            make = partial(editing.add_card, sheet=self.sheet, name=name.value, like=like)
            self.desk.do(partial(self.desk.edit, f"adding {name.value}", make)).result()
            return tidy(name.value)

        async def go() -> None:
            if card := await dialog.attempt(add):
                self.go("card", sheet=self.sheet, card=card)

        with dialog.buttons:
            parts.button("Add", go, "main")
        name.on("keydown.enter", go)

    def _ask_for_column(self) -> None:
        dialog = parts.Dialog("Add a column")
        with dialog.content:
            known = parts.choice("One that the game reads", {each.key: each.title for each in self._unused}, None)
            typed = parts.field("Or one of your own", hint="Such as cost, colour, or while in field")
            typed.visible = bool(self.reading.rules_name)

        def chosen() -> str:
            if key := column_name(tidy(typed.value)) or known.value:
                return str(key)
            raise InputError("Choose a column.")

        async def go() -> None:
            if key := await dialog.attempt(chosen):
                self._added.append(key)
                await self.refresh()
                self._grid.run_grid_method("ensureColumnVisible", _field(Column(key, "", False)))

        with dialog.buttons:
            parts.button("Add", go, "main")
        typed.on("keydown.enter", go)


def _field(column: Column) -> str:
    """A header can hold anything, and the grid would read a dot or a colon in it."""
    return f"c{column.key.encode().hex()}"


def printed_and_played(row: CardRow) -> None:
    with parts.box("halves"):
        if row.printed:
            with parts.box():
                parts.text("As printed", "caption")
                parts.text(row.printed, "lines")
        with parts.box():
            parts.text("Will be played as", "caption")
            for column, words in row.problems.items():
                parts.text(f"{column.replace('_', ' ').capitalize()}: {words}", "fault")
            if not row.problems:
                parts.text(row.played or "Nothing in its row is used yet.", "lines played")
            if row.is_uncoded:
                parts.text("Not yet modelled: its printed text is played as if it were blank.", "caution-text")
