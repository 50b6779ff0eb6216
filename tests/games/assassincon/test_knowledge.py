"""What a seat can and cannot know, and what must hold in every state."""

import random
from collections import Counter

import pytest

from simulator import kit
from simulator.games.assassincon import GAME
from simulator.games.assassincon.records import Move, Phase, State
from simulator.kit import NONE
from strategies.features.assassincon import FEATURES
from strategies.weighing import Scales
from tests.games.assassincon.position import Position
from tests.games.assassincon.test_reference import random_settings


def swap_colours(game, first, second):
    """At the start of a round, make the holders of two colours change places."""
    swapped = {first: second, second: first}
    for holder in [*(game.game.seats[seat] for seat in game.seats), *game.dummies]:
        holder.colour = swapped.get(holder.colour, holder.colour)
    for seat in game.seats:
        seen = kit.raw(game.game.seats[seat].seen)
        seen[:] = [swapped.get(colour, colour) for colour in seen.tolist()]


def weights_of_moves(game, rng):
    """What a bot that cares for every feature makes of each move. Its choice follows from these and its own dice."""
    scales = Scales()
    moves = game.moves()
    notes = game.setting.bots.notes
    kit.raw(scales.weights)[:] = range(1, len(scales.weights) + 1)
    kit.raw(notes.running)["pairs"] = rng.randrange(99)  # bots share this working space, so it must carry nothing over
    FEATURES.assess(game.table, game.game.seats[game.seat], game.content, notes, game.seat, moves, scales)
    return kit.raw(scales.totals)[: moves.size].tolist()


def play_twins(twins, watcher, rng):
    """One round in which each pawn moves alike in both games, until the watcher is shown one of the swapped colours."""
    first, second = twins
    swapped = rng.sample(sorted(set(range(6)) - set(first.game.seats[watcher].seen)), 2)
    swap_colours(second, *swapped)
    cards = [rng.sample(list(kit.each(first.content.deck)), 12) for _ in range(6)]
    for dummy in first.dummies + second.dummies:
        kit.raw(dummy.deck.cards)[:12] = cards[dummy.colour][::-1]
    while first.table.round == second.table.round == 1 and not set(swapped) & set(first.game.seats[watcher].seen):
        if first.seat == second.seat == watcher and first.table.phase == second.table.phase:
            yield
        order = [(game.table.turn, game.table.phase == Phase.PLANNING, game.seat) for game in twins]
        if order[0] != order[1]:  # someone can strike in one game alone, and holds back
            twins[order.index(min(order))].play(Move.HOLD)
        elif first.table.phase == Phase.ELIMINATION:
            for game in twins:
                game.play(Move.STRIKE)
        else:
            for game in twins:
                game.play(Move.PLAY, cards[game.colour(game.seat)][game.table.turn])


@pytest.mark.parametrize("players", [4, 5, 6])
def test_no_view_legal_move_or_choice_depends_on_an_unseen_colour(players):
    rng = random.Random(players)
    twins = (Position(players), Position(players))
    met = Counter()
    for deal in range(10):
        first, second = (game.deal(deal) for game in twins)
        watcher = rng.randrange(players)
        for _ in play_twins(twins, watcher, rng):
            assert first.view(watcher) == second.view(watcher)
            assert first.legal() == second.legal()
            assert weights_of_moves(first, rng) == weights_of_moves(second, rng)
            assert kit.raw(first.game) != kit.raw(second.game)
            met.update(striking=first.table.phase == Phase.ELIMINATION, out=watcher in first.out())
            met.update(after_a_kill=bool(first.out()))
    assert min(met.values()) > 0


def imagined(game, rng):
    state = State()
    mine = game.game.seats[game.seat]
    GAME.imagine(game.table, mine, game.content, game.seat, kit.Rng(key=rng.getrandbits(60)), state)
    return state


@pytest.mark.parametrize("seed", range(12))
def test_real_and_imagined_games_are_sound_and_fit_what_the_seat_knows(seed):
    rng = random.Random(seed)
    game = Position(4 + seed % 3, deal=seed, **(random_settings(rng) if seed > 2 else {}) | {"max_rounds": 2})
    while game.seat != NONE:
        state = imagined(game, rng)
        seat = game.seat
        assert (kit.raw(state.table).tobytes(), kit.raw(state.seats[seat]).tobytes()) == game.view(seat)
        assert GAME.to_move(state) == seat
        assert list(GAME.invariants(state, game.setting.components)) == []
        GAME.apply(state, game.content, kit.World(players=game.players), seat, game.moves().actions[0])
        assert list(GAME.invariants(state, game.setting.components)) == []
        game.play_calmly(rng)
        assert list(GAME.invariants(game.game, game.setting.components)) == []


def test_an_imagined_killer_is_one_of_the_pawns_that_could_have_done_it():
    game = Position(6)
    rng = random.Random(1)
    assert len({imagined(game, rng).seats[2].colour for _ in range(40)}) == 4
    game.kill(2)
    assert {imagined(game, rng).seats[2].colour for _ in range(40)} == {game.colour(1), game.colour(2)}


@pytest.mark.parametrize(
    ("record", "field", "complaint"),
    [
        (lambda game: game.dummies[0], "colour", "do not each have one of the pawns"),
        (lambda game: game.game.seats[1], "colour", "remembers a colour wrongly"),
        (lambda game: game.pawn(0), "room", "not where its last card leads"),
        (lambda game: game.content.deck, "size", "not spent exactly one of its cards"),
        (lambda game: game.dummies[0].deck, "size", "not the cards that it has yet to play"),
        (lambda game: game.table, "remaining", "are counted"),
        (lambda game: game.table.places[3], "target", "one ring"),
        (lambda game: game.table.places[1], "target", "not the active ones"),
        (lambda game: game.table.places[2], "round_points", "not those of its kills"),
        (lambda game: game.table.places[2], "banked", "not those that it has earned"),
    ],
)
def test_the_invariants_notice_a_broken_state(record, field, complaint):
    game = Position().kill(2).idle(1)
    assert list(GAME.invariants(game.game, game.setting.components)) == []
    value = getattr(record(game), field)
    setattr(record(game), field, value - 1 if value > 0 else value + 1)
    assert complaint in " ".join(GAME.invariants(game.game, game.setting.components))
