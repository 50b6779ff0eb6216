"""Reading the Asset and Assassin sheets into the vocabulary, and refusing what it cannot mean."""

import re
from collections.abc import Callable
from functools import partial

from evenhand.kit import Design, InputError, Row
from evenhand.kit.reading import Problems, fold, unknown

from .records import Kind, Task, Who
from .settings import AssassinRow, AssetRow
from .vocabulary import ASSET, SORTS, VERBS, WHO, Deed, Printed, Sort

Place = Callable[[str], str]  # a column's cell address in the row being read
_BLANK = ("", "-", "\N{EN DASH}", "\N{EM DASH}", "none")
_FIGURES = ("fails", "cost", "layers", "stores", "hand_bonus")


def read_cards(design: Design) -> list[Printed]:
    """Every card, Assets first, in the order that rules number them."""
    assets, assassins, problems, cards = design.sheets["assets"], design.sheets["assassins"], Problems(), []
    for number, row in enumerate(assets.rows):
        with problems.gather():
            cards.append(_read_asset(row, partial(assets.place, number)))
    taken = {fold(row.name) for row in assets.rows}
    for number, row in enumerate(assassins.rows):
        if fold(row.name) in taken:
            problems.add(assassins.place(number, "name"), f'"{row.name}" is also an Asset. Rename one of them.')
        with problems.gather():
            cards.append(_read_assassin(row, partial(assassins.place, number)))
    problems.check()
    return cards


def _word(cell: str) -> str:
    return fold(re.sub(r"[_-](?=\w)", " ", cell))


def _methods(cell: str) -> tuple[str, ...]:
    pieces = (piece.strip() for piece in re.split(r"(?i)[+,;/]|\bor\b", cell))
    return tuple({fold(piece): piece for piece in pieces if fold(piece) not in _BLANK}.values())


def _read_asset(row: AssetRow, place: Place) -> Printed:
    problems, scripts = Problems(), []
    for trigger in ("exposure", "elimination"):
        with problems.gather():
            scripts.append(_read_script(row, ASSET, (trigger, f"{trigger}_who", f"{trigger}_amount"), place))
    problems.check()
    return Printed(row.name, row.copies, ASSET, place("vulnerable"), _methods(row.vulnerable), scripts[0], scripts[1])


def _read_assassin(row: AssassinRow, place: Place) -> Printed:
    sort, problems = SORTS.get(_word(row.kind)), Problems()
    if sort is None:
        raise InputError(f"{place('kind')}: {unknown('kind', row.kind, [sort.title for sort in SORTS.values()])}")
    takes = sort.takes.split()
    for column in ("method", *_FIGURES):
        if getattr(row, column) and column not in takes and f"{column}?" not in takes:
            problems.add(place(column), f"a {sort.title} card does not use this column. Clear the cell.")
        elif getattr(row, column) is None and column in takes:
            problems.add(place(column), f"a {sort.title} needs this column. Say how many cards it stores, such as 2.")
    with problems.gather():
        script = _read_script(row, sort, ("effect", "who", "amount"), place)
    problems.check()
    methods = (_methods(row.method) or (row.name,)) if sort.kind == Kind.FATALITY else ()
    figures = {column: getattr(row, column) or 0 for column in _FIGURES} | {"layers": row.layers or int(sort.houses)}
    return Printed(
        row.name, row.copies, sort, place("method" if row.method else "name"), methods, script, (), **figures
    )


def _read_script(row: Row, sort: Sort, columns: tuple[str, str, str], place: Place) -> tuple[Deed, ...]:
    problems, deeds = Problems(), []
    for suffix in ("", "_2"):
        with problems.gather():
            deeds += _read_deed(row, sort, [column + suffix for column in columns], place)
    problems.check()
    return tuple(deeds)


def _read_deed(row: Row, sort: Sort, columns: list[str], place: Place) -> list[Deed]:
    """The effect in one set of columns, if there is one. An amount of 0 switches it off."""
    (cell, whom, amount), (at_effect, at_who, at_amount) = (getattr(row, c) for c in columns), map(place, columns)
    word, problems = _word(cell), Problems()
    if word in _BLANK:
        if not word and (whom or amount):
            raise InputError(f"{at_effect}: the cells beside this are filled in, so name an effect, or write none.")
        return []
    if word not in VERBS:
        raise InputError(f"{at_effect}: {unknown('effect', cell, VERBS)}")
    verb = VERBS[word]
    who = WHO.get(fold(whom)) if whom else Who.YOU if verb.who is None else verb.who
    if verb.who is None and sort.kind != Kind.COUNTERSTRIKE:
        problems.add(at_effect, f'"{word}" answers an attack, so only a Counterstrike can have it.')
    if verb.who is None and whom:
        problems.add(at_who, f'"{word}" does not use this column. Clear the cell.')
    elif who is None:
        problems.add(at_who, unknown("player", whom, WHO))
    elif who == Who.OPPONENT and not sort.has_opponent:
        others = ", ".join(name for name in WHO if name != "opponent")
        problems.add(at_who, f'a {sort.title} card has no opponent. Say whom "{word}" befalls: {others}.')
    elif who == Who.YOU and verb.task == Task.STEAL:
        problems.add(at_who, "you cannot steal from yourself. Say who is robbed.")
    if not verb.noun and amount not in (None, 0, 1):
        problems.add(at_amount, f'"{word}" takes no amount. Clear the cell.')
    problems.check()
    assert who is not None
    return [] if amount == 0 else [Deed(verb, who, amount or 1)]
