"""What a seat knows, what it imagines, and that `check` would notice a leak."""

from collections import Counter
from pathlib import Path

import pytest

from analyses.inspect import secrets
from analyses.inspect.faults import difference
from analyses.service.loaded_game import LoadedGame
from simulator.engine.referee import reset
from simulator.kit import Rng, World, raw
from simulator.language.machine import views
from simulator.language.machine.imagining import imagine
from simulator.language.machine.invariants import broken_invariants
from simulator.language.machine.playing import setup
from simulator.language.machine.records import State
from simulator.language.machine.run import answer
from simulator.language.telling import Storyteller

TOP = """
players: 3
cards: cards.csv
the table has:
  deck and spare, face down
  row, face up
each player has:
  hand and kept, private
  stock, face down
  discards, face up
  guess, private, from 0 to 9
"""
CARDS = "name,copies,age\nAnt,4,1\nBee,4,1\nCat,4,2\nDog,4,2\nElk,1,2\n"
WAIT = "  seat 1 chooses a number from 1 to 2\n"


class Position:
    """A little game, played to its first decision."""

    def __init__(self, play, seed=1, top=TOP):
        Path("game").mkdir(exist_ok=True)
        Path("game/cards.csv").write_text(CARDS)
        lines = "".join(f"  {line.strip()}\n" for line in play.strip().split("\n"))
        Path("game/game.rules").write_text(f"{top}play:\n{lines}{WAIT}")
        self.components = LoadedGame.open(Path("game"))[0].build(3)
        self.content = self.components.content
        self.state, self.world = State(), World(watched=True)
        reset(self.world, 3, seed)
        setup(self.state, self.content, self.world)

    def choose(self, words):
        teller = Storyteller(self.components, self.state)
        place = next(place for place in range(self.state.table.size) if words in teller.option(place))
        answer(self.state, self.content, self.world, self.state.hidden.machine.seat, place)

    def piles(self, state=None):
        """Each pile's cards by name, from the bottom up if it has an order."""
        state = state or self.state
        teller, machine = Storyteller(self.components, state), state.hidden.machine
        found = {}
        for card in range(self.content.cards):
            depth, below = 0, machine.below[card]
            while self.content.piles[machine.pile_of[card]].ordered and below >= 0:
                depth, below = depth + 1, machine.below[below]
            found.setdefault(teller.pile(machine.pile_of[card]), []).append((depth, teller.card(card)))
        return {pile: [name for _, name in sorted(cards)] for pile, cards in found.items()}

    def imagined_states(self, times):
        seat = self.state.hidden.machine.seat
        views.look(self.state, self.content, seat)
        for key in range(times):
            game = State()
            imagine(self.state.table, self.state.seats[seat], self.content, seat, Rng(key=key), game)
            assert list(broken_invariants(game, self.components)) == []
            yield game

    def imagined(self, pile, times=30):
        return [self.piles(game).get(pile, []) for game in self.imagined_states(times)]


def test_a_card_that_was_seen_stays_known_while_another_is_drawn_and_played():
    position = Position("""
        put an Ant into seat 2's hand; put a Bee into deck
        seat 2 draws 1 card; seat 2 discards a Bee
        shuffle all cards into deck; seat 2 draws 1 card
    """)
    hands = position.imagined("Seat 2's hand")
    assert all("Ant" in hand for hand in hands)
    assert len({tuple(hand) for hand in hands}) > 2


@pytest.mark.parametrize("seed", range(4))
def test_once_a_like_card_is_played_the_hand_is_no_longer_known(seed):
    position = Position(
        """
        put an Ant into seat 2's hand; shuffle all cards into deck
        seat 2 draws 1 card; seat 2 discards an Ant
        """,
        seed,
    )
    assert len({tuple(hand) for hand in position.imagined("Seat 2's hand")}) > 3


def test_looking_at_a_hand_is_remembered_by_the_one_who_looked_alone():
    play = "shuffle all cards into deck; each player draws 2 cards\nseat {} looks at seat 2's hand"
    looked, did_not = Position(play.format(1)), Position(play.format(3))
    assert all(hand == looked.piles()["Seat 2's hand"] for hand in looked.imagined("Seat 2's hand"))
    assert len({tuple(hand) for hand in did_not.imagined("Seat 2's hand")}) > 3


def test_a_rivals_own_deck_keeps_its_cards_but_not_their_places():
    position = Position("""
        shuffle 2 Ants and 2 Cats into seat 2's stock; seat 2 draws 2 cards from stock
        shuffle all cards into deck
    """)
    piles = [position.piles(game) for game in position.imagined_states(30)]
    assert all(sorted(each["Seat 2's hand"] + each["Seat 2's stock"]) == ["Ant", "Ant", "Cat", "Cat"] for each in piles)
    assert len({tuple(each["Seat 2's hand"]) for each in piles}) == 3


