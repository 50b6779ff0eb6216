"""Evenhand beside OpenSpiel and Pgx, on one core, with uniform random play: python -m benchmarks.peers

It needs the `peers` extra. Compiling is left out for all three, and each keeps every game's result.
"""

import argparse
import tempfile
from collections import defaultdict
from statistics import median

from benchmarks.timing import command_seconds, machine, rate, use_one_core
from tests.support import set_up_for

GAMES = {"tic-tac-toe": ("tic_tac_toe", 4), "kuhn-poker": ("kuhn_poker", 2.5), "pig": ("pig", 4)}  # name there, target
PGX_BATCHES = (256, 1024, 4096, 16_384, 65_536)
BUDGET = 1000


def evenhand(game, size=100_000):
    arm = set_up_for(game, strategies=["random"]).playable(2)
    return lambda n: arm.factory.kernel().play(arm.input, n * size, size).rows.shape[1]


def open_spiel(name, size=20_000):
    """A search of one simulation only evaluates its root, by playing whole games inside C++ and adding them up.

    It cannot start at a chance move, so Kuhn poker's deal is left out of its time.
    """
    import pyspiel

    game = pyspiel.load_game(name)
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(size, 1), 2, 1, 1000, False, 1, False)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    return lambda n: bot.mcts_search(state).explore_count * size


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=12, help="of play in each timing of the whole command")
    options = parser.parse_args()
    use_one_core()
    print(f"{machine()}; medians of {options.repeats}, in games a second\n")
    print("| Game | OpenSpiel | Pgx | Evenhand | Times the fastest peer | Target | Whole command | Times |")
    for game, (name, target) in GAMES.items():
        players = {"OpenSpiel": open_spiel(name), "Evenhand": evenhand(game)}
        if game != "pig":
            players["Pgx"] = max((pgx(name, size) for size in PGX_BATCHES), key=lambda play: rate(play, 0.4))
        seen = defaultdict(list)
        for _ in range(options.repeats):
            for who, play in players.items():
                seen[who].append(rate(play))
            games = int(seen["Evenhand"][0] * options.seconds)
            with tempfile.TemporaryDirectory() as folder:
                words = ["run", game, "--strategy", "random", "--games", games, "--workers", 1]
                seen["command"].append(games / command_seconds(words, folder))
        found = {who: median(rates) for who, rates in seen.items()}
        best, shown = max(found["OpenSpiel"], found.get("Pgx", 0)), {who: f"{r:,.0f}" for who, r in found.items()}
        cells = [
            game,
            shown["OpenSpiel"],
            shown.get("Pgx", "none"),
            shown["Evenhand"],
            f"{found['Evenhand'] / best:.1f}",
        ]
        print(
            "|", " | ".join([*cells, str(target), shown["command"], f"{found['command'] / best:.1f}"]), "|", flush=True
        )
    print("\n| Search, in simulations a second | OpenSpiel's MCTSBot | Evenhand | Times (target: 3) |")
    for game in ("tic-tac-toe", "pig"):
        plays = searches(game, GAMES[game][0])
        ours, theirs = map(median, zip(*([rate(play) for play in plays] for _ in range(options.repeats)), strict=True))
        print(f"| {game} | {theirs:,.0f} | {ours:,.0f} | {ours / theirs:.1f} |")


if __name__ == "__main__":
    main()
