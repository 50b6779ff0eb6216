"""What must be true of every state."""

from collections.abc import Iterator

from evenhand.kit import NONE, Components, add, each, raw
from evenhand.kit.sets import has, members

from .pieces import hp_left, is_drone, is_unit
from .printed import Content
from .records import FIRST_DRONE, SHIELD, SIDES, UNITS, UPGRADE_KINDS, Job, State, Table, Terrain, Token
from .squads import Stock, fits


def invariants(game: State, components: Components) -> Iterator[str]:
    content: Content = components.content  # type: ignore[assignment]
    yield from _pieces(game.table, content)
    for seat in range(SIDES):
        yield from _cards(game, content, seat)
        if game.table.sides[seat].score != sum(game.table.sides[seat].points):
            yield f"Seat {seat + 1}'s VP are not the sum of their sources."
    lying = [game.hidden.upgrades[at] for at in each(content.map.pickups) if game.table.tokens[at] == Token.UPGRADE]
    for kind, found in enumerate(game.table.upgrades_found):
        if found + lying.count(kind) > content.upgrades.size // UPGRADE_KINDS:
            yield "There are more upgrades of one kind than the pool holds."
    for number in range(content.map.objectives):
        crate = game.table.objectives[number]
        if (crate.carrier == NONE) == (crate.hex == NONE) or (
            crate.carrier != NONE and not has(game.table.present, crate.carrier)
        ):
            yield f"Objective {number + 1} is neither on a hex nor carried by a unit on the board."


def _pieces(table: Table, content: Content) -> Iterator[str]:
    tasks = [table.tasks[at] for at in range(table.pending)]
    falling = {task.bearer for task in tasks if task.job == Job.DEFEAT}
    squeezed_in = {task.bearer for task in tasks if task.job == Job.ADVANCE_OFF}
    if (raw(table.occupant) != NONE).sum() != len(set(members(table.present)) - squeezed_in):
        yield "The board and the list of pieces disagree."
    if table.attacking != sum(task.job == Job.ATTACK for task in tasks):
        yield "An attack was begun and never finished."
    for number in members(table.sides[0].pieces | table.sides[1].pieces):
        piece = table.pieces[number]
        name = f"Piece {number}"
        if has(table.present, number) != (piece.hex != NONE):
            yield f"{name} is both on and off the board."
        elif piece.hex != NONE:
            if table.occupant[piece.hex] != number and number not in squeezed_in:
                yield f"{name} shares its hex."
            if content.map.hexes[piece.hex].terrain in (Terrain.OFF_BOARD, Terrain.IMPASSABLE):
                yield f"{name} stands where nothing can."
            if hp_left(table, content, number) <= 0 and number not in falling:
                yield f"{name} is on the board with no HP."
            if is_drone(number) and not has(table.present, number - FIRST_DRONE):
                yield f"{name} is a drone whose unit is in Reserve."
        if (
            min(piece.damage, piece.energy, piece.charges, piece.upgrades[SHIELD] - piece.shields_off, *piece.upgrades)
            < 0
        ):
            yield f"{name} has less than none of something."
        if is_unit(number) and piece.time < table.round:
            yield f"{name} has missed an activation."


def _cards(game: State, content: Content, seat: int) -> Iterator[str]:
    side = game.table.sides[seat]
    mine = game.seats[seat]
    deck = game.hidden.decks[seat]
    units = Stock().names
    cards = list(each(mine.cards))
    if sorted([*each(mine.hand), *each(deck), *each(side.played)]) != cards:
        yield f"Seat {seat + 1}'s hand, deck and played cards are not its deck list."
    if (side.hand_size, side.deck_size) != (mine.hand.size, deck.size):
        yield f"The table shows the wrong size for seat {seat + 1}'s hand or deck."
    for unit in members(side.pieces & UNITS):
        name = game.table.pieces[unit].name
        if name in each(units) and not content.profiles[name].mass_produced:
            yield f"Seat {seat + 1}'s squad repeats a unit that is not Mass Produced."
        add(units, name)
    if len(set(cards)) != content.rules.deck_size or not all(fits(content, units, card) for card in cards):
        yield f"Seat {seat + 1}'s deck is not legal."
