"""Setting up: squads, decks, the map and the Timeline. Seat 1 is Blue, and a deal's second leg swaps the squads."""

from evenhand import kit
from evenhand.kit import NONE, Pile, World, rule
from evenhand.kit.hexes import HEXES
from evenhand.kit.sets import members, only

from .effects import draw_cards
from .pieces import push, put
from .printed import Content, Squad
from .records import (
    BLUE,
    FACES,
    FIRST_DRONE,
    FIRST_GARRISON,
    MAX_PIECES,
    MAX_SQUAD,
    RED,
    SIDES,
    Breakdown,
    Job,
    Role,
    State,
    Table,
)
from .squads import Stock, choose_cards, choose_units
from .timeline import soonest


@rule
def set_the_table(game: State, content: Content, world: World) -> None:
    table = game.table
    squad = kit.scratch(Squad)
    named = NONE
    clear_the_table(table, content)
    scatter_upgrades(game, content, world)
    kit.say("# Setup")
    for turn in range(SIDES):
        seat = (turn + world.leg) % SIDES
        if turn == 0 or not content.rules.mirror:
            named = kit.below(world.deck, content.named_squads) if content.named_squads else NONE
            kit.clear(squad)
            if named != NONE:
                kit.copy_into(squad, content.squads[named])
            if squad.units.size == 0:
                choose_units(squad.units, content, world, seat)
            if squad.cards.size == 0:
                choose_cards(squad, content, world)
        table.sides[seat].squad = named
        if named != NONE:
            kit.plays_as(world, seat, named)
        for place in range(squad.units.size):
            enlist(table, content, seat * MAX_SQUAD + place, squad.units.cards[place])
            kit.count_at(world, Breakdown.FIELDED, squad.units.cards[place])
        _deal(game, content, world, seat, squad.cards)
    _settle_who_starts(table, world)
    for seat in (RED, BLUE):
        for place in range(content.rules.squad_size):
            push(table, Job.STACK, seat * MAX_SQUAD + place)
    kit.show_board()


@rule
def clear_the_table(table: Table, content: Content) -> None:
    """Lay out what the map prints."""
    table.round = 1
    table.activation.unit = NONE
    for place in range(HEXES):
        table.occupant[place] = NONE
        table.tokens[place] = content.map.tokens[place]
    for piece in range(MAX_PIECES):
        table.pieces[piece].hex = NONE
    for number in range(content.map.objectives):
        objective = table.objectives[number]
        objective.hex = content.map.goals[number].hex
        objective.holder = NONE
        objective.carrier = NONE
    garrison = FIRST_GARRISON
    for seat in range(SIDES):
        for place in kit.each(content.map.garrisons[seat]):
            _join(table, content, seat, garrison, content.garrison)
            put(table, garrison, place)
            garrison += 1


@rule
def scatter_upgrades(game: State, content: Content, world: World) -> None:
    pool = kit.scratch(Stock)
    kit.add_all(pool.names, content.upgrades)
    kit.shuffle(pool.names, world.deck)
    for place in kit.each(content.map.pickups):
        game.hidden.upgrades[place] = kit.draw(pool.names)


@rule
def enlist(table: Table, content: Content, unit: int, name: int) -> None:
    """Put a unit in Reserve, its token on its printed space, and its drone in its supply."""
    seat = unit // MAX_SQUAD
    profile = content.profiles[name]
    _join(table, content, seat, unit, name)
    table.pieces[unit].time = profile.start
    if profile.drone != NONE:
        _join(table, content, seat, unit + FIRST_DRONE, profile.drone)
    kit.say("{seat} fields {card}.", seat, name)


@rule
def _join(table: Table, content: Content, seat: int, piece: int, name: int) -> None:
    table.pieces[piece].name = name
    table.pieces[piece].seat = seat
    table.sides[seat].pieces |= only(piece)
    for moment in members(content.profiles[name].moments):
        table.listeners[moment] |= only(piece)
    for moment in members(content.profiles[name].answers):
        table.responders[moment] |= only(piece)


@rule
def _deal(game: State, content: Content, world: World, seat: int, cards: Pile) -> None:
    """The shuffle settles which cards the Phases will bring, so each is rated against the rest of its own deck."""
    deck = game.hidden.decks[seat]
    kit.add_all(game.seats[seat].cards, cards)
    kit.shuffle_new_deck(deck, cards, world, seat)
    game.table.sides[seat].deck_size = deck.size
    for depth in range(deck.size):
        if deck.size - depth <= content.rules.cards_drawn * content.rules.phases:
            kit.dealt(world, seat, deck.cards[depth])
        else:
            kit.passed_over(world, seat, deck.cards[depth])
    draw_cards(game, world, seat, content.rules.cards_drawn, True)


@rule
def _settle_who_starts(table: Table, world: World) -> None:
    blue, red = table.pieces[soonest(table, BLUE)].time, table.pieces[soonest(table, RED)].time
    lead = red - blue
    while lead == 0:
        lead = kit.roll(world.dice, FACES) - kit.roll(world.dice, FACES)
    first = BLUE if lead > 0 else RED
    table.last_actor = 1 - first
    kit.role(world, BLUE, Role.BLUE)
    kit.role(world, first, Role.FIRST)
    if blue == red:
        kit.role(world, first, Role.WON_ROLL)
        kit.say("{seat} wins the roll to go first.", first)
