"""What a seat can see, what it imagines, and the checks that every state must pass."""

import random
from collections import Counter

import pytest

from simulator import kit
from simulator.games.gundam_assemble import GAME
from simulator.games.gundam_assemble.records import BLUE, RED
from simulator.kit import NONE, Rng, each, raw
from simulator.kit.hexes import hex_named
from tests.games.gundam.position import GUNDAM, SABER, Playing, melee, new_game, rule_edits


def view(playing, seat):
    return raw(playing.table).tobytes(), raw(playing.game.seats[seat]).tobytes()


def imagined(playing, seat, key=0):
    other = Playing(playing.components)
    GAME.imagine(playing.table, playing.game.seats[seat], playing.content, seat, Rng(key=key), other.game)
    return other


def faults(playing):
    return list(GAME.invariants(playing.game, playing.components))


def test_a_seats_view_is_the_same_whatever_the_rival_holds_and_the_upgrades_hide():
    views = set()
    for kind, card in enumerate(["Ghost Step", "Quick Block", "Interference"]):
        position = melee(GUNDAM, red_hand=[card], ground={"E8": "0 upgrade"})
        position.game.hidden.upgrades[hex_named("E8")] = kind
        before = view(position, BLUE), repr(position.actions())
        position.attack(SABER, "E4")
        assert (position.seat == RED) == bool(kind)
        views.add((before, view(position.decline(), BLUE), tuple(GAME.pieces(position.game, position.components))))
    assert len(views) == 1


def test_setup_shows_a_seat_nothing_of_the_shuffles():
    games = [new_game("mirror", "box-squads", seed=seed) for seed in range(40)]
    secrets = {}
    for playing in games:
        hidden = raw(playing.game.hidden.upgrades).tobytes(), raw(playing.game.seats[RED].hand).tobytes()
        secrets.setdefault(raw(playing.table).tobytes(), set()).add(hidden)
    assert len(secrets) <= 5 * 2  # the table shows only the squad and who starts
    assert sum(map(len, secrets.values())) == len(games)


@pytest.mark.parametrize("variants", [("gravedigger",), ("azure-fang", "box-squads"), ("scrapyard-stand-in", "mirror")])
def test_real_and_imagined_states_keep_the_invariants_through_a_game(variants):
    playing = new_game(*variants, seed=3, **rule_edits(phases=1))
    rng = random.Random(1)
    made = 0
    while playing.seat != NONE:
        seat = playing.seat
        made = made + 1
        assert not faults(playing)
        if made % 8 == 0:
            other = imagined(playing, seat, made)
            assert not faults(other)
            assert view(other, seat) == view(playing, seat)
        kinds = sorted({action.kind for action in playing.actions()})
        playing.apply(rng.choice(playing.actions(rng.choice(kinds))))
    assert made > 50


def test_imagined_hands_and_upgrades_are_drawn_evenly_from_what_is_unseen():
    playing = new_game("box-squads")
    cards = Counter()
    kinds = Counter()
    for key in range(150):
        other = imagined(playing, BLUE, key).game
        cards.update(each(other.seats[RED].hand))
        kinds[other.hidden.upgrades[playing.content.map.pickups.cards[0]]] += 1
    assert sorted(cards) == list(each(playing.game.seats[RED].cards))
    assert len(kinds) == 3
    assert all(30 <= times <= 70 for times in (*cards.values(), *kinds.values()))


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda game: kit.draw(game.hidden.decks[0]), "not its deck list"),
        (lambda game: setattr(game.table.sides[0], "score", 3), "sum of their sources"),
        (lambda game: setattr(game.table.pieces[20], "hex", game.table.pieces[21].hex), "shares its hex"),
        (lambda game: setattr(game.table.pieces[20], "damage", 1), "no HP"),
        (lambda game: setattr(game.table.pieces[0], "energy", -1), "less than none"),
        (lambda game: setattr(game.table, "round", 9), "missed an activation"),
        (lambda game: setattr(game.table.objectives[0], "carrier", 0), "neither on a hex"),
        (lambda game: setattr(game.table, "attacking", 1), "never finished"),
    ],
)
def test_the_invariants_notice_a_spoilt_state(spoil, fault):
    playing = new_game()
    spoil(playing.game)
    assert any(fault in found for found in faults(playing))
