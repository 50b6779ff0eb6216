"""A game of Assemble!, as described in docs/games/assemble.md. Seats count from 0."""

import random
from collections import Counter
from dataclasses import dataclass

from . import scoring

DEFAULTS = {
    "rounds": 6,
    "starting_hand": 1,
    "row_size": 1,
    "seat_bonus": [],
    "paragon": False,
    "uno": True,
    "uno_points": 0,
    "token_passes": False,
    "uno_once_a_round": True,
    "holder_may_take_uno": True,
    "uno_in_last_round": True,
    "reshuffle": False,
    "recruit_order": "clockwise",
    "take_back_offer": True,
    "offer_recruits": True,
    "offer_public": False,
    "public_when_drawn": False,
    "remember_picks": True,
    "team_scores": "once",
    "majority_ties": "all",
    "negative_totals": True,
    "tiebreak": "different",
    "final_tie": "shared",
}

UNO = ("uno", None)
PASS = ("pass", None)
TOP, BOTTOM = 0, -1


@dataclass(eq=False)
class Card:
    """One physical copy of a Hero. `face_up` and `recruited` describe how it sits in its current team."""

    name: str
    face_up: bool = False
    recruited: bool = False


def take(pile, name):
    """Remove a copy of a Hero from the row or the discards."""
    card = next(card for card in pile if card.name == name)
    pile.remove(card)
    return card


def shuffled(names):
    return random.sample(names, len(names))


