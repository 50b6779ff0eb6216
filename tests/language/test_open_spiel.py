"""Move by move beside OpenSpiel, where the `peers` extra is installed."""

import random
import re

import pytest

from tests.language.stepping import Stepped
from tests.support import ready

pyspiel = pytest.importorskip("pyspiel")
RANKS = ["Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King"]


def do(state, words):
    state.apply_action(next(action for action in state.legal_actions() if state.action_to_string(action) == words))


def short(card):
    """As OpenSpiel writes "10 of Clubs": "TC"."""
    rank, suit = card.removeprefix("plays ").split(" of ")
    return ("T" if rank == "10" else rank[0]) + suit[0]


def test_hearts_agrees():
    lineup = ready("hearts", strategies=["random"])[1]
    chance = random.Random(1)
    for deal in range(150):
        ours, theirs = Stepped(lineup, deal), pyspiel.load_game("hearts(pass_cards=false)").new_initial_state()
        theirs.apply_action(theirs.legal_actions()[0])
        for cards in zip(*(ours.pile(f"Seat {seat}'s hand") for seat in (1, 2, 3, 4)), strict=True):
            for card in cards:
                do(theirs, short(card))
        while not ours.over:
            assert ours.seat == theirs.current_player()
            assert sorted(map(short, ours.options)) == sorted(map(theirs.action_to_string, theirs.legal_actions()))
            option = chance.choice(ours.options)
            ours.choose(option)
            do(theirs, short(option))
        assert theirs.is_terminal()
        assert list(ours.result().scores)[:4] == [26 - points for points in theirs.returns()]


def test_goofspiel_agrees():
    lineup = ready("goofspiel", 2, strategies=["random"])[1]
    chance = random.Random(1)
    for deal in range(60):
        ours = Stepped(lineup, deal)
        theirs = pyspiel.load_game("goofspiel(returns_type=total_points)").new_initial_state()
        while not theirs.is_terminal():
            theirs.apply_action(RANKS.index(ours.pile("prize")[0]))
            bids = []
            for seat in (0, 1):
                assert ours.seat == seat
                assert [RANKS.index(option.split()[1]) for option in ours.options] == theirs.legal_actions(seat)
                option = chance.choice(ours.options)
                ours.choose(option)
                bids.append(RANKS.index(option.split()[1]))
            theirs.apply_actions(bids)
        for _ in range(2):  # OpenSpiel plays the last round by itself
            (option,) = ours.options
            ours.choose(option)
        assert ours.over
        assert list(ours.result().scores)[:2] == theirs.returns()


@pytest.mark.parametrize("dice", [1, 3])
def test_liars_dice_agrees(dice):
    def theirs_for(option):
        return "-".join(re.findall("[0-9]+", option)) or "Liar"

    lineup = ready("liars-dice", 2, strategies=["random"], edits={"rules.dice_each": dice})[1]
    chance = random.Random(1)
    for deal in range(200):
        ours, theirs = Stepped(lineup, deal), pyspiel.load_game(f"liars_dice(numdice={dice})").new_initial_state()
        for die in (*ours.pile("Seat 1's cup"), *ours.pile("Seat 2's cup")):
            theirs.apply_action(int(die[-1]) - 1)
        while not ours.over:
            assert ours.seat == theirs.current_player()
            assert list(map(theirs_for, ours.options)) == list(map(theirs.action_to_string, theirs.legal_actions()))
            option = chance.choice([*ours.options[:6], ours.options[-1]])
            ours.choose(option)
            do(theirs, theirs_for(option))
        assert [1 if rank == 1 else -1 for rank in list(ours.result().ranks)[:2]] == theirs.returns()
