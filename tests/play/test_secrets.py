"""Two games that differ only in what is hidden from a seat show and tell it the same."""

import random

import pytest

import evenhand
from analyses.inspect import secrets
from simulator.kit import NONE, Rng, raw
from simulator.language.machine.run import answer
from simulator.language.showing import Position
from simulator.language.witness import Witness
from tests.language.sample import write_game
from tests.support import set_up_for

TOP = """
players: 3
cards: cards.csv
dice: 3 dice with faces 1 to 6
the table has:
  deck, face down
  row, face up
  omen, face down, from 0 to 9
each player has:
  hand and cup, private
  brow, seen only by the others
  guess, private, from 0 to 9
  discards, face up
  coins, from 0
setup:
  shuffle all cards into deck
"""
CARDS = "name,copies,while in hand\nAnt,1,\nBee,1,\nCat,1,\nDog,1,\nElk,1,\nFox,1,\n"


def little_game(play, cards=CARDS, seat=1, seed=1):
    lines = "".join(f"  {line}\n" for line in [*play.strip().split("\n"), "seat 1 chooses a number from 1 to 2"])
    return evenhand.start(write_game(f"{TOP}play:\n{lines}", cards), seat=seat, seed=seed, strategies="random")


def told(game, **whose):
    return [line["text"] for line in game.history(**whose)]


def pile(view, name, seat):
    return next(
        (each["cards"], each["unseen"]) for each in view["piles"] if (each["name"], each["seat"]) == (name, seat)
    )


@pytest.mark.parametrize(
    "play",
    [
        "seat 2 draws 2 cards",
        "seat 2 draws 2 cards\nseat 2 gives a card to seat 3",
        "seat 2 draws 2 cards\nseat 2 puts a card from their hand under deck",
        "seat 2 draws 1 card\nseat 3 draws 1 card\nseat 2 swaps their hand with seat 3's hand",
        "seat 2 looks at the top 2 cards of deck",
        "seat 2 takes a card from deck",
        "seat 2 chooses a card in deck",
        "seat 2 takes a random card from deck",
        "move 1 card from deck to seat 1's brow",
        "put 1 dice into seat 2's cup\nroll seat 2's cup",
        "seat 2 chooses guess from 0 to 9",
        "seat 2 chooses a number from 1 to 9\nset seat 2's guess to that number",
        "choose a number from 1 to 9 at random\nset omen to that number",
        "seat 2:\n  choose one:\n    set guess to 1\n    set guess to 2",
    ],
)
def test_a_rivals_secret_is_told_alike_however_it_falls(play):
    games = [little_game(play, seed=seed) for seed in range(1, 6)]
    assert len({str((game.history(everything=True), game.view(everything=True))) for game in games}) > 1
    assert len({str((game.history(), game.view(), game.moves())) for game in games}) == 1


def test_a_hidden_cards_trigger_is_not_heard_and_nor_is_declining_it():
    cards = CARDS.replace("Ant,1,", 'Ant,1,"when a player discards a card: you may gain 1 coin"')
    games = [
        little_game("move Fox from deck to seat 3's hand\nseat 2 draws 3 cards\nseat 3 discards Fox", cards, seed=seed)
        for seed in range(1, 13)
    ]
    alike = [game for game in games if "Seat 2's coins: 1 (+1)." not in told(game)]
    assert {any("declines" in line for line in told(game, seat=2)) for game in alike} == {True, False}
    assert len({str(game.history()) for game in alike}) == 1


def test_sealed_picks_are_told_only_once_all_have_picked():
    games = [evenhand.start("goofspiel", seat=None, seed=1) for _ in range(2)]
    for move, game in enumerate(games, start=1):
        game.play(move)
    assert told(games[0], seat=1) != told(games[1], seat=1)
    assert (games[0].history(2), games[0].view(2)) == (games[1].history(2), games[1].view(2))
    for game in games:
        game.play(1)
    assert told(games[0], seat=2) != told(games[1], seat=2)


def test_a_seat_remembers_the_cards_that_it_has_seen():
    game = little_game("seat 2 draws 1 card\nseat 1 looks at seat 2's hand\nseat 2 draws 1 card")
    seen = next(line for line in told(game) if " sees, " in line).rpartition(" ")[2].rstrip(".")
    assert pile(game.view(), "hand", 2) == ([seen], 1)
    assert pile(game.view(3), "hand", 2) == ([], 2)


def test_a_seat_remembers_the_top_of_a_deck():
    game = little_game("seat 1 looks at the top card of deck")
    top = pile(game.view(everything=True), "deck", None)[0][-1]
    assert {"name": "top of deck", "seat": None, "value": top} in game.view()["facts"]
    assert all(fact["name"] != "top of deck" for fact in game.view(2)["facts"])


class Witnessed(secrets.History):
    """One of `check`'s twins, with what each seat was told and shown at each decision."""

    playing = None

    def __init__(self, components, *arguments):
        self.components = components
        self.witnesses = []
        self.accounts = []
        Witnessed.playing = self
        super().__init__(components, *arguments)

    def _hear(self, *happening):
        super()._hear(*happening)
        self.witnesses = self.witnesses or [Witness(self.components, self.state, at) for at in range(len(self.noticed))]
        for witness in self.witnesses:
            witness.note(*happening)

    def _decide(self, world):
        seat = self.state.hidden.machine.seat
        witness = self.witnesses[seat]
        self.accounts.append((list(witness.lines), list(Position(self.components, self.state, witness).shown())))
        super()._decide(world)


def answer_before_witnesses(state, content, world, seat, place):
    for witness in Witnessed.playing.witnesses:
        witness.note_move(seat, place)
    answer(state, content, world, seat, place)


