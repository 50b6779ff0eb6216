"""Playing `assemble-text` and the Python Assemble! side by side, with the same choices."""

import random

import numpy as np

from simulator.engine.open_games import OpenGames
from simulator.games.assemble.records import Move
from tests.support import ready

MOVES = {
    Move.OFFER: "offer", Move.RECRUIT: "recruit", Move.UNO: "take el número uno", Move.DISCARD: "discard",
    Move.SALVAGE: "take", Move.PASS: "stop",
}  # fmt: skip


def legal_moves(opened, at, verbs, names):
    moves = opened.games["moves"][at]
    return [
        (verbs[kind], names[card] if card >= 0 else "") for kind, card, _ in moves["actions"][: moves["size"]].tolist()
    ]


def play_both(players, first, games):
    """Returns how many decisions were compared."""
    sides = []
    for game in ("assemble", "assemble-text"):
        loaded, lineup = ready(game, players, strategies=["random"])
        verbs = MOVES if game == "assemble" else dict(loaded.game.actions)
        sides.append((OpenGames.stepped(loaded.rules, lineup.input, first, games), verbs, lineup.names))
    python, text = (opened for opened, _, _ in sides)
    chance = random.Random(first)
    compared = 0
    while len(python.playing):
        assert python.games["seat"].tolist() == text.games["seat"].tolist()
        answers = np.zeros((2, games), int)
        for at in python.playing:
            theirs, ours = (legal_moves(opened, at, verbs, names) for opened, verbs, names in sides)
            assert sorted(theirs) == sorted(ours), f"game {first + at + 1}"
            move = chance.choice(theirs)
            answers[:, at] = theirs.index(move), ours.index(move)
            compared += 1
        python.advance(answers[0])
        text.advance(answers[1])
    assert len(text.playing) == 0
    for field in ("scores", "ranks"):
        assert python.games["result"][field].tolist() == text.games["result"][field].tolist()
    return compared