class Game:
    """One game, from a deck that is already shuffled (top first).

    `reshuffled` is called with the names of the discards, oldest first, and returns the new deck, top first.

    The rules are generators that read from top to bottom: each `yield` hands out a seat and its legal moves, and
    gets back the move that was chosen.
    """

    def __init__(self, cards, players, deck, settings=None, reshuffled=None):
        self.cards = cards
        self.players = players
        self.settings = DEFAULTS | (settings or {})
        self.reshuffled = reshuffled or shuffled
        self.deck = [Card(name) for name in deck]
        self.row = []
        self.discards = []
        self.held = [[] for _ in range(players)]
        self.seen_in_hand = [[] for _ in range(players)]  # names that each seat took in the open and must still have
        self.unos = [0] * players
        self.ability_uses = Counter()
        self.token = 0
        self.round = 1
        self.uno_taken = False  # in this round
        self.token_taken = False  # in this round
        self._decisions = self._whole_game()
        self.to_move, self._legal = next(self._decisions)

    def legal(self):
        return set(self._legal)

    def play(self, move):
        if move not in self._legal:
            raise ValueError(f"illegal move: {move}")
        try:
            self.to_move, self._legal = self._decisions.send(move)
        except StopIteration:
            self.to_move, self._legal = None, set()

    def team(self, seat):
        """A seat's Heroes. An offer stays in its team until every seat has chosen one."""
        return [card.name for card in self.held[seat]]

    def visible_team(self, seat):
        """The part of a seat's team that its rivals know about."""
        face_up = [card.name for card in self.held[seat] if card.face_up]
        return face_up + self.seen_in_hand[seat] if self.settings["remember_picks"] else face_up

    def total(self, seat, teams, extra=0):
        """A seat's total if the teams were these, with `extra` points thrown in."""
        points = scoring.score(self.cards, self.settings, teams, seat) + extra
        points += self.unos[seat] * self.settings["uno_points"]
        if seat < len(self.settings["seat_bonus"]):
            points += self.settings["seat_bonus"][seat]
        return points if self.settings["negative_totals"] else max(points, 0)

    def totals(self):
        teams = [self.team(seat) for seat in range(self.players)]
        return [self.total(seat, teams) for seat in range(self.players)]

    def winners(self):
        ranks = [
            (total, scoring.tiebreak(self.cards, self.settings, self.team(seat)))
            for seat, total in enumerate(self.totals())
        ]
        best = [seat for seat, rank in enumerate(ranks) if rank == max(ranks)]
        return best[-1:] if self.settings["final_tie"] == "later-seat" else best

    # The course of play.

    def _whole_game(self):
        self._turn_up(self.settings["row_size"], TOP)
        for _ in range(self.settings["starting_hand"]):
            self._deal_one_each()
        while True:
            self._deal_one_each()
            offers = yield from self._offer_step()
            for seat in self._recruit_order():
                yield from self._recruit_turn(seat, offers[seat])
            if self.round == self.settings["rounds"]:
                return
            self._next_round()

    def _next_round(self):
        if self.settings["token_passes"] and not self.token_taken:
            self.token = (self.token + 1) % self.players
        self.round += 1
        self.uno_taken = self.token_taken = False
        self.discards += self.row
        self.row = []
        self._turn_up(self.settings["row_size"], TOP)

    def _offer_step(self):
        offers = []
        for seat in range(self.players):
            _, name = yield seat, {("offer", card.name) for card in self._free(seat)}
            offers.append(name)
        for seat, name in enumerate(offers):
            self.row.append(self._give_up(seat, name))
        return offers

    def _recruit_order(self):
        order = self.settings["recruit_order"]
        clockwise = order == "clockwise" or (order == "alternating" and self.round % 2 == 1)
        step = 1 if clockwise else -1
        return [(self.token + step * turn) % self.players for turn in range(self.players)]

    def _may_take_uno(self, seat):
        return (
            self.settings["uno"]
            and not (self.uno_taken and self.settings["uno_once_a_round"])
            and (seat != self.token or self.settings["holder_may_take_uno"])
            and (self.round < self.settings["rounds"] or self.settings["uno_in_last_round"])
        )

    def _recruit_turn(self, seat, offered):
        moves = {("recruit", card.name) for card in self.row}
        if self._may_take_uno(seat):
            moves.add(UNO)
        if not self.settings["take_back_offer"] and len(moves) > 1:
            moves.discard(("recruit", offered))

        kind, name = yield seat, moves
        if kind == "uno":
            self.uno_taken = True
            self.unos[seat] += 1
            self._take_token(seat)
            self._gain(seat, self._draw(BOTTOM))
            return

        card = take(self.row, name)
        self._gain(seat, card, recruited=True, seen=True)
        abilities = self.cards.heroes[name].abilities
        if abilities and self.ability_uses[name] < self.cards.deck().count(name):
            self.ability_uses[name] += 1
            for ability in abilities:
                yield from self._use(seat, ability)

    def _use(self, seat, ability):
        amount = ability.amounts[0]
        match ability.kind:
            case "take token":
                self._take_token(seat)
            case "reveal":
                self._turn_up(amount, BOTTOM)
            case "redraw":
                for _ in range(amount):
                    self._gain(seat, self._draw(BOTTOM))
                for _ in range(amount):
                    yield from self._discard_one(seat)
            case "salvage" if self.discards:
                kind, name = yield seat, {("salvage", card.name) for card in self.discards} | {PASS}
                if kind == "salvage":
                    self._gain(seat, take(self.discards, name), seen=True)
                    yield from self._discard_one(seat)

    def _discard_one(self, seat):
        _, name = yield seat, {("discard", card.name) for card in self._free(seat)}
        self.discards.append(self._give_up(seat, name))

    def _take_token(self, seat):
        self.token = seat
        self.token_taken = True

    # Moving cards.

    def _draw(self, end):
        if not self.deck and self.settings["reshuffle"]:
            order = self.reshuffled([card.name for card in self.discards])
            self.deck = [take(self.discards, name) for name in order]
        return self.deck.pop(end)

    def _turn_up(self, number, end):
        for _ in range(number):
            self.row.append(self._draw(end))

    def _deal_one_each(self):
        for seat in range(self.players):
            self._gain(seat, self._draw(TOP))

    def _gain(self, seat, card, recruited=False, seen=False):
        card.recruited = recruited
        card.face_up = self.cards.heroes[card.name].public and (recruited or self.settings["public_when_drawn"])
        self.held[seat].append(card)
        if seen and not card.face_up:
            self.seen_in_hand[seat].append(card.name)

    def _is_free(self, card):
        if card.face_up:
            return self.settings["offer_public"]
        return not card.recruited or self.settings["offer_recruits"]

    def _free(self, seat):
        """The cards that a seat may give up: its free ones, or all of them if none is free."""
        return [card for card in self.held[seat] if self._is_free(card)] or self.held[seat]

    def _give_up(self, seat, name):
        """Remove a copy from a team: one in hand before a face-up one."""
        copies = [card for card in self._free(seat) if card.name == name]
        card = min(copies, key=lambda card: card.face_up)
        self.held[seat].remove(card)
        if not card.face_up and name in self.seen_in_hand[seat]:
            self.seen_in_hand[seat].remove(name)
        return card


def greedy(game, rng):
    """The legal move that leaves the mover's total highest right now, judged on what it knows of its rivals."""
    seat = game.to_move
    teams = [game.visible_team(rival) for rival in range(game.players)]

    def value(move):
        kind, name = move
        teams[seat] = game.team(seat)
        if kind in ("offer", "discard"):
            teams[seat].remove(name)
        elif kind in ("recruit", "salvage"):
            teams[seat].append(name)
        extra = game.cards.average_points + game.settings["uno_points"] if kind == "uno" else 0
        return game.total(seat, teams, extra)

    values = {move: value(move) for move in sorted(game.legal())}  # sorted, so that a seed fixes the game
    best = max(values.values())
    return rng.choice([move for move in values if values[move] == best])


def play_greedy(cards, players, rng):
    """Shuffle, play a standard game with `greedy` in every seat, and return the totals."""
    deck = cards.deck()
    rng.shuffle(deck)
    game = Game(cards, players, deck)
    while game.to_move is not None:
        game.play(greedy(game, rng))
    return game.totals()
