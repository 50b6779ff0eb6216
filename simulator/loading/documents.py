"""Finding a game's strategies and variants, which are files or tabs of its workbook."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from simulator.errors import InputError, Option, Place, Problems
from simulator.interface.source import Source, TabDocument
from simulator.language.reading.lines import bot_lines
from simulator.loading.files import read_toml
from simulator.loading.text_games import read_lines
from simulator.names import fold, tidy, unknown
from simulator.paths import is_file

_NOUNS = {"strategies": "strategy", "variants": "variant"}
_LIST_BOT = re.compile(r"\.bot(\.txt)?$", re.IGNORECASE)  # Notepad may have added .txt


@dataclass(frozen=True)
class Document:
    """A strategy or a variant as it was typed. `place` starts an error message, and tells documents apart."""

    name: str
    place: Place
    folder: Path  # where the files that it names are looked for
    read: Callable[[], dict[str, Any]]
    cells: Mapping[str, Place] = field(default_factory=dict, compare=False)  # on a tab, each entry's address

    @classmethod
    def of_file(cls, path: Path) -> "Document":
        if _LIST_BOT.search(path.name):
            return cls(
                tidy(_LIST_BOT.sub("", path.name)), Place.in_file(path), path.parent, partial(_read_list_bot, path)
            )
        return cls(tidy(path.stem), Place.in_file(path), path.parent, partial(read_toml, path))

    @classmethod
    def of_tab(cls, tab: TabDocument, folder: Path) -> "Document":
        cells = {key: Place.of(place) for key, place in tab.places.items()}
        return cls(tab.name, Place.of(tab.place), folder, partial(deepcopy, tab.entries), cells)

    @property
    def is_list_bot(self) -> bool:
        return bool(_LIST_BOT.search(self.place))

    @property
    def identity(self) -> Path:
        return Path(os.path.realpath(self.place))


def _read_list_bot(path: Path) -> dict[str, Any]:
    lines = read_lines(path)
    return {"description": bot_lines(lines, Problems())[0], "lines": lines}


def named_documents(source: Source, kind: str) -> dict[str, Document]:
    """A game's `strategies` or `variants`, by name."""
    files = Path(source.folder, kind).glob("*.toml")
    known = {fold(file.stem): Document.of_file(file) for file in sorted(files) if not file.name.startswith(".")}
    if kind == "strategies" and source.is_text:
        for file in sorted(Path(source.folder, kind).glob("[!.]*")):
            if (bot := Document.of_file(file)).is_list_bot:
                if other := known.get(fold(bot.name)):
                    raise InputError.at(file, f"{other.place} has the same name. Rename or remove one.")
                known[fold(bot.name)] = bot
    for tab in source.tab_documents.get(kind, []):
        if other := known.get(fold(tab.name)):
            raise InputError.at(tab.place, f"{other.place} has the same name. Rename or remove one.")
        known[fold(tab.name)] = Document.of_tab(tab, Path(source.folder, kind))
    return known


def find_document(name: str | Path, known: dict[str, Document], kind: str) -> Document:
    """The strategy or variant that `name` stands for: one of the game's own, or a file."""
    if isinstance(name, str) and fold(name) in known:
        return known[fold(name)]
    if is_file(name) or Path(name).suffix in (".toml", ".bot"):
        return Document.of_file(Path(name))
    raise InputError.at(Option(kind), unknown(_NOUNS[kind], str(name), known))


def find_base(
    name: str, document: Document, known: dict[str, Document], kind: str, above: Sequence[Document]
) -> Document:
    """What a document is `based_on`: a file beside it, or else one of the game's own. `above` are based on it."""
    beside = Document.of_file(document.folder / f"{name.removesuffix('.toml')}.toml")
    if is_file(beside.place) and (beside.identity != document.identity or fold(name) not in known):
        base = beside
    elif fold(name) in known:
        base = known[fold(name)]
    else:
        nearby = [file.stem for file in document.folder.glob("*.toml") if file.stem != document.name]
        raise InputError.at(document.place.then("based_on"), unknown(_NOUNS[kind], name, [*known, *nearby]))
    if any(base.identity == other.identity for other in (*above, document)):
        raise InputError.at(
            document.place.then("based_on"), f'"{name}" leads back here. Remove one based_on from the circle.'
        )
    return base
