"""AssassinCon positions, set up by hand and played uncompiled. Seats count from 0; in round 1, seat 1 hunts 0."""

from pathlib import Path

from simulator import kit
from simulator.games.assassincon import GAME
from simulator.games.assassincon.records import Move, Phase
from simulator.games.assassincon.ring import now
from tests.games import playing

A, B, C = range(3)
SMALL_BOARD = Path(__file__).with_name("small-board.toml")
APART = ["Balcony", "Panel Room", "Green Room", "Main Stage", "Dealers' Hall", "Lobby"]  # none is a special room


class Position(playing.Dealt):
    """A game at its first decision, by the shipped rules, on the small board that lies beside these tests."""

    GAME = GAME

    def __init__(self, players=5, variants=(), deal=0, strategy="heuristic", **rules):
        super().__init__("assassincon", players, deal, rules, [str(SMALL_BOARD), *variants], [strategy])

    @property
    def pawns(self):
        return now(self.table).pawns

    @property
    def dummies(self):
        return [self.game.hidden.dummies[spare] for spare in range(self.content.dummies)]

    def colour(self, seat):
        return self.game.seats[seat].colour

    def pawn(self, seat):
        return self.pawns[self.colour(seat)]

    def room(self, seat):
        return self.names[self.pawn(seat).room]

    def put(self, seat, room):
        self.pawn(seat).room = self.names.index(room)

    def out(self):
        return [seat for seat in self.seats if not self.table.places[seat].active]

    def known_to(self, seat):
        """The seats whose colours this one has been shown."""
        return [other for other in self.seats if self.game.seats[seat].seen[other] == self.colour(other)]

    def legal(self):
        moves = self.moves()
        return [(Move(kind), target) for kind, _, target in kit.raw(moves.actions)[: moves.size].tolist()]

    def callable_colours(self):
        return [colour for kind, colour in self.legal() if kind == Move.CALL]

    def play(self, kind, target=kit.NONE):
        return self.play_listed((kind, target))

    def plan(self, moves=None):
        """One Planning Phase. Seats that are not in `moves` play their first card."""
        asked = kit.NONE
        when = self.table.round, self.table.turn
        while self.table.phase == Phase.PLANNING and (self.table.round, self.table.turn) == when and self.seat > asked:
            asked = self.seat
            self.play(*(moves or {}).get(asked, self.legal()[0]))
        return self

    def move_to(self, rooms=None):
        """Play a turn's cards so that these seats end in these rooms, and each other seat alone in its `APART` room."""
        moves = {}
        before = kit.raw(self.pawns)["room"]
        came_from = before.copy()
        for seat in self.seats:
            pawn = self.pawn(seat)
            goal = self.names.index((rooms or {}).get(seat, APART[seat]))
            ways = [(room, letter) for room in range(len(self.names)) for letter in (A, B, C) if pawn.cards[letter]]
            pawn.room, letter = next(way for way in ways if self.content.rooms[way[0]].moves[way[1]] == goal)
            moves[seat] = Move.PLAY, letter
        self.plan(moves)
        before[:] = came_from  # the round's points are counted by starting room
        return self

    def meet(self, *seats):
        return self.move_to(dict.fromkeys(seats, "Food Court"))

    def decide(self, strikers=()):
        """The rest of an Elimination Phase, in which only these seats strike. Returns the seats that were asked."""
        asked = []
        while self.table.phase == Phase.ELIMINATION:
            asked.append(self.seat)
            self.play(Move.STRIKE if self.seat in strikers else Move.HOLD)
        return asked

    def kill(self, *killers):
        """One turn for each of these seats, in which it eliminates its Target and nothing else happens."""
        for seat in killers:
            assert seat in self.meet(seat, self.table.places[seat].target).decide([seat])
        return self

    def call(self, calls):
        """A Planning Phase in which these seats name these colours."""
        return self.plan({seat: (Move.CALL, colour) for seat, colour in calls.items()})

    def call_rightly(self, seat):
        return self.call({seat: self.colour(self.table.places[seat].pursuer)})

    def idle(self, turns):
        for _ in range(turns):
            self.plan().decide()
        return self

    def bank(self, *points):
        for place, banked in zip(self.table.places, points, strict=False):
            place.banked = place.earned[0] = banked
        return self

    def play_calmly(self, rng):
        """One random move that is seldom a call."""
        legal = self.legal()
        return self.play(*rng.choice(legal if rng.random() < 0.05 else [m for m in legal if m[0] != Move.CALL]))

    def winners(self):
        ranks = self.result().ranks
        return [seat for seat in self.seats if ranks[seat] == 1]
