"""AssassinCon in plain Python, as it is played at a table: with hands of cards, Target cards that change hands, and a
Lead who collects the cards. It uses none of the engine's code.

`Game.play` is a generator. It yields (seat, legal moves) and is sent the move. A move is ("play", letter),
("call", colour), ("hear", seat), ("strike", None) or ("hold", None). Seats and colours are numbers from 0.
"""

import csv
import random
from collections import Counter

DEFAULTS = {
    "winning_score": 5,
    "kill_points": 1,
    "right_call_points": 1,
    "bluff_points": 2,
    "wrong_call_points": 2,
    "a_cards": 4,
    "b_cards": 4,
    "c_cards": 4,
    "last_standing": 2,
    "guards": True,
    "dummies": True,
    "open_colours": False,
    "special_rooms": True,
    "direction_flips": True,
    "lead_passes": True,
    "slip_rate": 0.0,
    "max_rounds": 50,
    "win_by": 1,
    "win_at_once": False,
    "eliminated_pawns_stay": True,
    "dummies_count": False,
    "right_call_takes": True,
    "points_survive_calls": True,
    "eliminated_are_paid": True,
    "first_turn_calls": True,
    "lead_picks_call": True,
    "dying_strikes": True,
    "strikes_in_order": True,
    "cover_both_ways": False,
}


class Board:
    def __init__(self, path):
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        self.stars = [row["name"] for row in rows if row["star"]]
        self.arrows = {(row["name"], letter): row[letter] for row in rows for letter in "ABC" if row[letter] != "stop"}
        self.covers = {row["name"]: row["covers"].split(" + ") for row in rows}


class Chance:
    """Every random event, so that a test can supply its own."""

    def __init__(self, rng):
        self.rng = rng

    def shuffled(self, things):
        return self.rng.sample(things, len(things))

    def one_of(self, things):
        return self.rng.choice(things)

    def happens(self, probability):
        return self.rng.random() < probability


class Player:
    def __init__(self, seat):
        self.seat = seat
        self.gold = 0
        self.black = 0

    def take_deck(self, colour, cards):
        self.colour = colour
        self.hand = cards
        self.eliminated = False
        self.target_card = None
        self.seen = {self.seat: colour}

    def look_at(self, other):
        self.seen[other.seat] = other.colour


