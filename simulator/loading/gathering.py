"""Gathering a copied game's sheets, settings, house rules and bots into one workbook."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Table

from simulator.errors import InputError, Problems
from simulator.interface.design import Settings, is_assumed
from simulator.interface.messages import words_of
from simulator.interface.source import Layout, Source, SourceSheet, TabDocument, is_rules_file
from simulator.language.reading.lines import without_comment
from simulator.loading.documents import Document, named_documents
from simulator.loading.files import toml_text, typed_path
from simulator.loading.folders import GAME_FILE
from simulator.loading.keys import APPEND, REPLACE, as_text
from simulator.loading.sheets import tabs
from simulator.loading.sheets.grid import Grid, column_index
from simulator.loading.sheets.reading import sheet_of
from simulator.loading.sheets.titles import claims_of
from simulator.loading.sheets.workbook import Workbook
from simulator.loading.sheets.writing import Rows, Tab, workbook_bytes
from simulator.loading.text_games import adopt_names, declarations_of
from simulator.loading.validation import choices_of, validate
from simulator.names import column_name, fold

WORKBOOK = "game.xlsx"
TABS = {"settings": "Settings", "variants": "House rules", "strategies": "Bots"}


@dataclass
class _Contents:
    """What is to move into the workbook."""

    sheets: dict[str, SourceSheet]
    settings: dict[str, str]
    variants: dict[Document, Rows]
    bots: dict[Document, dict[str, str]]


def gather_into_workbook(source: Source, kind: type[Settings], features: Mapping[str, str]) -> None:
    """Whatever a tab cannot say, such as a bot in Python, or would not read back the same, stays in its file."""
    folder = Path(source.folder)
    if (folder / WORKBOOK).exists() or source.tab_documents or source.rule_cells:
        return
    if source.is_text and not typed_path(folder, source.code).resolve().is_relative_to(folder):
        raise InputError.at(Path(source.file), f"its rules are outside its folder. Move {source.code} into it first.")
    variants = _documents(source, "variants")
    contents = _Contents(
        sheets={
            name: sheet for name, sheet in _sheets_in_files(source).items() if not _is_relied_on(name, sheet, variants)
        },
        settings=_settings(source, kind),
        variants={document: rows for document in variants if (rows := _changes(document))},
        bots={document: cells for document in _documents(source, "strategies") if (cells := _weights(document))},
    )
    while True:
        data = workbook_bytes(_tabs(contents, kind, features, source.is_text))
        book = Workbook(data, folder / WORKBOOK)
        layouts = {name: _layout_in(book, name, sheet) for name, sheet in contents.sheets.items()}
        intact = _read_back(book, contents, layouts)
        if intact == contents:
            break
        contents = intact
    text = _pointed_at_workbook(folder / GAME_FILE, contents.settings, layouts)
    try:
        (folder / WORKBOOK).write_bytes(data)
        (folder / GAME_FILE).write_text(text, encoding="utf-8")
        if source.is_text:
            typed_path(folder, source.code).write_text(_rules_pointed_at_workbook(source, layouts), encoding="utf-8")
        _remove_what_moved(source, contents, variants)
    except OSError as error:
        raise InputError.at(folder, f"cannot write here ({error.strerror}). Choose another folder.") from None


def _sheets_in_files(source: Source) -> dict[str, SourceSheet]:
    """Dice and a standard pack come from a line of the rules."""
    return {name: sheet for name, sheet in source.sheets.items() if not (source.is_text and is_rules_file(sheet.name))}


def _rules_pointed_at_workbook(source: Source, layouts: Mapping[str, Layout]) -> str:
    texts = {str(line.place): line.text for line in source.text}
    declared = declarations_of(source)
    adopt_names(declared, {name: sheet.file for name, sheet in source.sheets.items()})
    for sheet in declared.sheets:
        if sheet.name in layouts:
            tab = _tab_name(sheet.name)
            text = f"cards: {WORKBOOK}#{tab}"
            if fold(tab) != sheet.name:
                text += f" as {sheet.name}"
            if comment := without_comment(texts[str(sheet.line.place)])[1]:
                text += f"  # {comment}"
            texts[str(sheet.line.place)] = text
    return "\n".join(texts.values()) + "\n"


def _is_relied_on(name: str, sheet: SourceSheet, variants: Sequence[Document]) -> bool:
    """Whether a variant reads this sheet's file in another way, or another file with this sheet's keys."""
    for variant in variants:
        swaps = variant.read().get("sheets")
        if isinstance(swaps, dict):
            for other, keys in swaps.items():
                if fold(other) == name and (sheet.layout != Layout() or "file" not in str(keys)):
                    return True
    return False


def _tabs(contents: _Contents, kind: type[Settings], features: Mapping[str, str], is_text: bool) -> list[Tab]:
    changes = [row for rows in contents.variants.values() for row in rows]
    return [
        *(Tab(_tab_name(name), _card_rows(sheet)) for name, sheet in contents.sheets.items()),
        _settings_tab(kind, contents.settings, is_text),
        Tab(TABS["variants"], [tabs.VARIANTS_HEADER, *changes]),
        Tab(TABS["strategies"], _bot_rows(contents.bots, features), widest=24),
    ]


def _layout_in(book: Workbook, name: str, sheet: SourceSheet) -> Layout:
    """Every row of the new tab is a card, even one that looks like a total or a heading."""
    layout = Layout(tab=_tab_name(name), no_effect=sheet.layout.no_effect)
    with suppress(InputError):
        grid = book.grid(_tab_name(name))
        skipped = {entry.row - 2 for entry in sheet_of(grid, layout, sheet.wanted).skipped}
        layout.keep = [row.cells.get("name", "") for number, row in enumerate(sheet.rows) if number in skipped]
    return layout


def _read_back(book: Workbook, contents: _Contents, layouts: Mapping[str, Layout]) -> _Contents:
    """Those of the contents that the workbook gives back unchanged."""

    def read(tab: str, reader: Callable[[Grid], Any]) -> Any:
        with suppress(InputError):
            return reader(book.grid(tab))
        return None

    def documents(kind: str, reader: Callable[[Grid], list[TabDocument]]) -> dict[str, Document]:
        return {tab.name: Document.of_tab(tab, Path()) for tab in read(TABS[kind], reader) or []}

    sheets = {}
    for name, sheet in contents.sheets.items():
        again = read(_tab_name(name), partial(sheet_of, layout=layouts[name], wanted=sheet.wanted))
        if again and _cards(again) == _cards(sheet):
            sheets[name] = sheet
    settings = {key: value for key, (value, _) in (read(TABS["settings"], tabs.read_settings) or {}).items()}
    variants = documents("variants", tabs.read_variants)
    bots = documents("strategies", tabs.read_strategies)
    return _Contents(
        sheets,
        {key: value for key, value in contents.settings.items() if settings.get(key, "") == value},
        {
            old: rows
            for old, rows in contents.variants.items()
            if old.name in variants and _changes(variants[old.name]) == rows
        },
        {old: cells for old, cells in contents.bots.items() if old.name in bots and _weights(bots[old.name]) == cells},
    )


def _cards(sheet: SourceSheet) -> list[object]:
    """All that was typed on each card, and which of the game's columns it is in."""
    cards: list[object] = []
    for row in sheet.rows:
        read = {column: cell for column, cell in row.cells.items() if column in sheet.wanted.columns}
        cards.append((read, row.unreadable, sorted(row.cells.values())))
    return cards


