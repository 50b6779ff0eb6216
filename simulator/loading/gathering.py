"""Gathering a copied game's sheets, settings, house rules and bots into one workbook."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from xlsxwriter import Workbook

from simulator.errors import InputError
from simulator.interface.design import Settings, is_assumed
from simulator.interface.source import Layout, Source, SourceSheet
from simulator.loading.documents import Document, named_documents
from simulator.loading.files import read_text
from simulator.loading.folders import GAME_FILE
from simulator.loading.keys import as_text
from simulator.loading.sheets import tabs
from simulator.loading.sheets.grid import column_index
from simulator.loading.validation import choices_of, validate
from simulator.names import column_name

WORKBOOK = "game.xlsx"
TABS = {"settings": "Settings", "variants": "House rules", "strategies": "Bots"}

Rows = list[Sequence[str]]


def gather_into_workbook(source: Source, kind: type[Settings], features: Mapping[str, str]) -> None:
    """Whatever a tab cannot say, such as a bot in Python, stays in its file."""
    folder = Path(source.folder)
    if (folder / WORKBOOK).exists() or source.tab_documents or source.rule_cells:
        return
    settings = _settings(source, kind)
    variants = {document: rows for document in _documents(source, "variants") if (rows := _changes(document))}
    bots = {document: cells for document in _documents(source, "strategies") if (cells := _weights(document))}
    with Workbook(folder / WORKBOOK) as book:
        for name, sheet in source.sheets.items():
            _write(book, _tab_name(name), _card_rows(sheet))
        _write_settings(book, kind, settings)
        _write(book, TABS["variants"], [tabs.VARIANTS_HEADER, *(row for rows in variants.values() for row in rows)])
        _write(book, TABS["strategies"], _bot_rows(bots, features))
    _point_at_workbook(folder / GAME_FILE, settings)
    mentioned = "".join(str(document.read()) for document in _documents(source, "variants"))
    texts = [Path(sheet.file) for sheet in source.sheets.values() if not sheet.tab and sheet.name not in mentioned]
    for file in (*texts, *(document.identity for document in (*variants, *bots))):
        if file.resolve().is_relative_to(source.folder):
            file.unlink(missing_ok=True)
    for name in ("variants", "strategies"):
        if (folder / name).is_dir() and not any((folder / name).iterdir()):
            (folder / name).rmdir()


def _documents(source: Source, kind: str) -> list[Document]:
    return list(named_documents(source, kind).values())


def _tab_name(sheet: str) -> str:
    name = re.sub(r"[][:*?/\\']", " ", sheet).capitalize()[:25]
    return f"{name} cards" if name in TABS.values() else name


def _card_rows(sheet: SourceSheet) -> Rows:
    for number, row in enumerate(sheet.rows):
        for column, fault in row.unreadable.items():
            raise InputError(f"{sheet.place(number, column)}: {fault}")
    columns = sorted(sheet.headers, key=lambda column: column_index(sheet.headers[column]))
    header = [name if name in sheet.wanted.columns or name.startswith("#") else sheet.titles[name] for name in columns]
    return [header, *([row.cells.get(column, "") for column in columns] for row in sheet.rows)]


def _settings(source: Source, kind: type[Settings]) -> dict[str, str]:
    """Each setting as text, if it means the same that way."""
    rules, cells = validate(kind, source.rules, source.rule_place, "setting"), {}
    for key, value in rules.model_dump(mode="json", by_alias=True).items():
        text = ("no", "yes")[value] if isinstance(value, bool) else "" if value is None else as_text(value)
        typed = {name: given for name, given in source.rules.items() if name != key} | ({key: text} if text else {})
        with suppress(InputError):
            if validate(kind, typed, str, "setting").model_dump() == rules.model_dump():
                cells[key] = text
    return dict(sorted(cells.items(), key=lambda cell: cell[0] == "max_moves"))


def _write_settings(book: Any, kind: type[Settings], settings: Mapping[str, str]) -> None:
    names = {field.alias or name: name for name, field in kind.model_fields.items()}
    rows: Rows = [(*tabs.SETTINGS_HEADER, "Meaning")]
    for key, value in settings.items():
        meaning = kind.model_fields[names[key]].description or ""
        rows.append((key, value, meaning + " (assumed)" * is_assumed(kind, names[key])))
    tab = _write(book, TABS["settings"], rows)
    for row, key in enumerate(settings, start=1):
        ticked = kind.model_fields[names[key]].annotation is bool
        if choices := ["yes", "no"] if ticked else list(map(str, choices_of(kind).get(key, {}).values())):
            tab.data_validation(row, 1, row, 1, {"validate": "list", "source": choices})


def _flattened(entries: Mapping[str, Any], above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in entries.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, (*above, key))
        else:
            yield from (
                ((*above, key), one) for one in (value if key == "based_on" and isinstance(value, list) else [value])
            )


def _changes(variant: Document) -> Rows:
    rows: Rows = []
    for keys, value in _flattened(variant.read()):
        plain = isinstance(value, str | int | float) or (
            isinstance(value, list) and all(isinstance(v, int) for v in value)
        )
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
    cells = {
        key: "; ".join(map(str, value)) if isinstance(value, list) else str(value) for key, value in entries.items()
    }
    return cells | {_feature_row(column_name(key)): as_text(value) for key, value in weights.items()}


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


def _write(book: Any, name: str, rows: Rows) -> Any:
    tab, heading = book.add_worksheet(name), book.add_format({"bold": True, "bottom": 1, "bg_color": "#E8EEF4"})
    cell, prose = book.add_format({"align": "left"}), book.add_format({"text_wrap": True, "valign": "top"})
    for column, cells in enumerate(zip(*rows, strict=True)):
        widest = 90 if cells[0] in ("Meaning", "Value") else 24 if name == TABS["strategies"] else 45
        width = min(max(map(len, cells)), widest) + 3
        tab.set_column(column, column, width, cell)
        for row, text in enumerate(cells):
            if row and re.fullmatch(r"-?(0|[1-9][0-9]{0,12})(\.[0-9]{1,9})?", text):
                tab.write_number(row, column, float(text))
            elif text:
                tab.write_string(row, column, text, heading if not row else prose if len(text) > width else None)
    tab.freeze_panes(1, 1)
    return tab


def _point_at_workbook(file: Path, settings: Mapping[str, str]) -> None:
    """Edited in place, so that its comments stay."""
    toml: Any = tomlkit.parse(read_text(file))
    toml.pop("workbook", None)
    if "rules" in toml:
        toml["rules"].comment(f"these are now on the {TABS['settings']} tab")
    for key in settings:
        toml.get("rules", {}).pop(key, None)
    for name, entry in toml.get("sheets", {}).items():
        for key in {"file", *Layout.model_fields} & entry.keys():
            del entry[key]
        entry["tab"] = _tab_name(name.casefold())
    toml["tabs"] = TABS
    file.write_text(f'workbook = "{WORKBOOK}"\n{tomlkit.dumps(toml)}', encoding="utf-8")
