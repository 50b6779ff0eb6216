"""The two shipped boards: like the printed one, with room for a chase, fair, and fit to draw."""

import math
from itertools import combinations, permutations

import numpy as np
import pytest

from tests.games.assassincon.position import SMALL_BOARD
from tests.reference.assassincon import Board
from tests.support import ROOT, play, ready


class Rooms:
    """A board as arrays. A chase here ignores which cards have been spent."""

    def __init__(self, path):
        board = Board(path)
        names = list(board.covers)
        self.stars = [names.index(room) for room in board.stars]
        self.moves = np.array(
            [[names.index(board.arrows.get((room, letter), room)) for letter in "ABC"] for room in names]
        )
        self.reaches = np.array([[there in [here, *board.covers[here]] for there in names] for here in names])

    def after_moving(self, values):
        """By (Pursuer's room, Target's room, Pursuer's letter, Target's letter)."""
        return values[self.moves[:, None, :, None], self.moves[None, :, None, :]]

    def between_stars(self, values):
        """A row for each star that a Pursuer starts on, and in it each other star."""
        return np.array([values[pair] for pair in permutations(self.stars, 2)]).reshape(6, 5)

    def first_turns_in_reach(self):
        """The share of starts and cards that put a Target within reach after one move."""
        return self.between_stars(self.after_moving(self.reaches).mean(axis=(2, 3))).mean()

    def caught_within(self, turns):
        """The chance that the best chase reaches a Target who wanders, by (Pursuer's room, Target's room)."""
        caught = np.zeros(self.reaches.shape)
        for _ in range(turns):
            caught = self.after_moving(np.maximum(self.reaches, caught)).mean(axis=3).max(axis=2)
        return caught


@pytest.fixture(params=["board", "second-board"])
def path(request):
    return ROOT / "configs" / "assassincon" / f"{request.param}.csv"


@pytest.fixture
def variants(path):
    return [] if path.stem == "board" else [path.stem]


def breakdown(played, title):
    return dict(played.table("breakdowns").filter(breakdown=title).select("row", "per_game").rows())


def test_it_fits_what_is_known_of_the_printed_board(path, variants):
    board = Board(path)
    special = {room: covered for room, covered in board.covers.items() if covered != [""]}
    assert len(board.stars) == 6
    assert {room: len(covered) for room, covered in special.items()} == dict.fromkeys(
        ["Electrical Room", "Sniper Booth", "Security Office"], 3
    )
    assert sorted(room.split()[-1] for room in special["Electrical Room"]) == ["Escalator", "Escalator", "Office"]
    assert ready("assassincon", 5, variants=variants)[1].components.warnings == []


def test_it_is_labelled_a_stand_in(variants):
    loaded, _ = ready("assassincon", 5, variants=variants)
    assert loaded.source.sheets["board"].stand_in


def test_nobody_can_be_eliminated_on_the_first_turn(path):
    assert Rooms(path).first_turns_in_reach() == 0


def test_stars_that_are_side_by_side_would_allow_first_turn_eliminations():
    assert Rooms(SMALL_BOARD.with_suffix(".csv")).first_turns_in_reach() > 0.1


def test_every_room_has_two_ways_out_and_leads_to_every_other_within_eight_turns(path):
    moves = Rooms(path).moves
    for room, exits in enumerate(moves):
        assert len(set(exits) - {room}) >= 2
        reached = {room}
        for _ in range(8):
            reached |= set(moves[list(reached)].flat)
        assert len(reached) == len(moves)


def test_a_chase_from_any_star_to_any_other_usually_ends_within_eight_turns(path):
    rooms = Rooms(path)
    assert rooms.between_stars(rooms.caught_within(8)).min() > 0.8


@pytest.mark.parametrize("turns", [2, 3, 5, 8])
def test_no_star_is_much_better_to_hunt_from_or_to_hide_in(path, turns):
    rooms = Rooms(path)
    caught = rooms.caught_within(turns)
    assert np.ptp(rooms.between_stars(caught).mean(axis=1)) < 0.05
    assert np.ptp(rooms.between_stars(caught.T).mean(axis=1)) < 0.05


def test_bots_score_alike_from_every_star(variants):
    played = play("assassincon", players=5, games=8000, variants=variants)
    points = breakdown(played, "Points, by the room in which the round was started")
    starts = breakdown(played, "Rounds started in each room")
    a_round = [points[room] / starts[room] for room in starts]
    allowed = 1.1 if variants else 1.06  # the second board is irregular, and its stars differ by about 6 in 100
    assert max(a_round) < allowed * min(a_round)


def test_with_no_guards_most_rounds_are_fought_out_before_the_cards_are_spent(variants):
    played = play("assassincon", players=5, games=300, variants=variants, edits={"rules.guards": False})
    endings = breakdown(played, "How rounds end")
    assert endings["Too few assassins left"] > sum(endings.values()) / 2


def test_rooms_are_drawn_apart_and_arrows_join_neighbours(variants):
    board = ready("assassincon", 5, variants=variants)[1].components.board
    places = [(space.x, space.y) for space in board.spaces]
    assert min(math.dist(*pair) for pair in combinations(places, 2)) > 0.9
    assert max(math.dist(places[link.start], places[link.end]) for link in board.links) < 1.5
