"""A log of real games, set against the simulation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from analyses.measures.results import CountResults, Results
from analyses.measures.statistics import Z_95, Ratios, share_interval, table_wide_z
from simulator.errors import InputError, Problems
from simulator.interface.source import Layout, Wanted
from simulator.loading.sheets.grid import Grid
from simulator.loading.sheets.reading import read_grid
from simulator.loading.sheets.workbook import Workbook
from simulator.names import column_name

_COLUMNS = {
    "players": "players|player_count|number_of_players|num_players|seats",
    "winner": "winners?|winning_seats?|winner_seat|won_by|seat",
    "scores": "scores",
    "length": "length|turns|rounds|moves",
    "minutes": "minutes|mins|time|duration",
}
_FEWEST_FOR_A_MEAN = 5


@dataclass(frozen=True)
class Playtest:
    players: int
    winners: list[int]
    scores: list[float]
    length: float | None
    minutes: float | None


def read_playtests(path: Path) -> list[Playtest]:
    """A row a game: `players`, `winner` (a seat, several for a shared win, or "draw") and, if they were noted,
    `scores` (or `score_1`, `score_2`...), `length` and `minutes`."""
    wanted = Wanted(sheet="playtests", columns={"players": "whole", "winner": "text"})
    sheet, problems, games = read_grid(path, Layout(), wanted, _log_tab), Problems(), []
    grid, (header, places) = sheet.rows, _header(sheet)
    if not places:
        raise InputError(
            f'{path}: no header row was found. It needs the columns "players" and "winner" (a seat\'s number).'
        )
    by_seat = [
        at for at, cell in enumerate(grid[header]) if re.fullmatch(r"(seat_?\d_)?score(_seat)?_?\d?", column_name(cell))
    ]
    for line, row in enumerate(grid[header + 1 :], start=header + 2):
        cells = {key: row[at] if at < len(row) else "" for key, at in places.items()}
        if (cells["players"] or cells["winner"]) and column_name(row[0]) not in ("total", "totals"):
            cells["scores"] = cells.get("scores") or " ".join(row[at] for at in by_seat if at < len(row))
            where = {key: sheet.address(line - 1, at) for key, at in places.items()}
            with problems.gather():
                games.append(_playtest(cells, {"scores": f"{path} row {line}"} | where))
    problems.check()
    if not games:
        raise InputError(f"{path}: there are no games under the header. Add a row for each.")
    return games


def _header(sheet: Grid) -> tuple[int, dict[str, int]]:
    """The header's row and where each column is; or none."""
    for line, row in enumerate(sheet.rows):
        titles = list(enumerate(map(column_name, row)))[::-1]
        places = {key: at for key, names in _COLUMNS.items() for at, title in titles if re.fullmatch(names, title)}
        if {"players", "winner"} <= places.keys():
            return line, places
    return 0, {}


def _log_tab(book: Workbook, layout: Layout, wanted: Wanted) -> Grid:
    return next((sheet for sheet in map(book.grid, book.shown) if _header(sheet)[1]), Grid("", [], ""))


def _playtest(cells: dict[str, str], places: dict[str, str]) -> Playtest:
    def numbers(key: str, text: str, most: int, example: str) -> list[float]:
        pieces = re.split(r"[\s,;/&+|]+" if most > 1 else r"\s+", text.strip()) if text.strip() else []
        if len(pieces) > most or not all(re.fullmatch(r"-?[0-9]{1,9}([.,][0-9]+)?", piece) for piece in pieces):
            raise InputError(f'{places[key]}: "{cells[key]}" cannot be read. Write {example}.')
        return [float(piece.replace(",", ".")) for piece in pieces]

    players = numbers("players", cells["players"], 1, "the number of players, such as 4")
    if players not in [[count] for count in range(1, 9)]:
        raise InputError(f"{places['players']}: write the number of players, from 1 to 8.")
    seats, text = range(1, int(players[0]) + 1), re.sub(r"seats?|players?|\band\b|\bp", " ", cells["winner"].casefold())
    example = f'the winning seat, from 1 to {len(seats)}; "1, 3" for a shared win; or "draw"'
    winners = list(seats) if text in ("draw", "tie") else numbers("winner", text, 8, example)
    if not winners or not set(winners) <= set(seats):
        raise InputError(f"{places['winner']}: write {example}.")
    length, minutes = (
        next(iter(numbers(key, cells.get(key, ""), 1, "one number")), None) for key in ("length", "minutes")
    )
    scores = numbers("scores", cells["scores"], len(seats), "a number for each player, such as 31 28 40")
    return Playtest(len(seats), sorted({int(seat) for seat in winners}), scores, length, minutes)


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
        interval, simulated = row.pop("interval"), row.pop("simulated")
        (row["low"], row["high"]), (least, most) = interval(Z_95), interval(z)
        row["simulated"] = simulated and simulated[0]
        row["conflict"] = simulated and (simulated[1] > most or simulated[2] < least)
    schema = {"players": pl.Int64, "measure": pl.String, "kind": pl.String, "games": pl.Int64}
    return pl.DataFrame(
        rows, schema | dict.fromkeys(("played", "low", "high", "simulated"), pl.Float64) | {"conflict": pl.Boolean}
    )


def _measures(games: list[Playtest], count: CountResults | None) -> Iterator[dict[str, Any]]:
    from scipy import stats  # slow to import

    players = games[0].players
    seats = count.tables["seats"].drop_nulls("win_share")["win_share", "low", "high"].rows() if count else []
    for seat in range(players):
        won = np.array([[(seat + 1 in game.winners) / len(game.winners)] for game in games])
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
    means = dict(count.tables["spread"].drop_nulls("mean")["measure", "mean"].rows()) if count else {}
    noted = {
        ("score", "A player's score"): [float(np.mean(game.scores)) for game in games if len(game.scores) == players],
        ("length", "Length"): [game.length for game in games if game.length is not None],
        ("minutes", "Minutes"): [game.minutes for game in games if game.minutes is not None],
    }
    for (key, title), values in noted.items():
        if len(values) >= _FEWEST_FOR_A_MEAN:
            mean, error = float(np.mean(values)), max(stats.sem(values), 1 / len(values))
            scale = stats.t(len(values) - 1, mean, error)
            row = {"players": players, "measure": title, "kind": "mean", "games": len(values), "played": mean}
            simulated = (means[key],) * 3 if key in means else None
            yield row | {"interval": lambda z, t=scale: t.ppf(stats.norm.cdf([-z, z])), "simulated": simulated}
