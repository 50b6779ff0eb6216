"""Evenhand beside its peers, on one core, with random play: python -m benchmarks.peers [python] [text] [search]

It needs the `peers` extra, and times RLC too if the `rlc` of `rl_language_core` is on the PATH. Compiling is left out
for all.
"""

import argparse
import ctypes
import shutil
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.timing import command_seconds, machine, rate, use_one_core
from tests.support import set_up_for


class TextGame(NamedTuple):
    """`name` is OpenSpiel's for the same rules, as `tests/language/test_open_spiel.py` checks move by move."""

    players: int
    name: str
    target: float  # as a multiple of OpenSpiel
    size: int  # of a batch


GAMES = {"tic-tac-toe": ("tic_tac_toe", 4), "kuhn-poker": ("kuhn_poker", 2.5), "pig": ("pig", 4)}  # name there, target
TEXT_GAMES = {
    "hearts": TextGame(4, "hearts(pass_cards=false)", 2.5, 5_000),
    "goofspiel": TextGame(2, "goofspiel", 1, 5_000),
    "liars-dice": TextGame(2, "liars_dice", 1, 40_000),
}
PGX_BATCHES = (256, 1024, 4096, 16_384, 65_536)
BUDGET = 1000


def evenhand(game, size=100_000, players=2, is_emitted=False):
    arm = set_up_for(game, players, strategies=["random"]).playable(players)
    given = replace(arm.input, is_emitted=is_emitted)
    return lambda n: arm.factory.kernel().play(given, n * size, size).rows.shape[1]


def open_spiel(name, size=20_000):
    """A search of one simulation only evaluates its root, by playing whole games inside C++ and adding them up.

    It cannot start at a chance move, so a game's deal is left out of its time. It needs players to take turns.
    """
    import pyspiel

    game = pyspiel.load_game_as_turn_based(name)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(size, 1), 2, 1, 1000, False, 1, False)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    return lambda n: bot.mcts_search(state).explore_count * size


def open_spiel_with_the_deal(name, size=500):
    """Chance and random bots, all inside C++, with one call from Python for each game."""
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    return lambda n: len([pyspiel.evaluate_bots(game.new_initial_state(), bots, n * size + i) for i in range(size)])


def rlc_hearts(folder, size=5_000):
    """The loop over games is compiled too. It keeps only the sum of all points."""
    library = Path(folder, "hearts.so")
    subprocess.run(["rlc", Path(__file__).with_name("hearts.rl"), "--shared", "-O2", "-o", library], check=True)
    play_at_random = ctypes.CDLL(str(library)).rl_play_at_random__int64_t_int64_t_r_int64_t

    def play(n):
        points = ctypes.c_int64()
        play_at_random(*map(ctypes.byref, (points, ctypes.c_int64(size), ctypes.c_int64(n + 1))))
        assert 26 * size < points.value < 28 * size  # about one game in a hundred has a moon, and so 78
        return size

    return play


def pgx(name, size):
    import jax
    import jax.numpy as jnp
    import pgx

    env = pgx.make(name)

    def move(carried):
        state, key, rewards = carried
        key, draw = jax.random.split(key)
        so_far = jnp.cumsum(state.legal_action_mask, axis=1)
        action = (so_far <= jax.random.uniform(draw, (size, 1)) * so_far[:, -1:]).sum(axis=1)
        state = jax.vmap(env.step)(state, action)
        return state, key, rewards + state.rewards

    @jax.jit
    def play(key):
        key, deal = jax.random.split(key)
        start = jax.vmap(env.init)(jax.random.split(deal, size))
        return jax.lax.while_loop(lambda carried: ~carried[0].terminated.all(), move, (start, key, start.rewards))[2]

    return lambda n: len(play(jax.random.PRNGKey(n)).block_until_ready())


