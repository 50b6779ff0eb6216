"""Real games against simulated ones."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from analyses.measures.playtest_log import read_playtests
from analyses.measures.playtests import playtest_table
from analyses.measures.results import Results, Row
from analyses.measures.statistics import MATTERS, NEGLIGIBLE
from reports.blocks import Cell, Heading
from reports.chapter import Chapter
from reports.columns import amount, estimate, tabulate, text
from reports.findings import ANSWER, NOTE, Finding
from reports.json_rows import nested
from reports.words import counted, figure, listed, player_counts, player_games


def chapter(results: Results, log: Path) -> Chapter:
    read = read_playtests(log)
    table = playtest_table(results, read.games)
    made = Chapter(tables={"playtests": table}, data={"playtests": nested(table, "played")})
    for players in sorted({game.players for game in read.games}):
        rows = table.filter(players=players).to_dicts()
        count = results.count(players)
        if count and not count.rivalry.competitive:
            words = f"Nobody has a rival in {player_games(players)}, so the log's winners are left out."
            made.findings.append(Finding(NOTE, "playtests" if rows else "run", players, words + _conflicts(rows)))
        else:
            made.findings.append(_first_seat_finding(rows, players))
        if not rows:
            continue
        columns = {
            "Measure": text("measure"),
            "At your table": lambda row: estimate("played", partial(_show, row))(row),
            "Simulated": lambda row: amount("simulated", partial(_show, row))(row),
            "Verdict": _verdict,
        }
        note = f"From {counted(rows[0]['games'], 'game')} in {log.name}. Seats' wins are in 100. A conflict needs more "
        note += "than one figure just outside its range, as there are several chances of that."
        made.blocks += [
            Heading(f"Your playtests, {player_counts(players)}", f"playtests-{players}", 2),
            note,
            tabulate(rows, columns),
        ]
    made.findings.append(Finding(NOTE, "run", None, f"{log.name}: {' '.join(read.notes)}", about_input=True))
    return made


def _first_seat_finding(rows: Sequence[Row], players: int) -> Finding:
    first = rows[0]
    games = player_games(players)
    wins = f"{first['played'] * first['games']:,.2f}".rstrip("0").rstrip(".")
    words = f"Seat 1 won {wins} of your {first['games']:,} {games}, "
    words += f"which fits anything from {first['low']:.0%} to {first['high']:.0%}."
    if first["simulated"] is None:
        return Finding(NOTE, "playtests", players, f"{words} This run has no {games} to set against that.")
    words += _conflicts(rows) or f" The bots' figure is {first['simulated']:.1%}. Table and simulation do not conflict."
    return Finding(ANSWER, "playtests", players, words)


def _conflicts(rows: Sequence[Row]) -> str:
    """A sentence to follow another, if there are any."""
    parts = [
        f"{row['measure']} ({_show(row, row['played'])} played, {_show(row, row['simulated'])} simulated)"
        for row in rows
        if row["conflict"]
    ]
    return f" Table and simulation conflict on {listed(parts)}." if parts else ""


def _show(row: Row, value: float | None) -> str:
    return figure(value, row["kind"])


def _verdict(row: Row) -> Cell:
    if row["conflict"] is None:
        return Cell("Not simulated")
    return Cell("Conflict", badge=MATTERS) if row["conflict"] else Cell("No conflict", badge=NEGLIGIBLE)
