"""Real games against simulated ones."""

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
from reports.words import counted, figure, listed, player_games


def chapter(results: Results, log: Path) -> Chapter:
    read = read_playtests(log)
    table = playtest_table(results, read.games)
    made = Chapter(tables={"playtests": table}, data={"playtests": nested(table, "played")})
    for players in table["players"].unique(maintain_order=True):
        rows, games = table.filter(players=players).to_dicts(), player_games(players)
        first, conflicts = rows[0], [row for row in rows if row["conflict"]]
        wins = f"{first['played'] * first['games']:,.2f}".rstrip("0").rstrip(".")
        words = f"Seat 1 won {wins} of your {first['games']:,} {games}, "
        words += f"which fits anything from {first['low']:.0%} to {first['high']:.0%}."
        if first["simulated"] is None:
            words += f" This run has no {games} to set against that."
        elif conflicts:
            parts = [
                f"{r['measure']} ({_show(r, r['played'])} played, {_show(r, r['simulated'])} simulated)"
                for r in conflicts
            ]
            words += f" Table and simulation conflict on {listed(parts)}."
        else:
            words += f" The bots' figure is {first['simulated']:.1%}. Table and simulation do not conflict."
        made.findings.append(Finding(NOTE if first["simulated"] is None else ANSWER, "playtests", players, words))
        columns = {
            "Measure": text("measure"),
            "At your table": lambda row: estimate("played", partial(_show, row))(row),
            "Simulated": lambda row: amount("simulated", partial(_show, row))(row),
            "Verdict": _verdict,
        }
        note = f"From {counted(first['games'], 'game')} in {log.name}. Seats' wins are in 100. A conflict needs more "
        note += "than one figure just outside its range, as there are several chances of that."
        made.blocks += [
            Heading(f"Your playtests, {players} players", f"playtests-{players}", 2),
            note,
            tabulate(rows, columns),
        ]
    made.findings.append(Finding(NOTE, "run", None, f"{log.name}: {' '.join(read.notes)}", about_input=True))
    return made


def _show(row: Row, value: float | None) -> str:
    return figure(value, row["kind"])


def _verdict(row: Row) -> Cell:
    if row["conflict"] is None:
        return Cell("Not simulated")
    return Cell("Conflict", badge=MATTERS) if row["conflict"] else Cell("No conflict", badge=NEGLIGIBLE)