@pytest.mark.parametrize("game", ["love-letter", "liars-dice", "goofspiel", "sushi-go", "no-thanks", "hearts", "duel"])
def test_twins_of_a_text_game_read_alike_for_as_long_as_they_look_alike(game, monkeypatch):
    monkeypatch.setattr(secrets, "answer", answer_before_witnesses)
    scenario = set_up_for(game, strategies=["random"], players={"hearts": 4, "duel": 2}.get(game, 3))
    components = scenario.lineups[scenario.players[0]].components
    compared = 0
    for seed in range(3):
        model = Witnessed(components, seed, 12)
        for number in range(1, 4):
            twin = Witnessed(components, seed, 12, model, number)
            for at, (ours, theirs) in enumerate(zip(model.moments, twin.moments, strict=False)):
                seat = ours.seat
                if seat == theirs.seat and model.noticed[seat][: ours.noticed] == twin.noticed[seat][: theirs.noticed]:
                    assert model.accounts[at] == twin.accounts[at]
                    compared += twin.differs_from is not None and at >= twin.differs_from
    assert compared


# Lines that are public at the table, though the rules keep no record of them.
FORGOTTEN = ("The Ambush is", " is right: ", " is wrong: ", " is fooled: ")


def step_as_seen(game, seat, action):
    """The records that a seat may read after a move, and what it was told and is shown."""
    paused, onlookers = game._game, game._onlookers
    before = len(onlookers.lines[seat])
    onlookers.make(action)
    lines = [line.text for line in onlookers.lines[seat][before:]]
    records = repr((raw(paused.state.table).tolist(), raw(paused.state.seats[seat]).tolist()))
    return records, (lines, game.view(seat + 1))


def redeal_what_is_hidden_from(game, seat, key):
    state, loaded = game._game.state, game._scenario.loaded
    twin = type(state)()
    loaded.rules.imagine(state.table, state.seats[seat], game._game.lineup.components.content, seat, Rng(key=key), twin)
    raw(state)[...] = raw(twin)
    return loaded.rules.to_move(state)


@pytest.mark.parametrize(
    ("game", "edits", "moves"),
    [
        ("kuhn-poker", {}, 3),
        ("assemble", {}, 40),
        ("assassins-and-assets", {}, 150),
        ("assassins-and-assets", {"rules.see_own_assets": False}, 40),
        ("gundam-assemble", {}, 15),
        ("starter", {}, 10),
    ],
)
def test_a_move_in_a_python_game_tells_a_seat_nothing_that_its_records_do_not(game, edits, moves):
    game = evenhand.start(evenhand.new("own") if game == "starter" else game, seat=None, seed=2, edits=edits)
    paused, onlookers = game._game, game._onlookers
    chance = random.Random(1)
    compared = 0
    while not game.over and paused.moves_made < moves:
        action = chance.choice(paused.legal())
        seat = chance.choice([other for other in range(game.players) if other != paused.seat])
        saved = paused.saved(), onlookers.saved()
        twin = None
        if redeal_what_is_hidden_from(game, seat, chance.getrandbits(60)) == paused.seat != NONE:
            alike = [other for other in paused.legal() if other.kind == action.kind]
            same = [other for other in alike if raw(other) == raw(action)] if chance.random() < 0.5 else []
            twin = step_as_seen(game, seat, chance.choice(same or alike)) if alike else None
        paused.restore(saved[0])
        onlookers.restore(saved[1])
        records, account = step_as_seen(game, seat, action)
        if twin and twin[0] == records and not any(words in line for line in account[0] for words in FORGOTTEN):
            assert twin[1] == account
            compared += 1
    assert compared


@pytest.mark.parametrize("game", ["kuhn-poker", "assemble", "assassins-and-assets", "gundam-assemble", "starter"])
def test_the_deal_of_a_python_game_names_none_of_a_rivals_cards(game):
    game = evenhand.start(evenhand.new("own") if game == "starter" else game, seat=None, seed=2)
    seen = {name.partition(" (")[0] for each in game.view(1)["piles"] for name in each["cards"]}
    hidden = set(pile(game.view(2), "hand", 2)[0]) - seen
    assert hidden
    assert not [line for line in told(game, seat=1) for name in hidden if f" {name}." in line or f" {name}," in line]


def test_assassincon_reads_alike_if_two_strangers_swap_colours():
    accounts = []
    for swaps in (False, True):
        game = evenhand.start("assassincon", players=5, seat=None, seed=1)
        seats = game._game.state.seats
        one, other, *_ = (seat for seat in range(5) if seats[0].seen[seat] == NONE)
        if swaps:
            seats[one].colour, seats[other].colour = seats[other].colour, seats[one].colour
        while game._game.state.table.turn < 4:
            moves = game.moves()
            game.play(2 if moves[0]["text"] == "strikes" else 1 + seats[game.to_move - 1].colour % 3)
        accounts.append((told(game, everything=True), told(game, seat=1), game.view(1)))
    assert accounts[0][0] != accounts[1][0]
    assert accounts[0][1:] == accounts[1][1:]


def test_assassincon_never_ties_a_colour_to_a_seat_that_the_player_has_not_been_shown():
    game = evenhand.start("assassincon", players=5, seed=1, edits={"rules.guards": False})
    for _ in range(6):
        game.play()
    colours = ("Red", "Blue", "Green", "Yellow", "Purple", "White", "Dummy")
    telling = [line for line in told(game) if "Seat" in line and any(colour in line for colour in colours)]
    assert telling
    assert all(line.startswith("Seat 1 ") for line in telling)
    assert not any("Dummy" in line for line in told(game))
    assert sum(piece["seat"] is not None for piece in game.view()["pieces"]) < 5
    assert sum(piece["seat"] is not None for piece in game.view(everything=True)["pieces"]) == 5
