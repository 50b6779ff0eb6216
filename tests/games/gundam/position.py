"""A position on a small open board, played by the uncompiled rules with loaded dice."""

from dataclasses import replace
from functools import cache
from unittest.mock import patch

from analyses.service.loaded_game import LoadedGame
from evenhand import kit
from simulator.games.gundam_assemble import GAME, activation, flow, maps, opening, pieces, timeline
from simulator.games.gundam_assemble.printed import Content, Map
from simulator.games.gundam_assemble.records import FACINGS, FIRST_DRONE, MAX_SQUAD, Move
from simulator.games.gundam_assemble.squads import list_card
from simulator.kit import NONE, hexes, raw
from simulator.kit.hexes import hex_name, hex_named
from tests.games import playing
from tests.support import as_edits

NAME = "gundam-assemble"
HIT, MISS, CRITICAL = 5, 2, 10
GUNDAM, WING, BARBATOS, ZAKU, EPYON, VIDAR = "Gundam ST01", "Wing Zero", "Barbatos", "Zaku II", "Epyon", "Vidar"
UNICORN, TORO, DELTA, AERIAL, PHARACT = "Unicorn", "Torohachi", "Delta Plus", "Aerial", "Pharact"
DARILBALDE, ELITE, GUNCANNON, GUNTANK = "Darilbalde", "Gundam PA01", "Guncannon", "Guntank"
SABER = "Beam Saber (Gundam ST01)"
OPEN_BOARD = {f"{column}{row}": "0" for column in "ABCDEFGHIJK" for row in range(1, 12)}
OPEN_BOARD |= {"K11": "0 blue base", "K1": "0 red base"}


@cache
def _load(variants, edits):
    loaded, _ = LoadedGame.open(NAME, variants, as_edits(edits))
    return loaded.design, GAME.build(loaded.design, 2)


def load(*variants, **edits):
    """A design and its components. They are shared, so change neither."""
    return _load(variants, tuple(edits.items()))


def rule_edits(**rules):
    return {f"rules.{name}": value for name, value in rules.items()}


def around(place, reach):
    """The open board's other hexes within some steps of one."""
    return {name for name in OPEN_BOARD if 0 < hexes.distances()[hex_named(place), hex_named(name)] <= reach}


class Playing(playing.Playing):
    """A game in progress. Dice show the faces given to `roll`, and then plain hits."""

    GAME = GAME

    def __init__(self, components, seed=0, leg=0):
        super().__init__(components, players=2)
        self.world.leg = leg
        self.world.deck.key = self.world.dice.key = seed
        self.world.dice.drawn = 1 << 56
        self.faces = []
        self.rolled = 0

    def _die(self, rng, sides):
        self.rolled += 1
        return self.faces.pop(0) if self.faces else HIT

    def roll(self, *faces):
        self.faces += faces
        return self

    @property
    def active(self):
        return self.names[self.table.pieces[self.table.activation.unit].name]

    @property
    def scores(self):
        return [side.score for side in self.table.sides]

    def actions(self, kind=None, name=None):
        moves = self.moves()
        actions = [moves.actions[at] for at in range(moves.size)]
        return [a for a in actions if kind in (None, a.kind) and name in (None, self.names[a.card])]

    def places(self, kind, name=None):
        return {hex_name(action.target) for action in self.actions(kind, name)}

    def can(self, name):
        return any(action.card != NONE for action in self.actions(name=name))

    def apply(self, action):
        with patch.object(kit, "roll", self._die):
            return super().apply(action)

    def do(self, kind, at=None, name=None):
        target = hex_named(at) if isinstance(at, str) else at
        (action,) = [action for action in self.actions(kind, name) if target in (None, action.target)]
        return self.apply(action)

    def advance(self, to):
        return self.do(Move.ADVANCE, to)

    def move(self, to):
        return self.do(Move.MOVE, to)

    def pick(self, at):
        return self.do(Move.PICK, at)

    def attack(self, weapon, at):
        return self.do(Move.ATTACK, at, weapon)

    def blast(self, weapon, at, facing="N"):
        """An area attack. Of placings that catch the same enemies only one is listed, so this one is not looked up."""
        assert self.actions(Move.AREA_ATTACK, weapon)
        aim = hex_named(at) * FACINGS + list(hexes.COMPASS).index(facing)
        return self.apply(kit.Action(kind=Move.AREA_ATTACK, card=self.names.index(weapon), target=aim))

    def use(self, command):
        return self.do(Move.COMMAND, name=command)

    def respond(self, name, at=None):
        return self.do(Move.RESPOND, at, name)

    def decline(self):
        """Pass until something other than an optional choice is wanted."""
        while self.seat != NONE and self.actions(Move.PASS):
            self.do(Move.PASS)
        return self

    def rest(self):
        """Finish the activation, with an Energize if it still needs a Primary Action."""
        if self.actions(Move.ENERGIZE):
            self.do(Move.ENERGIZE)
        return self.do(Move.END)


