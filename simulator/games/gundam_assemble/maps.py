"""Reading a map's sheet, and tabulating its distances and sight lines."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from evenhand.kit import NONE, Board, InputError, Pile, Space, add, hexes, raw
from evenhand.kit.hexes import HEXES, ROWS
from evenhand.kit.reading import Problems, Sheet, fold, unknown

from . import records
from .printed import Edge, Goal, Map
from .records import MAX_RANGE, SHEER, Terrain, Token
from .settings import MAP_COLUMNS, GundamSettings

COLOURS = ("blue", "red")
_TERRAINS = {terrain.name.lower(): terrain for terrain in Terrain if terrain > Terrain.OPEN}
_TOKENS = {token.name.lower(): token for token in Token if token}
_THINGS = [*_TOKENS, "objective", "crate", *(f"{colour} {what}" for colour in COLOURS for what in ("base", "garrison"))]
_LEGEND = {
    "Open ground": "#f1eee4",
    "Water": "#a9d3ee",
    "Debris": "#d9c39a",
    "Minovsky particles": "#e6c5ec",
    "Impassable": "#5b6068",
    "Blue Base (seat 1)": "#6f9fe0",
    "Red Base (seat 2)": "#e88a78",
}


@dataclass(frozen=True)
class Cell:
    level: int
    terrain: Terrain
    thing: str
    vp: int


def read_cell(text: str) -> Cell:
    """A level, then any terrain, then at most one thing, as in `1 water red garrison` or `0 objective 5`."""
    level, *words = fold(text).split() or [""]
    if not re.fullmatch("[0-9]", level):
        raise InputError(f'"{text}" must start with a level from 0 to 9, as in "1 water". A blank is off the board.')
    terrains = [word for word in words if word in _TERRAINS]
    if len(terrains) > 1:
        raise InputError("a hex has one kind of terrain. Remove the other.")
    thing = " ".join(word for word in words if word not in _TERRAINS)
    vp = 0
    if thing.startswith(("objective", "crate")):
        if not (match := re.fullmatch("(objective|crate) ([0-9]{1,2})", thing)):
            raise InputError('an Objective or a crate has a hex to itself and needs its VP, as in "objective 5".')
        thing = match[1]
        vp = int(match[2])
    if thing and thing not in _THINGS:
        raise InputError(unknown("map feature", thing, [*_TERRAINS, *_THINGS]) + " A hex holds one thing at most.")
    if thing and terrains == ["impassable"]:
        raise InputError(f"nothing can stand on an impassable hex. Move the {thing}.")
    return Cell(int(level), _TERRAINS[terrains[0]] if terrains else Terrain.OPEN, thing, vp)


def read_map(sheet: Sheet[Any], rules: GundamSettings) -> dict[int, Cell]:
    problems = Problems()
    cells = {}
    for column in sheet.source.headers.keys() - {"name", *MAP_COLUMNS}:
        problems.add(sheet.source.file, f'"{column}" is not a column of hexes. They run from A to T.')
    for number, row in enumerate(sheet.rows):
        if row.name not in map(str, range(1, ROWS + 1)):
            problems.add(sheet.place(number, "name"), f"a row of hexes is named by its number, from 1 to {ROWS}.")
            continue
        for column in MAP_COLUMNS:
            if text := getattr(row, column):
                with problems.gather(sheet.place(number, column)):
                    cells[hexes.hex_named(column + row.name)] = read_cell(text)
    problems.check()
    things = [cell.thing for cell in cells.values()]
    for colour in COLOURS:
        if f"{colour} base" not in things:
            problems.add(sheet.source.file, f'there is no {colour} Base. Write "0 {colour} base" in a cell.')
    limits = (
        ("blue Bases", ("blue base",), records.MAX_BASES),
        ("red Bases", ("red base",), records.MAX_BASES),
        ("Garrisons", ("blue garrison", "red garrison"), records.MAX_GARRISONS),
        ("Objectives and crates", ("objective", "crate"), records.MAX_OBJECTIVES),
        ("upgrades", ("upgrade",), min(records.MAX_PICKUPS, records.UPGRADE_KINDS * rules.upgrade_pool)),
    )
    for noun, kinds, limit in limits:
        if (found := sum(map(things.count, kinds))) > limit:
            fix = ", or raise rules.upgrade_pool" if noun == "upgrades" and limit < records.MAX_PICKUPS else ""
            problems.add(sheet.source.file, f"there are {found} {noun}; the limit is {limit}. Remove some{fix}.")
    problems.check()
    return dict(sorted(cells.items()))


def lay_out(board: Map, cells: dict[int, Cell], rules: GundamSettings) -> None:
    raw(board.hexes)["base"] = NONE
    for space, (place, cell) in enumerate(cells.items()):
        ground = board.hexes[place]
        ground.terrain = cell.terrain
        ground.level = cell.level
        ground.space = space
        neighbours = [other for way in hexes.COMPASS.values() if (other := hexes.shifted(place, *way)) in cells]
        _fill(ground.neighbours, neighbours)
        _fill(ground.level_neighbours, [other for other in neighbours if cells[other].level == cell.level])
        if cell.thing:
            _put_thing(board, place, cell, rules)
    raw(board.distance)["to"] = hexes.distances()
    places = np.array(list(cells))
    nearest = raw(board.nearest)
    nearest["size"] = len(places)
    nearest["cards"][:, : len(places)] = places[np.argsort(hexes.distances()[:, places], axis=1, kind="stable")]
    raw(board.lines)["south"] = _lines()
    raw(board.in_view)["to"] = _in_view(tuple(cells[place].level if place in cells else NONE for place in range(HEXES)))
    every = raw(board.hexes)
    impassable = every["terrain"] == Terrain.IMPASSABLE
    raw(board.heights)[:] = np.where(impassable, SHEER, every["level"])
    raw(board.open_ground)[:] = ~impassable & (every["base"] == NONE)
    raw(board.accuracy)["start"] = _accuracies(every["level"], every["terrain"])


def _fill(pile: Pile, places: list[int]) -> None:
    pile.size = len(places)
    raw(pile.cards)[: len(places)] = places


def _accuracies(level: np.ndarray, terrain: np.ndarray) -> np.ndarray:
    """What height and terrain do to an attack, by the target's hex and then the attacker's."""
    rough = np.isin(terrain, (Terrain.WATER, Terrain.DEBRIS)).astype(np.int8)
    particles = terrain == Terrain.MINOVSKY
    accuracy = np.sign(level - level[:, None]) - rough - rough[:, None]
    accuracy[(hexes.distances() > 1) & (particles | particles[:, None])] -= 2
    return np.asarray(accuracy)


def _put_thing(board: Map, place: int, cell: Cell, rules: GundamSettings) -> None:
    colour, _, what = cell.thing.rpartition(" ")
    if what == "base":
        board.hexes[place].base = COLOURS.index(colour)
        add(board.bases[COLOURS.index(colour)], place)
    elif what == "garrison":
        add(board.garrisons[COLOURS.index(colour)], place)
    elif what in _TOKENS:
        board.tokens[place] = _TOKENS[what]
        if what == "upgrade":
            add(board.pickups, place)
    else:
        board.goals[board.objectives] = Goal(hex=place, vp=rules.objective_vp or cell.vp, carried=what == "crate")
        board.objectives += 1


@cache
def _lines() -> np.ndarray:
    lines = raw(Map().lines)["south"].copy()
    for way in hexes.within(MAX_RANGE):
        line = lines[way[0] + MAX_RANGE, way[1] + MAX_RANGE]
        passed = hexes.line_to(way)
        line["size"] = len(passed)
        line["edges"][: len(passed)] = np.array([(*one, *other) for one, other in passed], raw(Edge()).dtype)
    return lines


@cache
def _in_view(levels: tuple[int, ...]) -> np.ndarray:
    """Terrain blocks a line if it is above two level units, or as high as the higher of two that are not level."""
    level = np.array([*levels, NONE])  # so that a hex off the grid is as low as one off the board
    ends = {way: hexes.all_shifted(way) for way in hexes.within(MAX_RANGE + 1)}
    seen = np.zeros((HEXES, HEXES + 1), bool)
    for way in hexes.within(MAX_RANGE):
        here, there = level[:-1], level[ends[way]]
        blocking = np.maximum(here, there) + (here == there)
        clear = (here != NONE) & (there != NONE)
        for one, other in hexes.line_to(way):
            clear &= np.minimum(level[ends[one]], level[ends[other]]) < blocking
        seen[np.arange(HEXES), ends[way]] = clear
    return seen[:, :-1]


def picture(cells: dict[int, Cell], rules: GundamSettings) -> Board:
    kinds = list(_LEGEND)
    spaces = []
    for place, cell in cells.items():
        kind = kinds[cell.terrain - Terrain.OPEN]
        label = ""
        if place < ROWS or place % ROWS == 0:  # names along two edges, by which to follow a replay
            label = hexes.hex_name(place)
        if cell.thing.endswith("base"):
            kind = kinds[-1 if cell.thing.startswith("red") else -2]
            label = "Base"
        elif cell.thing in ("objective", "crate"):
            label = f"{rules.objective_vp or cell.vp} VP"
        spaces.append(Space(hexes.hex_name(place), *hexes.centre(place), kind, label, cell.level))
    return Board(spaces, shape="hex", legend=_LEGEND)
