"""What a seat can and cannot know, and what must hold in every state."""

import random

import pytest

from simulator import kit
from simulator.games.assassins_and_assets import GAME
from simulator.games.assassins_and_assets.records import State
from simulator.kit import NONE
from tests.games.assassins_and_assets.decks import own_game, random_deck, random_settings
from tests.games.assassins_and_assets.lockstep import pick
from tests.games.assassins_and_assets.position import TWO, Dealt, Position


def seen_by(seat, *games):
    """How many different things these games show a seat that is to move."""
    assert all(game.seat == seat for game in games)
    return len({(game.view(seat), tuple(game.legal())) for game in games})


def test_no_view_shows_a_rivals_hand():
    games = [Position(["Watch"], others=[[card]]) for card in ("Poison", "Van")]
    assert seen_by(0, *games) == 1
    assert seen_by(1, *(game.end_turns() for game in games)) == 2


def test_no_view_shows_what_a_rival_draws():
    assert seen_by(1, *(Position(deck=[card]).end_turns() for card in ("Poison", "Van"))) == 1


def test_no_view_shows_a_concealed_asset_even_as_it_is_moved():
    games = [Position(["Van"], [[name], TWO], [["Watch"]]).lay(0, "Safehouse") for name in ("Plain", "Tough")]
    assert seen_by(1, *(game.play("shelter", "Van", (0, 0)).end_turns() for game in games)) == 1
    assert seen_by(1, *(game.play("surveil", "Watch", (0, 0)) for game in games)) == 2


def test_no_view_shows_a_benched_fatality_that_is_never_turned_over():
    games = [Position(["Watch", "Poison", "Rifle"], others=[["Foil"]]).watch(ambush=c) for c in ("Poison", "Rifle")]
    assert seen_by(1, *games) == 1
    assert seen_by(1, *(game.play("counter", "Foil").end_turns() for game in games)) == 1


def test_passing_up_a_counterstrike_looks_like_having_none():
    passed, had_none = (Position(["Watch"], others=[[card]]).watch() for card in ("Foil", "Van"))
    assert seen_by(0, passed.play("pass"), had_none) == 1


@pytest.mark.parametrize("seed", range(6))
def test_real_and_imagined_games_are_sound_and_fit_what_the_seat_knows(seed):
    rng = random.Random(seed)
    options = random_settings(rng) | {"folder": own_game(*random_deck(rng))} if seed else {"assets_each": 2}
    game = Dealt(rng.randint(2, 4), **options | {"max_turns": 12})
    differed = 0
    while (seat := game.seat) != NONE:
        state = State()
        GAME.imagine(game.table, game.game.seats[seat], game.content, seat, kit.Rng(key=rng.getrandbits(60)), state)
        assert (kit.raw(state.table).tobytes(), kit.raw(state.seats[seat]).tobytes()) == game.view(seat)
        assert list(GAME.invariants(state, game.setting.components)) == []
        differed += kit.raw(state) != kit.raw(game.game)
        legal = game.legal()
        choice = pick(legal, rng)
        GAME.apply(state, game.content, kit.World(players=len(game.seats)), seat, game.moves().actions[choice])
        game.play(*legal[choice])
        assert [
            *GAME.invariants(state, game.setting.components),
            *GAME.invariants(game.game, game.setting.components),
        ] == []
    assert differed > 5


@pytest.mark.parametrize(
    ("record", "field", "complaint"),
    [
        (lambda game: game.game.hidden.asset_deck, "size", "There are 2 of"),
        (lambda game: game.table, "deck_size", "not as thick as it looks"),
        (lambda game: game.table.places[1], "hand_size", "Seat 2: the hand is not the size that it looks"),
        (lambda game: game.table.places[1].shown, "size", "was shown is not in the hand"),
        (lambda game: game.table.places[1], "alive", "the count of Assets is wrong"),
        (lambda game: game.asset(1), "card", "not the card that was seen"),
        (lambda game: game.asset(1), "housed", "do not pair up"),
        (lambda game: game.asset(1), "layers", "in the row has protection"),
        (lambda game: game.table.places[1], "out", "still has cards"),
    ],
)
def test_the_invariants_notice_a_broken_state(record, field, complaint):
    game = Dealt()
    setattr(record(game), field, getattr(record(game), field) + 1)
    assert complaint in " ".join(GAME.invariants(game.game, game.setting.components))
