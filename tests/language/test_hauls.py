"""Cards that are taken several at once, as in a row, are rated by one such choice a game that is made at random."""

from pathlib import Path

import pytest

import evenhand
from tests.support import play

RULES = """game: Rows
players: 2
cards: cards.csv

the table has:
  deck, face down
  upper row, middle row and lower row, face up
each player has:
  basket, face up

to collect (a pile):
  only if that pile is not empty
  move all cards from that pile to your basket

setup:
  shuffle all cards into deck
  deal 1 card to upper row
  deal 2 cards to middle row
  deal 3 cards to lower row

play:
  take turns until upper row, middle row and lower row are empty:
    collect upper row, middle row or lower row

winner: highest total value in basket
"""


@pytest.fixture
def rows():
    Path("rows").mkdir()
    Path("rows/game.rules").write_text(RULES, "utf-8")
    Path("rows/cards.csv").write_text("name,copies,value\nStone,5,0\nApple,6,2\nPeach,4,4\nWorm,3,-2\n", "utf-8")
    return "rows"


def test_a_cards_worth_follows_its_value_and_a_blank_is_worth_the_same_as_no_card(rows):
    run = play(rows, games=12_000, strategies="random")
    worth = dict(run.cards()["card", "worth"].rows())
    steps = [
        worth[better] - worth[worse] for worse, better in (("Worm", "Stone"), ("Stone", "Apple"), ("Apple", "Peach"))
    ]
    assert min(steps) > 0.03
    assert max(steps) - min(steps) < 0.05
    none = run._results.counts[0].ratings.worth_of_none
    assert none.value[0] == pytest.approx(worth["Stone"], abs=0.025)


def test_a_game_with_a_random_haul_is_the_same_however_it_is_played(rows):
    run = play(rows, games=60, strategies="random", batch_size=7, workers=2)
    other = play(rows, games=60, strategies="random", batch_size=60)
    assert run.cards().equals(other.cards())
    told = [evenhand.replay(run.run("worth").path, number) for number in range(1, 6)]  # which checks each result
    assert told != [evenhand.replay(run.path, number) for number in range(1, 6)]
    assert any("was made for the seat" in each for each in told)


def test_a_seat_that_wins_by_an_extra_turn_is_told_so(rows):
    (seat, *_) = play(rows, games=2000, strategies="random").summary()["shortlist"]
    assert "It takes 2.0 turns a game, and seat 2 takes 1.0" in seat["reason"]
    assert "same number of turns" in seat["direction"]
