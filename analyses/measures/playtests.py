"""A log of real games, set against the simulation."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import polars as pl

from analyses.measures.playtest_log import Playtest
from analyses.measures.results import CountResults, Results
from analyses.measures.statistics import Z_95, Ratios, share_interval, table_wide_z
from simulator.interface.rivalry import Rivalry

_FEWEST_FOR_A_MEAN = 5


def playtest_table(results: Results, games: list[Playtest]) -> pl.DataFrame:
    """`low` and `high` bound what the real games fit. There is a `conflict` if the simulation's own interval misses
    even a wider one, which allows for the number of comparisons."""
    rows = []
    for players in sorted({game.players for game in games}):
        rows += list(_measures([game for game in games if game.players == players], results.count(players)))
    z = table_wide_z(
        sum(row["simulated"] is not None and (row["players"], row["measure"]) != (2, "Seat 2") for row in rows)
    )
    for row in rows:
        interval = row.pop("interval")
        simulated = row.pop("simulated")
        row["low"], row["high"] = interval(Z_95)
        least, most = interval(z)
        row["simulated"] = simulated and simulated[0]
        row["conflict"] = simulated and (simulated[1] > most or simulated[2] < least)
    schema = {"players": pl.Int64, "measure": pl.String, "kind": pl.String, "games": pl.Int64}
    return pl.DataFrame(
        rows, schema | dict.fromkeys(("played", "low", "high", "simulated"), pl.Float64) | {"conflict": pl.Boolean}
    )


def _measures(games: list[Playtest], count: CountResults | None) -> Iterator[dict[str, Any]]:
    """A log names a winner for every game, so it cannot say how often players with no rivals win."""
    if count is None or count.rivalry.competitive:
        yield from _seats(games, count)
    yield from _means(games, count)


def _share(game: Playtest, seat: int, rivalry: Rivalry) -> float:
    """Naming one winner names their whole team."""
    teams = rivalry.team_by_seat
    winners = {teams[winner - 1] for winner in game.winners}
    return (teams[seat] in winners) / len(winners)


def _seats(games: list[Playtest], count: CountResults | None) -> Iterator[dict[str, Any]]:
    players = games[0].players
    rivalry = count.rivalry if count else Rivalry(players)
    seats = count.tables["seats"].drop_nulls("win_share")["win_share", "low", "high"].rows() if count else []
    for seat in range(players):
        won = np.array([[_share(game, seat, rivalry)] for game in games])
        n = np.array([float(len(games))])
        shares = Ratios(n, won.sum(axis=0), n, (won**2).sum(axis=0), won.sum(axis=0), n)
        row = {
            "players": players,
            "measure": f"Seat {seat + 1}",
            "kind": "share",
            "games": len(games),
            "played": won.mean(),
        }
        yield row | {
            "interval": lambda z, s=shares: np.ravel(share_interval(s, z)),
            "simulated": seats[seat] if seats else None,
        }


def _means(games: list[Playtest], count: CountResults | None) -> Iterator[dict[str, Any]]:
    from scipy import stats  # slow to import

    players = games[0].players
    means = dict(count.tables["spread"].drop_nulls("mean")["measure", "mean"].rows()) if count else {}
    noted = {
        ("score", "A player's score"): [float(np.mean(game.scores)) for game in games if len(game.scores) == players],
        ("length", "Length"): [game.length for game in games if game.length is not None],
        ("minutes", "Minutes"): [game.minutes for game in games if game.minutes is not None],
    }
    for (key, title), values in noted.items():
        if len(values) >= _FEWEST_FOR_A_MEAN:
            mean = float(np.mean(values))
            error = max(stats.sem(values), 1 / len(values))
            scale = stats.t(len(values) - 1, mean, error)
            row = {"players": players, "measure": title, "kind": "mean", "games": len(values), "played": mean}
            simulated = (means[key],) * 3 if key in means else None
            yield row | {"interval": lambda z, t=scale: t.ppf(stats.norm.cdf([-z, z])), "simulated": simulated}