def new_game(*variants, seed=0, leg=0, **edits):
    game = Playing(load(*variants, **edits)[1], seed, leg)
    GAME.setup(game.game, game.content, game.world)
    return game


class Position(Playing):
    """Blue's first unit is active in round 1, and the others act in round 9, unless `times` says otherwise.

    `blue` and `red` give each unit's hex, or None for Reserve. `ground` has map cells. `marks` sets fields of units.
    """

    def __init__(
        self, blue, red=None, ground=None, hand=(), red_hand=(), deck=(), times=None, marks=None, variants=(), **edits
    ):
        design, components = load(*variants, **edits)
        content = Content()
        kit.copy_into(content, components.content)
        content.map = Map()
        cells = {hex_named(name): maps.read_cell(text) for name, text in (OPEN_BOARD | (ground or {})).items()}
        maps.lay_out(content.map, dict(sorted(cells.items())), design.rules)
        super().__init__(replace(components, content=content))
        opening.clear_the_table(self.table, content)
        self.numbers = {}
        for seat, (units, cards) in enumerate(((blue, hand), (red or {VIDAR: "A1"}, red_hand))):
            self._field(seat, units, times or {})
            self._deal(seat, cards, () if seat else deck)
        for name, fields in (marks or {}).items():
            self.mark(name, **fields)
        self.table.round = min(self[name].time for name in self.numbers)
        self.table.last_actor = 1
        activation.activate(self.table, timeline.next_unit(self.table))
        flow.play_on(self.game, content, self.world)

    def _field(self, seat, units, times):
        self.table.sides[seat].squad = NONE
        for slot, (name, place) in enumerate(units.items()):
            unit = self.numbers[name] = seat * MAX_SQUAD + slot
            opening.enlist(self.table, self.content, unit, self.names.index(name))
            self[name].time = times.get(name, 9 if unit else 1)
            timeline.stack_under(self.table, unit)
            if place:
                pieces.put(self.table, unit, hex_named(place))

    def _deal(self, seat, hand, deck):
        for pile, names in ((self.game.seats[seat].hand, hand), (self.game.hidden.decks[seat], deck)):
            for name in names:
                kit.add(pile, self.names.index(name))
                list_card(self.game.seats[seat].cards, self.names.index(name))
        self.table.sides[seat].hand_size, self.table.sides[seat].deck_size = len(hand), len(deck)

    def __getitem__(self, name):
        return self.table.pieces[self.numbers[name]]

    def mark(self, name, **fields):
        for field, value in fields.items():
            raw(self[name])[field] = value
        return self

    def where(self, name):
        return None if self[name].hex == NONE else hex_name(self[name].hex)

    def occupied(self, place):
        return self.table.occupant[hex_named(place)] != NONE

    def upgrades(self, name):
        """Shield, Strength and Speed."""
        return list(self[name].upgrades)

    def drone(self, owner, place):
        pieces.put(self.table, self.numbers[owner] + FIRST_DRONE, hex_named(place))
        return self

    def apply(self, action):
        super().apply(action)
        wrong = [fault for fault in GAME.invariants(self.game, self.components) if "deck is not legal" not in fault]
        assert not wrong
        return self


def melee(unit, foe=BARBATOS, **options):
    """A unit on E5, with an enemy just north of it on E4."""
    return Position({unit: "E5"}, {foe: "E4"}, **options)
