"""Reading the Asset and Assassin sheets into the vocabulary, and refusing what it cannot mean."""

import re
from dataclasses import replace

from evenhand.kit import Design, InputError
from evenhand.kit.reading import Cells, Problems, fold, is_blank

from .records import MAX_EFFECTS, Kind, Task, Who
from .settings import AssassinRow, AssetRow
from .vocabulary import ASSET, SORTS, VERBS, WHO, Deed, Printed, Sort

_FIGURES = ("fails", "cost", "layers", "stores", "hand_bonus")


def read_cards(design: Design) -> list[Printed]:
    """Every card, Assets first, in the order that rules number them."""
    assets = design.sheets["assets"]
    assassins = design.sheets["assassins"]
    problems = Problems()
    cards = []
    for number, row in enumerate(assets.rows):
        with problems.gather():
            cards.append(_read_asset(row, Cells(assets, number)))
    taken = {fold(row.name) for row in assets.rows}
    for number, row in enumerate(assassins.rows):
        if fold(row.name) in taken:
            problems.add(assassins.place(number, "name"), f'"{row.name}" is also an Asset. Rename one of them.')
        with problems.gather():
            cards.append(_read_assassin(row, Cells(assassins, number)))
    problems.check()
    return cards


def _methods(cell: str) -> tuple[str, ...]:
    pieces = (piece.strip() for piece in re.split(r"(?i)[+,;/]|\bor\b", cell))
    return tuple({fold(piece): piece for piece in pieces if not is_blank(piece)}.values())


def _read_asset(row: AssetRow, cells: Cells) -> Printed:
    problems = Problems()
    scripts = []
    for trigger in ("exposure", "elimination"):
        with problems.gather():
            scripts.append(_read_script(cells, ASSET, (trigger, f"{trigger}_who", f"{trigger}_amount")))
    problems.check()
    exposure, elimination = scripts
    return Printed(
        row.name, row.copies, ASSET, cells.place("vulnerable"), _methods(row.vulnerable), exposure, elimination
    )


def _read_assassin(row: AssassinRow, cells: Cells) -> Printed:
    sort = SORTS[cells.word("kind", (sort.title for sort in SORTS.values()), "kind").lower()]
    problems = Problems()
    with problems.gather():
        cells.check_columns(f"a {sort.title} card", ("method", *_FIGURES), sort.takes)
    with problems.gather():
        script = _read_script(cells, sort, ("effect", "who", "amount"))
    problems.check()
    methods = (_methods(row.method) or (row.name,)) if sort.kind == Kind.FATALITY else ()
    figures = {column: cells[column] or 0 for column in _FIGURES} | {"layers": row.layers or int(sort.houses)}
    place = cells.place("method" if row.method else "name")
    return Printed(row.name, row.copies, sort, place, methods, script, (), **figures)


def _read_script(cells: Cells, sort: Sort, columns: tuple[str, str, str]) -> tuple[Deed, ...]:
    problems = Problems()
    deeds = []
    for effect in range(1, MAX_EFFECTS + 1):
        with problems.gather():
            deeds += _read_deed(replace(cells, effect=effect), sort, *columns)
    problems.check()
    return tuple(deeds)


def _read_deed(cells: Cells, sort: Sort, effect: str, whom: str, amount: str) -> list[Deed]:
    """The effect in the columns of these three names, if there is one. An amount of 0 switches it off."""
    if not cells.has_effect(effect, (whom, amount)):
        return []
    word = cells.word(effect, VERBS, "effect")
    verb = VERBS[word]
    problems = Problems()
    if verb.who is None and sort.kind != Kind.COUNTERSTRIKE:
        problems.add(cells.place(effect), f'"{word}" answers an attack, so only a Counterstrike can have it.')
    with problems.gather():
        who = _read_who(cells, whom, word, sort)
    if not verb.noun and cells[amount] not in (None, 0, 1):
        problems.add(cells.place(amount), f'"{word}" takes no amount. Clear the cell.')
    problems.check()
    if cells[amount] == 0:
        return []
    return [Deed(verb, who, cells[amount] or 1)]


def _read_who(cells: Cells, column: str, word: str, sort: Sort) -> Who:
    verb = VERBS[word]
    if verb.who is None:
        cells.check_columns(f'"{word}"', [column], takes="")
        return Who.YOU
    who = WHO[cells.word(column, WHO, "player")] if cells[column] else verb.who
    if who == Who.OPPONENT and not sort.has_opponent:
        others = ", ".join(name for name in WHO if name != "opponent")
        message = f'a {sort.title} card has no opponent. Say whom "{word}" befalls: {others}.'
        raise InputError.at(cells.place(column), message)
    if who == Who.YOU and verb.task == Task.STEAL:
        raise InputError.at(cells.place(column), "you cannot steal from yourself. Say who is robbed.")
    return who