def test_a_passed_hand_holds_only_cards_that_were_in_it_after_a_secret_pick():
    position = Position("""
        shuffle all cards into deck; each player draws 4 cards; seat 2 moves 1 card from deck to their kept
        pass hands left
        seat 2 moves a card at random from their hand to their kept
    """)
    piles = position.piles()
    passed = Counter(piles["Seat 2's hand"] + piles["Seat 2's kept"])
    assert all(not Counter(hand) - passed for hand in position.imagined("Seat 2's hand"))


def test_a_stacked_deck_keeps_its_layers():
    position = Position("""
        shuffle all cards with age 2 into deck; shuffle all cards with age 1 into spare
        move spare to deck; seat 2 draws 1 card
    """)
    decks = position.imagined("deck")
    assert all(set(deck[:9]) <= {"Cat", "Dog", "Elk"} and set(deck[9:]) <= {"Ant", "Bee"} for deck in decks)
    assert len({tuple(deck) for deck in decks}) > 25


def test_the_top_of_a_deck_is_known_once_it_is_looked_at_and_until_it_is_shuffled():
    play = "shuffle all cards into deck; seat 1 looks at the top 2 cards of deck"
    position = Position(play)
    assert all(deck[-2:] == position.piles()["deck"][-2:] for deck in position.imagined("deck"))
    assert len({tuple(deck[-2:]) for deck in Position(f"{play}; shuffle deck").imagined("deck")}) > 5


def test_unknown_cards_are_dealt_evenly():
    position = Position("shuffle 1 of each card into deck; seat 2 draws 1 card")
    times = Counter(hand[0] for hand in position.imagined("Seat 2's hand", 300))
    assert len(times) == 5
    assert all(38 <= count <= 82 for count in times.values())


def test_secret_counters_and_dice_are_drawn_again_and_a_seats_own_are_not():
    position = Position(
        "each player: set guess to 7; put 1 die into your hand; roll your hand",
        top=f"dice: 3 dice with faces 1 to 6{TOP}",
    )
    tables = position.components.game.program.tables
    cell = tables.counter(tables.script.vocabulary.find("guess", "COUNTER"))
    games = list(position.imagined_states(80))
    assert {game.hidden.machine.cells[cell] for game in games} == {7}
    assert len({game.hidden.machine.cells[cell + 1] for game in games}) > 6
    assert {position.piles(game)["Seat 1's hand"][0] for game in games} == set(position.piles()["Seat 1's hand"])
    assert len({position.piles(game)["Seat 2's hand"][0] for game in games}) == 6


def test_a_sealed_pick_is_in_no_later_players_view():
    tables = []
    for pick in ("Ant", "Cat"):
        position = Position("each player: put 1 of each card into your hand\neveryone at once: play a card to row")
        position.choose(pick)
        views.look(position.state, position.content, 1)
        assert position.state.hidden.machine.seat == 1
        tables.append(raw(position.state.table))
    assert difference(*tables, "table") is None


def test_in_an_imagined_game_my_sealed_picks_stand_and_the_others_have_yet_to_choose():
    position = Position("each player: put 1 of each card into your hand\neveryone at once: play 2 cards to row")
    for pick in ("Ant", "Bee", "Cat"):
        position.choose(pick)
    position.state = next(position.imagined_states(1))
    position.choose("Dog")
    for pick in ("Ant", "Bee", "Dog", "Ant"):
        assert position.state.hidden.machine.seat != 1
        position.choose(pick)
    assert position.piles()["row"] == ["Ant", "Ant", "Bee", "Cat", "Dog", "Dog"]


def twins_of(game, players, seeds):
    found = secrets.Secrets()
    components = LoadedGame.open(game)[0].build(players)
    for seed in seeds:
        secrets.compare_twins(components, seed, 12, 3, found)
    return found


def test_check_notices_a_view_that_shows_a_hidden_card(monkeypatch):
    def leaky_look(game, content, seat):
        views.look(game, content, seat)
        machine = game.hidden.machine
        game.table.kinds[content.cards] = content.kind_of[machine.piles[1].top]

    assert twins_of("love-letter", 3, range(4)).faults == []
    monkeypatch.setattr(secrets, "look", leaky_look)
    assert "table.kinds" in twins_of("love-letter", 3, range(4)).faults[0]


def test_check_notices_options_that_hang_on_a_rivals_hand():
    Position("shuffle all cards into deck; each player draws 2 cards\nseat 1 chooses a player with an Ant in hand")
    found = twins_of(Path("game"), 3, range(8))
    assert found.faults == []
    assert "chooses a player with an Ant in hand" in found.told_by_rules[0]


def test_the_invariants_notice_a_memory_that_is_wrong():
    position = Position("put the Elk into seat 2's hand; put an Ant into seat 3's hand")
    assert list(broken_invariants(position.state, position.components)) == []
    layers = position.state.hidden.memories[0].layers
    layers[0], layers[16] = layers[16], layers[0]
    assert list(broken_invariants(position.state, position.components)) == [
        "the cards do not lie where seat 1 knows that they must"
    ]
