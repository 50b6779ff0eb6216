"""Assemble! positions, set up by hand and played uncompiled."""

from simulator import kit
from simulator.games.assemble import GAME
from simulator.games.assemble.heroes import gain
from simulator.games.assemble.records import Move
from tests.games import playing
from tests.support import own_assemble

BLANKS = [{"name": f"Blank {number}"} for number in range(43)]


class Position(playing.Dealt):
    """A game at its first decision. With `heroes`, the deck is those and 43 blank cards."""

    GAME = GAME

    def __init__(self, players=4, heroes=None, teams=(), variants=(), deal=0, **rules):
        game = "assemble" if heroes is None else own_assemble([*heroes, *BLANKS], teams)
        super().__init__(game, players, deal, rules, variants)

    @property
    def deck(self):
        return self.game.hidden.deck

    @property
    def row(self):
        return self.named(self.table.row)

    def team(self, seat):
        return self.named(self.game.seats[seat].team.faces)

    def face_up(self, seat):
        return self.named(self.table.places[seat].face_up)

    def legal(self):
        moves = self.moves()
        actions = (moves.actions[at] for at in range(moves.size))
        return [(Move(action.kind), self.names[action.card] if action.card >= 0 else None) for action in actions]

    def play(self, kind, name=None):
        return self.play_listed((kind, name))

    def play_first(self, times=1):
        """Make the first legal move, which never takes El Número Uno."""
        for _ in range(times):
            self.play(*self.legal()[0])
        return self

    def offer_all(self):
        return self.play_first(self.players)

    def finish_round(self):
        start = self.table.round
        while self.seat != kit.NONE and self.table.round == start:
            self.play_first()
        return self

    def play_out(self):
        while self.seat != kit.NONE:
            self.play_first()
        return self

    def put_in_row(self, name):
        kit.add(self.table.row, self.names.index(name))

    def give(self, seat, name):
        gain(self.game, self.content, seat, self.names.index(name), False, False)

    def end_with(self, *teams):
        """The result of a game that ends with these teams; other seats have none."""
        self.clear()
        self.table.phase = 2
        for seat, team in enumerate(teams):
            for name in team:
                self.give(seat, name)
        return self.result()

    def score(self, *team, rivals=()):
        return self.end_with(team, *rivals).scores[0]

    def winners(self, *teams):
        ranks = self.end_with(*teams).ranks
        return [seat for seat in range(self.players) if ranks[seat] == 1]
