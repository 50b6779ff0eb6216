"""What a cell holds: a number as people in any country spell it, or something unreadable."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from simulator.loading.sheets.grid import Exact, Unworked

_ERROR = re.compile(r"#(N/A|NV|[^\W\d]{3,12}(/0)?[!?]|[¡¿][^\W\d]+(/0)?[!?])|Err: ?\d{3}|#{3,}")
_FORMULA = re.compile(r"=[\w(+$'\[-]")
_DATE = re.compile(r"\d{4}-\d\d-\d\d( .*)?|\d\d?[-. ]+[^\W\d]{3}\.?|\d\d?[./]\d\d?[./]\d{4}")
_OWED = re.compile(r"\(([0-9][0-9.,]*)\)|([0-9][0-9.,]*)-")  # a minus, as accounting formats show it
_TIMES = re.compile(r"[x\N{MULTIPLICATION SIGN}] ?([0-9]+)|([0-9]+) ?[x\N{MULTIPLICATION SIGN}]", re.IGNORECASE)
_SPELLINGS = {
    mark: re.compile(
        rf"([-+]?) ?([0-9]{{0,30}}|[1-9][0-9]{{0,2}}(?:[{group} '\u2019][0-9]{{3}}){{1,9}})"
        rf"(?:[{point}]([0-9]{{1,30}}))?(e[-+]?[0-9]{{1,2}})?( ?%)?",
        re.IGNORECASE,
    )
    for mark, point, group in (("point", ".", ","), ("comma", ",", "."))
}


def readings(cell: str) -> dict[str, Decimal]:
    """A cell's value under each decimal mark, "point" or "comma", that makes a number of it."""
    found = {}
    typed = unicodedata.normalize("NFKC", cell) if max(cell, default="") > "\uff00" else cell
    if owed := _OWED.fullmatch(typed):
        typed = f"-{owed[1] or owed[2]}"
    for mark, spelling in _SPELLINGS.items():
        parts = spelling.fullmatch(typed.replace("\N{EN DASH}", "-"))
        if parts and (parts[2] or parts[3]):
            whole = re.sub(r"\D", "", parts[2]) or 0
            found[mark] = Decimal(f"{parts[1]}{whole}.{parts[3] or 0}{parts[4] or ''}") / (100 if parts[5] else 1)
    return dict.fromkeys(_SPELLINGS, found["point"]) if isinstance(cell, Exact) and "point" in found else found


def as_count(cell: str) -> str:
    """Without the times sign of `3x`."""
    times = _TIMES.fullmatch(cell)
    return times[1] or times[2] if times else cell


def is_count(cell: str) -> bool:
    values = set(readings(as_count(cell)).values())
    return len(values) == 1 and all(0 <= value <= 1_000_000 and is_whole(value) for value in values)


def is_whole(number: Decimal) -> bool:
    return number == number.to_integral_value()


@lru_cache(maxsize=4096)
def is_figure(cell: str) -> bool:
    """Whether a cell is a number, or a formula that may have been meant to give one."""
    return bool(readings(cell) or fault(cell, numeric=True))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that these numbers show the sheet to use, if they agree."""
    marks = {next(iter(found)) for found in map(readings, cells) if len(found) == 1}
    return marks.pop() if len(marks) == 1 else None


def plain(number: Decimal) -> str:
    return f"{number.normalize() + 0:f}"


def fault(cell: str, numeric: bool = False) -> str | None:
    """Why a cell has no value, though it is not blank. Where text is wanted, text that starts with = is only text."""
    if _ERROR.fullmatch(cell):
        return f"this shows the error {cell}. Mend its formula, or type a value."
    if _FORMULA.match(cell) and (numeric or isinstance(cell, Unworked)):
        return (
            f"the formula {cell[:40]} was saved without its result. "
            "Open the file in a spreadsheet program, recalculate, and save it again."
        )
    return None


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))
