"""The sheets that a line of rules can stand for: a standard pack, numbered cards, and dice."""

import re
from collections.abc import Sequence

from simulator.interface.source import SourceRow, SourceSheet, Wanted
from simulator.language.limits import MAX_KINDS
from simulator.language.reading.declarations import SheetLine, head_of
from simulator.language.reading.lines import Line

_SUITS = {"Clubs": "black", "Diamonds": "red", "Hearts": "red", "Spades": "black"}
_PICTURES = {11: "Jack", 12: "Queen", 13: "King"}
_RANKS = {"aces low": range(1, 14), "aces high": range(2, 15)}  # and with 2s high, a 2 ranks 15
_MOST_FACES = 100


def _sheet(rows: Sequence[dict[str, str]], line: Line, name: str, numbers: Sequence[str]) -> SourceSheet:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return SourceSheet(
        file=line.place.file or "",
        header_line=0,
        headers=dict.fromkeys(columns, ""),
        titles={column: column for column in columns},
        rows=[SourceRow(line=0, cells=row, edited={"name": line.place}) for row in rows],
        wanted=Wanted(sheet=name, columns={column: "whole" if column in numbers else "text" for column in columns}),
    )


def pack_of(sheet: SheetLine) -> SourceSheet:
    return _numbered_pack(sheet) if sheet.typed.lower().startswith("numbered ") else _standard_pack(sheet)


def _numbered_pack(sheet: SheetLine) -> SourceSheet:
    said = re.fullmatch(
        r"numbered (?:from )?([0-9]{1,4}) to ([0-9]{1,4})(?:,? in ([^0-9]+?))?(?:,? ([0-9]{1,3}) of each)?\.?",
        sheet.typed.lower(),
    )
    if not said or not 0 <= int(said[2]) - int(said[1]) < MAX_KINDS:
        example = 'Write "numbered 2 to 99", or in full "numbered 1 to 9 in red and blue, 2 of each".'
        raise sheet.line.error(f"these cards cannot be made, or are over {MAX_KINDS} kinds. {example}")
    rows = []
    for colour in (word.strip() for word in re.split(r",? and |,", said[3] or "")):
        for value in range(int(said[1]), int(said[2]) + 1):
            row = {"name": f"{colour.capitalize()} {value}".strip(), "copies": said[4] or "1", "value": str(value)}
            rows.append(row | ({"colour": colour} if colour else {}))
    return _sheet(rows, sheet.line, sheet.name, ("copies", "value"))


def _standard_pack(sheet: SheetLine) -> SourceSheet:
    said = re.fullmatch(
        r"(?:(an?|the|one|two|[1-9]) )?standard (?:pack|deck)s?"
        r"(?:,? with ([0-9]{1,2}) jokers?)?(?:,? (aces low|aces high|(?:2|two)s high))?\.?",
        sheet.typed.lower(),
    )
    if not said:
        raise sheet.line.error('write "a standard pack", or in full "2 standard packs, with 4 jokers, aces low".')
    packs = said[1] if (said[1] or "").isdigit() else "2" if said[1] == "two" else "1"
    rows = []
    for suit, colour in _SUITS.items():
        for rank in _RANKS.get(said[3] or "aces high", range(3, 16)):
            picture = "Ace" if rank in (1, 14) else _PICTURES.get(rank, "")
            row = {
                "name": f"{picture or (2 if rank == 15 else rank)} of {suit}",
                "copies": packs,
                "rank": str(rank),
                "suit": suit.lower(),
            }
            rows.append(row | {"colour": colour} | ({"picture": picture.lower()} if picture else {}))
    if said[2]:
        rows.append({"name": "Joker", "copies": said[2]})
    return _sheet(rows, sheet.line, sheet.name, ("copies", "rank"))


def dice_sheet(lines: Sequence[Line]) -> SourceSheet:
    rows: list[dict[str, str]] = []
    for line in lines:
        said = re.fullmatch(r"(?i)(an?|one|[0-9]{1,4}) (?:(.+) )?(?:dice|die),? with faces (.+?)\.?", head_of(line)[1])
        if not said:
            raise line.error('write "dice: 5 dice with faces 1 to 6", or "dice: 2 red dice with faces hit, hit, miss".')
        row = {"name": f"{said[2] or 'plain'} die", "copies": said[1] if said[1].isdigit() else "1", "faces": said[3]}
        if any(other["name"].casefold() == row["name"].casefold() for other in rows):
            raise line.error('tell these from the other dice with a word, as in "2 red dice".')
        rows.append(row | ({"die_type": said[2]} if said[2] else {}))
    sheet = _sheet(rows, lines[0], "dice", ("copies",))
    for entry, line in zip(sheet.rows, lines, strict=True):
        entry.edited["name"] = line.place
    return sheet


def faces_of(text: str) -> list[str]:
    """From "1 to 6", or from a list. There are none if it is neither."""
    if span := re.fullmatch(r"(?i)(-?[0-9]{1,4}) *(?:to|-) *(-?[0-9]{1,4})", text.strip()):
        faces = [str(face) for face in range(int(span[1]), int(span[2]) + 1)]
    else:
        faces = [face.strip() for face in re.split(r"(?i)[,;/]| and ", text) if face.strip()]
    return faces if 1 < len(faces) <= _MOST_FACES else []