def _remove_what_moved(source: Source, contents: _Contents, variants: Sequence[Document]) -> None:
    """A workbook stays, as it may have other tabs, and so does a file that anything else still names."""
    named = "".join(str(document.read()) for document in variants)
    named += "".join(sheet.file for name, sheet in source.sheets.items() if name not in contents.sheets)
    texts = [Path(sheet.file) for sheet in contents.sheets.values() if not sheet.tab and sheet.name not in named]
    for file in (*texts, *(document.identity for document in (*contents.variants, *contents.bots))):
        if file.resolve().is_relative_to(source.folder):
            file.unlink(missing_ok=True)
    for name in ("variants", "strategies"):
        folder = Path(source.folder, name)
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def _documents(source: Source, kind: str) -> list[Document]:
    return list(named_documents(source, kind).values())


def _tab_name(sheet: str) -> str:
    name = re.sub(r"[][:*?/\\']", " ", sheet).capitalize()[:25]
    return f"{name} cards" if name in TABS.values() else name


def _card_rows(sheet: SourceSheet) -> Rows:
    problems = Problems()
    for number, row in enumerate(sheet.rows):
        for column, fault in row.unreadable.items():
            problems.add(sheet.place(number, column), *words_of(fault))
    problems.check()
    # Repeated rows have been counted up, even in a sheet with no column for that.
    columns = sorted(sheet.headers, key=lambda column: column_index(sheet.headers[column]))
    if "copies" not in columns and any("copies" in row.cells for row in sheet.rows):
        columns.append("copies")
    header = [_title(sheet, column) for column in columns]
    return [header, *([row.cells.get(column, "") for column in columns] for row in sheet.rows)]


def _title(sheet: SourceSheet, column: str) -> str:
    """A column that the game does not read must not come to be read, now that the keys that said so are gone."""
    if column in sheet.wanted.columns:
        return column
    title = sheet.titles[column]
    if column.startswith("#") or claims_of([title], Layout(), sheet.wanted):
        return title if title.startswith("#") else f"#{title}"
    return title


def _settings(source: Source, kind: type[Settings]) -> dict[str, str]:
    """Each setting as text, if it means the same that way."""
    rules = validate(kind, source.rules, source.rule_place, "setting")
    cells = {}
    for key, value in rules.model_dump(mode="json", by_alias=True).items():
        text = "" if value is None else as_text(value)
        if isinstance(value, bool):
            text = "yes" if value else "no"
        if source.is_text and key not in source.rules:
            text = ""  # a value here would silence the rules' own "setting" line
        typed = {name: given for name, given in source.rules.items() if name != key} | ({key: text} if text else {})
        with suppress(InputError):
            if validate(kind, typed, str, "setting").model_dump() == rules.model_dump():
                cells[key] = text
    return dict(sorted(cells.items(), key=lambda cell: cell[0] == "max_moves"))


