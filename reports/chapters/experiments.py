"""Card experiments, beside the other two measures of a card."""

from collections.abc import Iterator
from functools import partial

import polars as pl

from analyses.measures.experiments import experiment_standouts, experiment_table
from analyses.measures.results import Results, Row, labelled
from analyses.measures.statistics import MATTERS
from reports.blocks import Cell, Heading
from reports.chapter import Chapter
from reports.columns import Column, amount, badge, estimate, interval, tabulate, text
from reports.findings import ANSWER, NOTE, Finding
from reports.json_rows import nested
from reports.words import listed, number, player_counts, player_games, signed

_MEANINGS = {
    "give": ("Given to one seat", "One seat, a different one each deal, is dealt the card in place of another."),
    "forbid": ("Forbidden to one seat", "One seat, a different one each deal, uses it only when it has no other move."),
    "force": ("Forced on one seat", "One seat, a different one each deal, must pick the card at its first chance."),
    "remove": ("Taken out of the game", "The change is for whoever would have been dealt the card."),
}
_COLUMNS: dict[str, Column] = {
    "Subject": text("subject"),
    "Change in its wins": estimate("change"),
    "Verdict": lambda row: badge()(row) if row["verdict"] else Cell("Not rated", badge=NOTE),
    "Effect": amount("effect"),
    "Held, against average": amount("held_edge"),
    "Change in length": amount("length_change", partial(number, decimals=2)),
    "Disagreement": text("disagreement"),
}
_ANSWERS = 3


def chapter(results: Results) -> Chapter:
    made = Chapter()
    for count in results.counts:
        players = count.players
        if not results.arms_at("experiment", players):
            continue
        table = experiment_table(results, count)
        made.add_table("experiments", labelled(table, players=players))
        made.data["experiments"] = nested(made.tables["experiments"], "change")
        made.blocks.append(Heading(f"Experiments, {player_counts(players)}", f"experiments-{players}", 2))
        for kind, (title, meaning) in _MEANINGS.items():
            rows = table.filter(experiment=kind)
            if len(rows):
                made.findings += _findings(kind, rows, players)
                words = f"{meaning} The deals are those of the main run, and wins are in 100."
                made.blocks += [Heading(title), words, tabulate(rows.to_dicts(), _COLUMNS, "sortable")]
    return made


def _findings(kind: str, rows: pl.DataFrame, players: int) -> Iterator[Finding]:
    games = player_games(players)
    found = experiment_standouts(rows, _ANSWERS)
    for row in found.leading:
        yield Finding(ANSWER, "experiments", players, f"In {games}, {_sentence(row)}", abs(row["change"] or 0))
    if found.also_matter:
        more = listed([f"{row['subject']} ({signed(row['change'])})" for row in found.also_matter])
        yield Finding(MATTERS, "experiments", players, f'In {games}, the experiment "{kind}" also matters for {more}.')
    if found.disputed:
        words = f"In {games}, the measures disagree about {listed(found.disputed)}."
        yield Finding(NOTE, "experiments", players, words)


def _sentence(row: Row) -> str:
    subject = row["subject"]
    kind = row["experiment"]
    if row["change"] is None and kind == "remove":
        words = f"taking {subject} out changes the length by {number(row['length_change'], 2)}"
        return f"{words}, and a seat's wins by at most {signed(row['largest_seat_change'])} in 100."
    if row["change"] is None and kind == "forbid":
        what = f"a seat to {subject}" if row["is_action"] else subject
        return f"forbidding {what} changed no result, so it is not rated: bots never choose it, or have no other move."
    if row["change"] is None and kind == "force":
        return f"forcing {subject} changed no result, so it is not rated: bots pick it anyway, or never can."
    if row["change"] is None:
        return f"{subject} could not be given, as nobody is dealt it at the start. Try force, remove or forbid."
    who = {
        "give": f"a seat that is given {subject}",
        "forbid": f"a seat that may not {subject}" if row["is_action"] else f"a seat that may not use {subject}",
        "force": f"a seat that must use {subject}",
        "remove": f"with {subject} taken out, a seat that would have been dealt it",
    }[kind]
    words = f"{who} changes its wins by {signed(row['change'])} in 100 ({interval(row, signed)})."
    if kind == "force" and row["disagreement"]:
        words += f" {row['disagreement']}"
    elif kind == "force" and row["high"] < 0:
        words += " So bots do better not to take it at their first chance."
    return words
