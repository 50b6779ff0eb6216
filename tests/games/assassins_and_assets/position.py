"""Assassins & Assets positions, set up by hand and played uncompiled. Seats and slots count from 0."""

from simulator import kit
from simulator.games.assassins_and_assets import GAME, assets, hands, turns
from simulator.games.assassins_and_assets.records import State
from simulator.kit import NONE
from tests.games import playing
from tests.games.assassins_and_assets.decks import NAME, own_game
from tests.games.assassins_and_assets.lockstep import plainly

ASSETS = [
    {"name": "Plain", "copies": 40, "vulnerable": "Poison"},
    {"name": "Tough", "vulnerable": "Rifle"},
    {"name": "Frail", "vulnerable": "Poison + Rifle"},
    {"name": "Loud", "vulnerable": "Poison", "exposure": "draw"},
    {"name": "Mourned", "vulnerable": "Poison", "elimination": "draw"},
    {"name": "Snitch", "vulnerable": "Poison", "exposure": "expose", "exposure_who": "opponent"},
    {"name": "Martyr", "vulnerable": "Poison", "elimination": "eliminate", "elimination_who": "opponent"},
]
ASSASSINS = [
    {"name": "Junk", "kind": "Tech", "copies": 40},
    {"name": "Watch", "kind": "Surveillance"},
    {"name": "Rumour", "kind": "Surveillance", "fails": 99},
    {"name": "Poison", "kind": "Fatality"},
    {"name": "Rifle", "kind": "Fatality"},
    {"name": "Foil", "kind": "Counterstrike", "effect": "foil"},
    {"name": "Reprisal", "kind": "Counterstrike", "cost": 1, "effect": "expose"},
    {"name": "Location", "kind": "Location"},
    {"name": "Safehouse", "kind": "Safehouse"},
    {"name": "Warehouse", "kind": "Warehouse", "stores": 1},
    {"name": "Garage", "kind": "Garage", "stores": 1},
    {"name": "Cache", "kind": "Cache", "stores": 2},
    {"name": "Office", "kind": "Structure", "hand_bonus": 1},
    {"name": "Van", "kind": "Vehicle"},
    {"name": "Gun", "kind": "Weapon", "effect": "discard random"},
    {"name": "Leak", "kind": "Tech", "effect": "expose", "who": "everyone"},
    {"name": "News", "kind": "Breaking News", "effect": "show hand", "who": "rivals"},
]
TWO = ["Plain", "Plain"]


class Dealt(playing.Dealt):
    """A game at its first decision, with the shipped cards unless a folder is given."""

    GAME = GAME

    def __init__(self, players=4, deal=0, folder=NAME, variants=(), **rules):
        super().__init__(folder, players, deal, rules, variants)

    def asset(self, seat, slot=0):
        return self.table.places[seat].assets[slot]

    def bases(self, seat):
        place = self.table.places[seat]
        return [self.names[place.frontline[base].card] for base in range(place.bases)]

    def stored(self, seat, base=0):
        return self.named(self.table.places[seat].frontline[base].stored)

    def exposed(self):
        """How many Assets each seat has face up."""
        return kit.raw(self.table.places)["assets"]["exposed"].sum(axis=1).tolist()[: len(self.seats)]

    def legal(self, kind=None):
        """Moves as (kind, card, target). An Asset is (seat, slot), or (base, slot) for a move by Vehicle."""
        moves = self.moves()
        listed = [plainly(action, self.names) for action in kit.raw(moves.actions)[: moves.size].tolist()]
        return [move for move in listed if kind in (None, move[0])]

    def kinds(self):
        return {kind for kind, _, _ in self.legal()}

    def play(self, kind, card=None, target=None):
        return self.play_listed((kind, card, target))

    def end_turns(self, turns=1):
        for _ in range(turns):
            self.play("end_turn")
        return self

    def ranks(self):
        return list(self.result().ranks)[: len(self.seats)]


class Position(Dealt):
    """Seat 0's first turn, with these rows of Assets and hands, and a deck of Junk under any cards in `deck`."""

    def __init__(self, hand=(), rows=(TWO, TWO), others=(), deck=(), more_assets=(), more_cards=(), **rules):
        super().__init__(len(rows), folder=own_game([*ASSETS, *more_assets], [*ASSASSINS, *more_cards]), **rules)
        self.game = State()
        number = self.names.index
        self.table = self.game.table
        hidden = self.game.hidden
        for seat, row in enumerate(rows):
            self.game.seats[seat].bench = NONE
            for name in row:
                kit.add(hidden.asset_deck, number(name))
                assets.enlist(self.game, self.content, seat)
        for seat, cards in enumerate([hand, *others]):
            for name in cards:
                hands.put_in_hand(self.game, seat, number(name))
        for name in ["Junk"] * 40 + list(reversed(deck)):
            kit.add(hidden.deck, number(name))
        for _ in range(self.content.assets.size - sum(map(len, rows))):
            kit.add(hidden.asset_deck, number("Plain"))
        hands.look_at_deck(self.game, self.content)
        self.table.standing = len(rows)
        self.table.cascade = 1
        self.table.attack.fatality = NONE
        turns.start_turn(self.table, self.content, 0)

    def know(self, seat, slot=0):
        """Let everyone know an Asset, as if it had been exposed and concealed again, so that it can be singled out."""
        self.asset(seat, slot).card = self.game.hidden.rosters[seat].cards[slot]
        return self

    def face_up(self, seat, slot=0):
        self.know(seat, slot).asset(seat, slot).exposed = True
        return self

    def lay(self, seat, name, stored=(), houses=NONE):
        place = self.table.places[seat]
        base = place.frontline[place.bases]
        base.card = self.names.index(name)
        base.occupant = houses
        place.bases = place.bases + 1
        for card in stored:
            kit.add(base.stored, self.names.index(card))
        if houses != NONE:
            place.assets[houses].housed = True
            place.assets[houses].layers = 1
        return self

    def watch(self, seat=1, slot=0, ambush=None, card="Watch"):
        self.know(seat, slot).play("surveil", card, (seat, slot))
        if ambush:
            return self.play("bench", ambush)
        return self.play("pass") if "bench" in self.kinds() else self

    def strike(self, seat=1, slot=0, card="Poison"):
        return self.face_up(seat, slot).play("strike", card, (seat, slot))

    def targets(self, kind):
        return [target for _, _, target in self.legal(kind)]
