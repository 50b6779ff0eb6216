"""A learned bot: how good it is, how it got there, what it does, and its file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import polars as pl

from analyses.measures.learning import STAGES, Tastes, curve_table, grade_table, is_still_improving, taste_table
from analyses.measures.results import Results, Row
from reports.blocks import Block, Cell, Chart, Code, Heading, Paragraph
from reports.chapter import Chapter
from reports.columns import Column, amount, estimate, tabulate, text
from reports.findings import ANSWER, NOTE, Finding
from reports.render import charts
from reports.words import fair_share, in_100, listed, number, player_games
from simulator.shell import command_line
from simulator.storage.format_1 import LEARNED as LEARNED_FILE
from simulator.storage.format_1 import TUNED
from simulator.storage.manifest import Manifest
from strategies.learned import LEARNED

_NAMED = {
    "exploiter": "A bot trained only to beat it",
    "search": "A search that imagines it",
    "learned": "The learned bot",
}
_MOST_NAMED = 6


def chapter(results: Results) -> Chapter:
    manifest = results.manifest
    settings = LEARNED.of(manifest.strategies[0])
    assert settings
    made = Chapter()
    file = made.add_file("strategy", results.path, TUNED if manifest.verb == "tune" else LEARNED_FILE)
    grades, curve, tastes = grade_table(settings.grades), curve_table(manifest), taste_table(manifest)
    made.tables |= {"grades": grades, "curve": curve, "tastes": tastes}
    made.data |= {name: table.to_dicts() for name, table in made.tables.items()} | {"games_trained": settings.games}
    made.findings += _grade_findings(manifest, grades, curve)
    made.findings += _taste_findings(Tastes.of(tastes))
    made.blocks += _grade_blocks(grades)
    made.blocks += _curve_blocks(manifest, curve, settings.games)
    made.blocks += _taste_blocks(tastes, manifest.details["tastes_at"])
    if file:
        command = command_line(["evenhand", "run", *manifest.asked.get("game", ()), "--strategy", file])
        keep = ". To make it the game's own learned bot, copy that file into its strategies folder."
        made.blocks.append(Paragraph(["To play with it: ", Code(command), keep]))
    return made


def _grade_findings(manifest: Manifest, grades: pl.DataFrame, curve: pl.DataFrame) -> Iterator[Finding]:
    rows = grades.to_dicts()
    if not rows:
        if len(curve):
            is_score = manifest.count(None).rivalry.for_score
            first, last = (number(value, 1) if is_score else in_100(value) for value in curve["value"][[0, -1]])
            what = f"scores {last} on average" if is_score else f"wins {last} games in 100"
            yield Finding(ANSWER, "run", None, f"The learned bot {what}. Early in its training, that was {first}.")
        return
    games, fair = player_games(rows[0]["players"]), fair_share(rows[0]["fair"])
    own = [f"{in_100(row['win_share'])} among {row['against']}" for row in rows if row["bot"] == "learned"]
    yield Finding(ANSWER, "run", None, f"In 100 {games}, where {fair} is fair, one learned bot wins {listed(own, 8)}.")
    for row in rows:
        if row["bot"] != "learned":
            edge = "so it has a weakness" if row["low"] > row["fair"] else "which is no sure edge"
            words = f"{_NAMED[row['bot']]} wins {in_100(row['win_share'])} among learned bots, {edge}."
            yield Finding(NOTE, "run", None, words)
    if is_still_improving(curve, rows[0]["fair"]):
        yield Finding(NOTE, "run", None, "It gained much in the second half of its training. Try more --minutes.")


def _moves(rows: Sequence[Row]) -> str:
    """As in "take Gold and Silver; play Smithy"."""
    cards: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        cards[row["action"]] += [row["card"]] if row["card"] else []
    said = [f"{action} {listed(names, _MOST_NAMED)}".strip() for action, names in cards.items()]
    return "; ".join(said)


def _taste_findings(tastes: Tastes) -> Iterator[Finding]:
    openings = [f"{_moves([row])} ({row['share'] * 100:.0f} in 100)" for row in tastes.openings[:4]]
    said = {
        "Its first choice in a game": "; ".join(openings),
        "Early more than late, it will": _moves(tastes.early),
        "Late more than early, it will": _moves(tastes.late),
        "Nearly whenever it can, it will": _moves(tastes.always),
        "Next to never will it": _moves(tastes.never),
    }
    for start, moves in said.items():
        if moves:
            yield Finding(NOTE, "run", None, f"{start}: {moves}.")


def _grade_blocks(grades: pl.DataFrame) -> Iterator[Block]:
    if not len(grades):
        return
    columns: dict[str, Column] = {
        "One": lambda row: Cell(_NAMED[row["bot"]]),
        "Among": text("against"),
        "Wins in 100": estimate("win_share", in_100),
        "Fair": amount("fair", fair_share),
        "Games": amount("games", number),
    }
    yield Heading("Its grade", "grade", 2)
    yield "Beating random play proves little. A good bot also holds its own against those that try to beat it."
    yield tabulate(grades.to_dicts(), columns)


def _curve_blocks(manifest: Manifest, curve: pl.DataFrame, games: int) -> Iterator[Block]:
    if not len(curve):
        return
    is_score = manifest.count(None).rivalry.for_score
    scale = 1 if is_score else 100
    lines = defaultdict(list)
    for row in curve.to_dicts():
        name = {"": "The bot", "learned": "Among the finished bot"}.get(row["among"], f"Among {row['among']} bots")
        value, low, high = (row[key] * scale for key in ("value", "low", "high"))
        lines[name].append((f"{row['share'] * 100:.0f}", value, low, high))
    up = "Average score" if is_score else "Wins in 100"
    yield Heading("How it learned", "curve", 2)
    yield f"It was trained several times over, on {games:,} games in all. Each point is the bot as it was by then."
    yield Chart(partial(charts.curves, lines, "Training, in 100", up, None), "The learning curve")


def _taste_blocks(tastes: pl.DataFrame, players: int) -> Iterator[Block]:
    columns: dict[str, Column] = {"Move": lambda row: Cell(_moves([row])), "Chances": amount("offered", number)}
    columns |= {"In all": amount("rate", in_100)} | {stage.capitalize(): amount(stage, in_100) for stage in STAGES}
    yield Heading("What it does", "tastes", 2)
    yield (
        f"How often it makes each move, in 100 chances, in {player_games(players)}. Early, middle and late are "
        "thirds of a player's choices. A move that it never makes may be weak, or one that it has not learned to use."
    )
    yield tabulate(tastes.to_dicts(), columns, "sortable")
