"""`tournament`: each strategy alone among each other, on the same deals, and a ladder of rising skill."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from analyses.advantage import frame, verdict_columns
from analyses.requests import Request, Running, set_up
from analyses.results import CountResults, Results
from analyses.setups import Arms, Setup
from analyses.simulation import simulate
from analyses.statistics import MATTERS, Z_95, Ratios
from analyses.versions import target_arms
from simulator.errors import InputError
from simulator.folders import named_documents
from simulator.manifest import ArmEntry, Strategy
from simulator.run_folder import RunFolder
from simulator.seating import whole_deals
from strategies.search import MAX_SIMULATIONS

_FEWEST_GAMES = 60
_MOST_STRATEGIES = 24
_ELO = 400 / math.log(10)


def games_at_cost(games: int, strategies: Sequence[Strategy], players: int) -> int:
    """Fewer games for dearer bots. Each simulation in a search's budget adds about five games' work to a game.

    The error of an average is least for its cost when games go by the root of the cost, and a cap keeps the dearest
    bots to twenty times a cheap one's time. Costs are reckoned and not timed, so that runs repeat.
    """
    seated = [*strategies, *[strategies[-1]] * (players - len(strategies))]
    cost = 1 + sum(bot.search.simulations * 5 for bot in seated if bot.search)
    return max(round(games * min(cost**-0.5, 20 / cost)), min(games, _FEWEST_GAMES))


def tournament(request: Request, running: Running, ladder: Sequence[int]) -> RunFolder:
    """The run's own games are the ladder's first rung, a heuristic bot among random ones."""
    for budget in (budget for budget in ladder if not 1 <= budget <= MAX_SIMULATIONS):
        raise InputError(f"--ladder {budget}: a budget is from 1 to {MAX_SIMULATIONS:,} simulations, as in 30,200.")
    command = request.command("tournament", "--ladder", ",".join(map(str, ladder)) or "none")
    root = set_up(replace(request, strategies=["heuristic", "random"], fixed_seats=False), command)
    reader, own = root.study.reader(), named_documents(root.study.source, "strategies")
    names = request.strategies or list(dict.fromkeys(["random", "heuristic", *(n for n in own if n != "search")]))
    entrants = list({bot.name: bot for bot in reader.lineup(names)}.values())
    if not 2 <= len(entrants) <= _MOST_STRATEGIES:
        raise InputError(
            f"--strategy: a tournament takes 2 to {_MOST_STRATEGIES} strategies. Name none for the game's own."
        )
    arms = Arms()
    for players in root.tables:
        pairs = itertools.combinations(entrants, 2) if players == 2 else itertools.permutations(entrants, 2)
        arms += [_match(root, players, pair, "match") for pair in pairs]
        rungs = [reader.read(f"search:{budget}") for budget in sorted(set(ladder))]
        arms += [_match(root, players, (rung, root.terms.seated[0]), "field") for rung in rungs]
    with running.pool() as pool:
        details = {"entrants": [bot.model_dump(include={"name", "description"}) for bot in entrants]}
        return simulate(root, arms + target_arms(root), running, pool, kind="tournament", details=details)


def _match(root: Setup, players: int, pair: Sequence[Strategy], role: str) -> tuple[ArmEntry, Setup]:
    deal, games = players * root.study.game.legs, games_at_cost(root.terms.games, pair, players)
    entry = ArmEntry.model_validate({"name": f"{pair[0].name} among {pair[1].name}", "role": role})
    return entry, root.varied(players=[players], seated=pair, games=whole_deals(games, deal))


def lone_table(count: CountResults, matches: Sequence[CountResults], both_ways: bool = False) -> pl.DataFrame:
    """The win share of each match's first strategy, alone among its second."""
    sides = [(match, side) for match in matches for side in range(1 + both_ways)]
    columns = [match.sums.win_shares("strategy", 2) for match, _ in sides]
    shares = Ratios(
        *(
            np.array([getattr(c, key)[side] for c, (_, side) in zip(columns, sides, strict=True)])
            for key in Ratios.__match_args__
        )
    )
    judged = count.judge(shares, 1 / count.players, len(matches))
    return frame(
        strategy=pl.Series([match.manifest.strategies[side].name for match, side in sides], dtype=pl.String),
        among=pl.Series([match.manifest.strategies[1 - side].name for match, side in sides], dtype=pl.String),
        win_share=judged.share,
        low=judged.low,
        high=judged.high,
        fair=judged.fair,
        verdict=verdict_columns(judged)["verdict"],
        games=pl.Series([match.games for match, _ in sides], dtype=pl.Int64),
    )


def tournament_tables(results: Results, count: CountResults) -> dict[str, pl.DataFrame]:
    matches, rungs = ([arm for _, arm in results.arms_at(role, count.players)] for role in ("match", "field"))
    grid = lone_table(count, matches, both_ways=count.players == 2)
    return {"matches": grid, "ratings": _ratings(grid, count.players), "ladder": lone_table(count, [count, *rungs])}


def _ratings(grid: pl.DataFrame, players: int) -> pl.DataFrame:
    """Elo-style ratings, averaging 0, by least squares on the log-odds of a lone bot against one of its rivals.

    Matches share deals, so their errors may add. The interval is the one that holds however they do.
    """
    grid = grid.drop_nulls("win_share")
    names = list(dict.fromkeys([*grid["strategy"], *grid["among"]]))
    sure = 0.5 / grid["games"].to_numpy()  # a clean sweep counts as half a game short of one

    def log_odds(column: str) -> np.ndarray:
        share = np.clip(grid[column].to_numpy(), sure, 1 - sure)
        return np.asarray(np.log(share * (players - 1) / (1 - share)))

    design = np.array([[(name == a) - (name == b) for name in names] for a, b in grid["strategy", "among"].rows()])
    solve = np.linalg.pinv(design.reshape(len(grid), len(names))) * _ELO
    rating, error = solve @ log_odds("win_share"), np.abs(solve) @ (log_odds("high") - log_odds("low")) / (2 * Z_95)
    table = frame(
        strategy=pl.Series(names, dtype=pl.String), rating=rating, low=rating - Z_95 * error, high=rating + Z_95 * error
    )
    return table.sort("rating", descending=True, maintain_order=True)


def wins_clearly(grid: pl.DataFrame) -> set[tuple[str, str]]:
    """Pairs where the first wins clearly more than its share among the second, and not the other way round too."""
    ahead = set(grid.filter(pl.col("win_share") > pl.col("fair"), verdict=MATTERS)["strategy", "among"].rows())
    return {(winner, loser) for winner, loser in ahead if (loser, winner) not in ahead}


def cycle(beats: set[tuple[str, str]]) -> list[str]:
    """A shortest ring of strategies in which each beats the next."""
    paths = [[winner] for winner in sorted({winner for winner, _ in beats})]
    reached = {(path[0], path[0]) for path in paths}
    for path in paths:
        for loser in sorted(loser for winner, loser in beats if winner == path[-1]):
            if loser == path[0]:
                return path
            if (path[0], loser) not in reached:
                reached.add((path[0], loser))
                paths.append([*path, loser])
    return []