def searches(game, name):
    """Each plays whole games against itself with random rollouts, and counts its simulations."""
    import numpy as np
    import pyspiel

    arm, theirs = set_up_for(game, strategies=[f"search:{BUDGET}:random"]).playable(2), pyspiel.load_game(name)
    bot = pyspiel.MCTSBot(theirs, pyspiel.RandomRolloutEvaluator(1, 1), 2, BUDGET, 1000, False, 1, False)
    rng = np.random.default_rng(1)

    def play_theirs(n):
        state, searched = theirs.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node() or len(state.legal_actions()) == 1:
                state.apply_action(rng.choice(state.legal_actions()))
            else:
                state.apply_action(bot.step(state))
                searched += 1
        return searched * BUDGET

    size = 20 if game == "tic-tac-toe" else 1
    return lambda n: int(arm.factory.kernel().play(arm.input, n * size, size).bots["mind"]["simulations"]), play_theirs


def command_rate(game, games):
    words = ["run", game, "--strategy", "random", "--games", games, "--workers", 1]
    with tempfile.TemporaryDirectory() as folder:
        return games / command_seconds(words, folder)


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def python_games(options):
    print("\n| Game | OpenSpiel | Pgx | Evenhand | Times the fastest peer | Target | Whole command | Times |")
    for game, (name, target) in GAMES.items():
        players = {"OpenSpiel": open_spiel(name), "Evenhand": evenhand(game)}
        if game != "pig":
            players["Pgx"] = max((pgx(name, size) for size in PGX_BATCHES), key=lambda play: rate(play, 0.4))
        seen = defaultdict(list)
        for _ in range(options.repeats):
            for who, play in players.items():
                seen[who].append(rate(play))
            seen["command"].append(command_rate(game, int(seen["Evenhand"][0] * options.seconds)))
        found = {who: median(rates) for who, rates in seen.items()}
        best = max(found["OpenSpiel"], found.get("Pgx", 0))
        shown = {who: f"{each:,.0f}" for who, each in found.items()}
        peers = (shown["OpenSpiel"], shown.get("Pgx", "none"))
        ours = (shown["Evenhand"], f"{found['Evenhand'] / best:.1f}", str(target))
        print_row(game, *peers, *ours, shown["command"], f"{found['command'] / best:.1f}")


def text_games(options):
    """Each multiple is of the quicker of OpenSpiel's two ways in the same round, with its least and most."""
    print(
        "\n| Text game | OpenSpiel's rollouts | Its whole games | RLC | Interpreter | Times OpenSpiel "
        "| Emitted | Times OpenSpiel | Target |"
    )
    for game, (seats, name, target, size) in TEXT_GAMES.items():
        players = {
            "rollouts": open_spiel(name, size // 2),
            "emitted": evenhand(game, size, seats, is_emitted=True),
            "interpreter": evenhand(game, size, seats),
            "whole games": open_spiel_with_the_deal(name),
        }
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            if game == "hearts" and shutil.which("rlc"):
                players["RLC"] = rlc_hearts(folder)
            rounds = [{who: rate(play, 0.3) for who, play in players.items()} for _ in range(3 * options.repeats)]
        shown = {who: f"{median(found[who] for found in rounds):,.0f}" for who in players}
        cells = [game, shown["rollouts"], shown["whole games"], shown.get("RLC", "none")]
        for ours in ("interpreter", "emitted"):
            times = [found[ours] / max(found["rollouts"], found["whole games"]) for found in rounds]
            cells += [shown[ours], f"{median(times):.2f} ({min(times):.2f} to {max(times):.2f})"]
        print_row(*cells, str(target))


def search(options):
    print("\n| Search, in simulations a second | OpenSpiel's MCTSBot | Evenhand | Times (target: 3) |")
    for game in ("tic-tac-toe", "pig"):
        plays = searches(game, GAMES[game][0])
        ours, theirs = map(median, zip(*([rate(play) for play in plays] for _ in range(options.repeats)), strict=True))
        print_row(game, f"{theirs:,.0f}", f"{ours:,.0f}", f"{ours / theirs:.1f}")


def main():
    parts = {"python": python_games, "text": text_games, "search": search}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=12, help="of play in each timing of the whole command")
    options = parser.parse_args()
    use_one_core()
    print(f"{machine()}; medians, in games a second")
    for name in options.parts:
        parts[name](options)


if __name__ == "__main__":
    main()
