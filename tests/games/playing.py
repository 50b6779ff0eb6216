"""What every game's test positions share: a state that is played move by move, uncompiled."""

from simulator import kit
from simulator.engine.referee import Brief, begin, make_conclude
from simulator.interface.rules import Rules
from tests.support import ready


class Playing:
    """A game in progress, from an all-zero state. A subclass names its `GAME`."""

    GAME = None

    def __init__(self, components, players):
        self.components = components
        self.content = components.content
        self.players = players
        self.seats = range(players)
        self.names = [*(card.name for card in components.cards), *components.terms]
        self.clear()

    def clear(self):
        self.game = self.GAME.state()
        self.table = self.game.table
        self.world = kit.World(players=self.players)

    @property
    def seat(self):
        return self.GAME.to_move(self.game)

    def named(self, pile):
        return [self.names[card] for card in kit.each(pile)]

    def hand(self, seat=0):
        return self.named(self.game.seats[seat].hand)

    def each(self, field):
        """One field of every player's place."""
        return [getattr(self.table.places[seat], field) for seat in self.seats]

    def view(self, seat):
        return kit.raw(self.table).tobytes(), kit.raw(self.game.seats[seat]).tobytes()

    def moves(self):
        moves = kit.Moves()
        self.GAME.legal(self.table, self.game.seats[self.seat], self.content, self.seat, moves)
        return moves

    def apply(self, action):
        self.GAME.apply(self.game, self.content, self.world, self.seat, action)
        return self

    def play_listed(self, move):
        """Play a move as the subclass's `legal` lists it."""
        return self.apply(self.moves().actions[self.legal().index(move)])

    def result(self):
        result = kit.Result()
        make_conclude(Rules.of(self.GAME))(self.game, self.content, self.world, 0, result)
        return result


class Dealt(Playing):
    """A game at its first decision, dealt as the engine deals it."""

    def __init__(self, folder, players, deal, rules, variants=(), strategies=()):
        edits = {f"rules.{key}": value for key, value in rules.items()}
        self.loaded, self.setting = ready(folder, players, strategies, variants, edits)
        super().__init__(self.setting.components, players)
        self.deal(deal)

    def deal(self, deal):
        self.clear()
        begin(self.world, kit.records.view(Brief, self.setting.input.brief), deal)
        self.GAME.setup(self.game, self.content, self.world)
        return self