class Game:
    def __init__(self, board, players, chance, settings=None):
        self.board, self.chance, self.rules = board, chance, DEFAULTS | (settings or {})
        self.players = [Player(seat) for seat in range(players)]
        self.lead = 0
        self.round = 0
        self.winners = []
        self.log = Counter()  # what has come up

    def play(self):
        while not self.winners and self.round < self.rules["max_rounds"]:
            self.set_up_round()
            yield from self.play_round()
            for player in self.players:
                player.gold += player.black
                player.black = 0
            self.winners = self.would_win()
            if not self.winners and max(player.gold for player in self.players) >= self.rules["winning_score"]:
                self.log["overtime"] += self.round < self.rules["max_rounds"]
            if self.rules["lead_passes"]:
                self.lead = (self.lead + 1) % len(self.players)

    def would_win(self):
        totals = [player.gold + player.black for player in self.players]
        first, second = sorted(totals, reverse=True)[:2]
        if first < self.rules["winning_score"] or first - second < self.rules["win_by"]:
            return []
        return [seat for seat, total in enumerate(totals) if total == first]

    def new_deck(self):
        return ["A"] * self.rules["a_cards"] + ["B"] * self.rules["b_cards"] + ["C"] * self.rules["c_cards"]

    def set_up_round(self):
        self.round += 1
        self.turn = 0
        self.pawns = dict(enumerate(self.chance.shuffled(self.board.stars)))
        colours = self.chance.shuffled(list(range(6)))
        for player in self.players:
            player.take_deck(colours.pop(0), self.new_deck())
        self.dummies = {}
        for colour in colours:
            if self.rules["dummies"]:
                self.dummies[colour] = self.chance.shuffled(self.new_deck())
            else:
                del self.pawns[colour]
        pursuer_on_left = self.round % 2 == 1 or not self.rules["direction_flips"]
        for player in self.players:
            pursuer = self.players[(player.seat + (1 if pursuer_on_left else -1)) % len(self.players)]
            pursuer.target_card = player.colour
            pursuer.look_at(player)
            if self.rules["open_colours"]:
                self.show_everyone(player)

    def show_everyone(self, player):
        for other in self.players:
            other.look_at(player)

    def owner(self, colour):
        return next((player for player in self.players if player.colour == colour), None)

    def pursuer(self, player):
        return next(other for other in self.players if other.target_card == player.colour)

    def active(self):
        return [player for player in self.players if not player.eliminated]

    def play_round(self):
        while True:
            cards, calls = yield from self.planning_phase()
            if calls:
                yield from self.call_guards(calls)
                return
            self.movement_phase(cards)
            yield from self.elimination_phase()
            left = len(self.active()) + (len(self.dummies) if self.rules["dummies_count"] else 0)
            if left <= self.rules["last_standing"] or len(self.active()) < 2:
                self.log[f"round ends with {len(self.active())} left"] += 1
                return
            if not any(player.hand for player in self.active()):
                self.log["hands run out"] += 1
                return
            if self.rules["win_at_once"] and self.would_win():
                self.log["win at once"] += 1
                return

    def planning_phase(self):
        cards, calls = {}, {}
        for player in self.players:
            if player.colour not in self.pawns:
                continue
            moves = [("play", letter) for letter in sorted(set(player.hand))]
            if self.rules["guards"] and not player.eliminated and (self.turn > 0 or self.rules["first_turn_calls"]):
                moves += [("call", colour) for colour in self.pawns if colour != player.colour]
            kind, choice = yield player.seat, moves
            if kind == "call":
                calls[player.seat] = choice
            else:
                player.hand.remove(choice)
                cards[player.colour] = choice
        return cards, calls

    def call_guards(self, calls):
        if len(calls) == 1:
            (seat,) = calls
        elif self.rules["lead_picks_call"]:
            _, seat = yield self.lead, [("hear", seat) for seat in calls]
        else:
            seat = self.chance.one_of(list(calls))
        accuser, accused = self.players[seat], self.owner(calls[seat])
        if accused is self.pursuer(accuser):
            self.log["right call"] += 1
            self.log["right call on round points"] += accused.black > 0
            accuser.gold += self.rules["right_call_points"] + accused.black
            if self.rules["right_call_takes"]:
                accused.black = 0
        elif accused and accused.eliminated:
            self.log["bluffed call"] += 1
            accused.gold += self.rules["bluff_points"]
        else:
            self.log["wrong call"] += 1
            for player in self.players:
                if player is not accuser and (self.rules["eliminated_are_paid"] or not player.eliminated):
                    player.gold += self.rules["wrong_call_points"]
        if not self.rules["points_survive_calls"]:
            for player in self.players:
                player.black = 0

    def movement_phase(self, cards):
        self.turn += 1
        self.log["turn"] += 1
        for colour, deck in self.dummies.items():
            cards[colour] = deck.pop()
        for colour, letter in cards.items():
            self.pawns[colour] = self.board.arrows.get((self.pawns[colour], letter), self.pawns[colour])

    def can_reach(self, player, target):
        here, there = self.pawns[player.colour], self.pawns[target.colour]
        if here == there:
            return True
        if not self.rules["special_rooms"]:
            return False
        return there in self.board.covers[here] or (self.rules["cover_both_ways"] and here in self.board.covers[there])

    def elimination_phase(self):
        hunters, waiting = self.active(), []
        for player in self.players[self.lead :] + self.players[: self.lead]:
            if player not in hunters or (player.eliminated and not self.rules["dying_strikes"]):
                continue
            if self.can_reach(player, self.owner(player.target_card)):
                kind, _ = yield player.seat, [("strike", None), ("hold", None)]
                attacks = kind == "strike"
            else:
                slip_rate = self.rules["slip_rate"]
                attacks = slip_rate > 0 and not player.eliminated and self.chance.happens(slip_rate)
            if attacks and self.rules["strikes_in_order"]:
                self.attack(player)
            elif attacks:
                waiting.append(player)
        for player in waiting:
            self.attack(player)
        self.hand_over([player for player in hunters if player.eliminated])

    def attack(self, player):
        target = self.owner(player.target_card)
        target.look_at(player)
        if self.can_reach(player, target):
            self.log["kill"] += 1
            self.log["distant kill"] += self.pawns[player.colour] != self.pawns[target.colour]
            self.log["dying strike"] += player.eliminated
            self.log["kill of a player who slipped"] += target.eliminated
            player.black += self.rules["kill_points"]
            target.eliminated = True
        else:
            self.log["slip"] += 1
            player.eliminated = True

    def hand_over(self, fallen):
        for player in fallen:
            self.log["Target passed twice"] += self.pursuer(player).eliminated
            self.pursuer(player).target_card = player.target_card
            player.target_card = None
            if not self.rules["eliminated_pawns_stay"]:
                del self.pawns[player.colour]
                self.show_everyone(player)
        for player in self.active():
            player.look_at(self.owner(player.target_card))


def play_at_random(board, players, rng: random.Random, settings=None):
    """One game of uniformly random moves."""
    game = Game(board, players, Chance(rng), settings)
    turns, move = game.play(), None
    try:
        while True:
            _, moves = turns.send(move)
            move = rng.choice(moves)
    except StopIteration:
        return game
