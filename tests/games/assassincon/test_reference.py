"""The compiled engine against a plain-Python model that shares none of its code."""

import random
import tomllib
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from simulator import kit
from simulator.engine.open_games import OpenGames
from simulator.engine.referee import Brief, begin
from simulator.games.assassincon import GAME
from simulator.games.assassincon.records import Counter as Counted
from simulator.games.assassincon.records import Move
from tests.reference import assassincon as model
from tests.support import ROOT, ready

SHIPPED = ROOT / "configs" / "assassincon"
SHIPPED_RULES = tomllib.loads((SHIPPED / "game.toml").read_text(encoding="utf-8"))["rules"]
KINDS = [move.name.lower() for move in Move]
LOGGED = {
    Counted.TURNS: "turn",
    Counted.KILLS: "kill",
    Counted.DISTANT_KILLS: "distant kill",
    Counted.SLIPS: "slip",
    Counted.RIGHT_CALLS: "right call",
    Counted.BLUFFED_CALLS: "bluffed call",
}


class SameChance:
    """Gives the model the shuffles and dice that the engine has for a deal. Plain objects are quicker than records."""

    def __init__(self, table, deal):
        world = kit.World()
        begin(world, kit.records.view(Brief, table.input.brief), deal)
        self.deck, self.dice = (SimpleNamespace(key=rng.key, drawn=rng.drawn) for rng in (world.deck, world.dice))
        self.swap = world.swap

    def shuffled(self, things):
        order, slots = (SimpleNamespace(cards=list(range(len(things))), size=len(things)) for _ in range(2))
        if self.deck.drawn == 0:
            kit.shuffle_new_deck(order, slots, self)
        else:
            kit.shuffle(order, self.deck)
        return [things[at] for at in order.cards]

    def one_of(self, things):
        return things[kit.below(self.dice, len(things))]

    def happens(self, probability):
        return kit.happens(self.dice, probability)


def in_words(kind, target):
    return KINDS[kind], "ABC"[target] if kind == Move.PLAY else None if target == kit.NONE else target


def pick(moves, rng, calling):
    """Uniform play calls Guards at once, so with `calling` below 1 a call is considered only that often."""
    if rng.random() >= calling:
        moves = [move for move in moves if move[0] != "call"]
    return ("strike", None) if calling < 1 and ("strike", None) in moves and rng.random() < 0.7 else rng.choice(moves)


def check_position(state, game, seat, rooms):
    table = state["table"]
    seen = state["seats"][seat]["seen"].tolist()
    pawns = table["trail"][game.turn]["pawns"]
    places = table["places"][: len(game.players)]
    on_board = enumerate(zip(pawns["on_board"].tolist(), pawns["room"].tolist(), strict=True))
    assert {colour: rooms[room] for colour, (there, room) in on_board if there} == game.pawns
    assert {other: colour for other, colour in enumerate(seen) if colour != kit.NONE} == game.players[seat].seen
    assert places["banked"].tolist() == [player.gold for player in game.players]
    assert places["round_points"].tolist() == [player.black for player in game.players]


def play_both(players, games, calling, seed, settings=None, board="board"):
    """Play the same moves in both, checking every decision and result. Returns how often each thing came up."""
    edits = {f"rules.{key}": value for key, value in (settings or {}).items()}
    settings = SHIPPED_RULES | (settings or {})
    loaded, table = ready("assassincon", players, variants=[] if board == "board" else [board], edits=edits, seed=seed)
    rooms = [card.name for card in table.components.cards]
    rng = random.Random(seed)
    log = Counter()
    engine = OpenGames.stepped(loaded.rules, table.input, 0, games)
    board = model.Board(SHIPPED / f"{board}.csv")
    models = [model.Game(board, players, SameChance(table, deal), settings) for deal in range(games)]
    turns = [game.play() for game in models]
    made = [None] * games
    records = [(kit.raw(engine.paused(at)), kit.raw(engine.state(at))) for at in range(games)]
    while len(playing := engine.playing):
        choices = np.zeros(games, int)
        for at in playing.tolist():
            (paused, state), (seat, moves) = records[at], turns[at].send(made[at])
            actions = paused["moves"]["actions"][: paused["moves"]["size"]].tolist()
            listed = [in_words(kind, target) for kind, _, target in actions]
            assert (paused["seat"], listed) == (seat, moves)
            check_position(state, models[at], seat, rooms)
            made[at] = pick(moves, rng, calling)
            choices[at] = listed.index(made[at])
        engine.advance(choices)
    for at, game in enumerate(models):
        assert next_or_over(turns[at], made[at]) is None
        check_result(engine.paused(at), game)
        log += game.log + Counter(unfinished=not game.winners)
    return log


def next_or_over(turns, move):
    try:
        return turns.send(move)
    except StopIteration:
        return None


def check_result(paused, game):
    result = paused.result
    counters = paused.world.counters
    assert list(result.scores)[: len(game.players)] == [player.gold for player in game.players]
    assert [seat for seat, rank in enumerate(result.ranks) if rank == 1] == game.winners
    assert (result.length, result.unfinished) == (game.round, not game.winners)
    assert [counters[counter] for counter in LOGGED] == [game.log[name] for name in LOGGED.values()]
    assert counters[Counted.OVERTIME] == (game.log["overtime"] > 0)


@pytest.mark.parametrize("players", [4, 5, 6])
@pytest.mark.parametrize("lead_picks", [False, True])
def test_uniformly_random_play_agrees(players, lead_picks):
    log = play_both(players, 600, calling=1, seed=players, settings={"lead_picks_call": lead_picks})
    assert min(log["right call"], log["wrong call"], log["overtime"]) > 100


def test_play_that_reaches_every_elimination_rule_agrees():
    log = sum((play_both(players, 500, 0.03, players, {"slip_rate": 0.01}) for players in (4, 5, 6)), Counter())
    rules = ["distant kill", "dying strike", "Target passed twice", "slip", "kill of a player who slipped"]
    rules += ["bluffed call", "right call on round points", "hands run out", "overtime"]
    rules += ["round ends with 2 left", "round ends with 1 left"]
    assert [rule for rule in rules if not log[rule]] == []


def random_settings(rng):
    switches = {name: value != (rng.random() < 0.3) for name, value in model.DEFAULTS.items() if type(value) is bool}
    points = {name: rng.randint(0, 3) for name in model.DEFAULTS if name.endswith("_points")}
    hand = {"a_cards": rng.randint(1, 4), "b_cards": rng.randint(0, 4), "c_cards": rng.randint(0, 4)}
    ending = {"winning_score": rng.randint(1, 6), "win_by": rng.randint(0, 2), "max_rounds": rng.randint(2, 8)}
    return switches | points | hand | ending | {"last_standing": rng.randint(1, 3), "slip_rate": rng.choice([0, 0.1])}


@pytest.mark.parametrize("seed", range(40))
def test_random_settings_agree_on_both_boards(seed):
    rng = random.Random(seed)
    log = play_both(rng.randint(4, 6), 15, 0.1, seed, random_settings(rng), rng.choice(["board", "second-board"]))
    assert log["turn"] >= 15


def test_the_model_has_every_setting_and_the_same_defaults():
    assert GAME.settings().model_dump(exclude={"max_moves"}) == model.DEFAULTS