def _settings_tab(kind: type[Settings], settings: Mapping[str, str], is_text: bool) -> Tab:
    names = {field.alias or name: name for name, field in kind.model_fields.items()}
    tab = Tab(TABS["settings"], [(*tabs.SETTINGS_HEADER, "Meaning")])
    for row, (key, value) in enumerate(settings.items(), start=1):
        field = kind.model_fields[names[key]]
        meaning = field.description or ""
        if is_text and not value:
            meaning = f"{meaning} (blank: as the rules have it)".strip()
        tab.rows.append((key, value, f"{meaning} (assumed)" if is_assumed(kind, names[key]) else meaning))
        if field.annotation is bool:
            tab.choices[row, 1] = ["yes", "no"]
        elif key in choices_of(kind):
            tab.choices[row, 1] = list(map(str, choices_of(kind)[key].values()))
    return tab


def _flattened(entries: Mapping[str, Any], above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in entries.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, (*above, key))
        elif isinstance(value, list) and (key == "based_on" or (above[:1] == ("sheets",) and key in tabs.LISTS)):
            yield from (((*above, key), one) for one in value)
        else:
            yield (*above, key), value


def _changes(variant: Document) -> Rows:
    rows: Rows = []
    for keys, value in _flattened(variant.read()):
        plain = isinstance(value, str | int | float) or (
            isinstance(value, list) and all(isinstance(v, int) for v in value)
        )
        if keys[0] in (REPLACE, APPEND) and "\n" in f"{keys[-1].strip()}{str(value).strip()}":
            return []  # a cell is read as one line
        try:
            if not plain or tabs.variant_keys(".".join(keys)) != list(keys):
                return []
        except InputError:
            return []
        rows.append(("" if rows else variant.name, ".".join(keys), as_text(value)))
    return rows


def _weights(bot: Document) -> dict[str, str]:
    entries = bot.read()
    weights = entries.pop("weights", {})
    if not isinstance(weights, dict) or not entries.keys() <= set(tabs.BOT_KEYS):
        return {}
    cells = entries | {_feature_row(column_name(key)): value for key, value in weights.items()}
    return {key: text for key, value in cells.items() if (text := _bot_cell(value))}


def _bot_cell(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(as_text, value))
    return as_text(int(value) if isinstance(value, float) and value.is_integer() else value)


def _feature_row(feature: str) -> str:
    return f"weights.{feature}" if feature in tabs.BOT_KEYS else feature


def _bot_rows(bots: Mapping[Document, Mapping[str, str]], features: Mapping[str, str]) -> Rows:
    used = {key: "" for cells in bots.values() for key in cells}
    meanings = {"description": "", "mistakes": "The share of moves made at random"}
    meanings |= {_feature_row(name): meaning for name, meaning in features.items()}
    return [
        (*tabs.STRATEGIES_HEADER, *(bot.name for bot in bots), "Meaning"),
        *((key, *(cells.get(key, "") for cells in bots.values()), meanings.get(key, "")) for key in meanings | used),
    ]


def _pointed_at_workbook(file: Path, settings: Mapping[str, str], layouts: Mapping[str, Layout]) -> str:
    """The file is edited, and not written anew, so that its comments stay."""
    toml: Any = tomlkit.parse(toml_text(file) if file.exists() else "")
    if isinstance(toml.get("rules"), Table):
        toml["rules"].comment(f"these are now on the {TABS['settings']} tab")
    plain = toml.unwrap()
    for entries in (toml, plain):
        _point_at_workbook(entries, settings, layouts)
    text = tomlkit.dumps(toml)
    try:
        faithful = tomllib.loads(text) == plain
    except ValueError:
        faithful = False  # tomlkit can misplace a key that it adds among dotted ones
    text = text if faithful else tomlkit.dumps(plain)
    return f'workbook = "{WORKBOOK}"\n{text.rstrip()}\n\n{tomlkit.dumps({"tabs": TABS})}'


def _point_at_workbook(toml: Any, settings: Mapping[str, str], layouts: Mapping[str, Layout]) -> None:
    old_workbook = toml.pop("workbook", None)
    toml.pop("tabs", None)
    for key in settings:
        toml.get("rules", {}).pop(key, None)
    for name, layout in layouts.items():  # a text game's sheet needs no table, unless there is more to say than its tab
        if name not in map(fold, toml.get("sheets", {})) and (layout.keep or layout.no_effect):
            toml.setdefault("sheets", {})[name] = {}
    for name, entry in toml.get("sheets", {}).items():
        if fold(name) in layouts:
            stale = {"file", *Layout.model_fields} & entry.keys()
            new = layouts[fold(name)].model_dump(exclude_defaults=True)
            entry.update(new)
            for key in stale - new.keys():
                del entry[key]
        elif old_workbook and not entry.get("file"):
            entry["file"] = str(old_workbook)
