"""Card experiments, beside the other two measures of a card."""

from collections.abc import Iterator, Sequence
from functools import partial

from analyses.measures.experiments import experiment_table
from analyses.measures.results import Results, labelled
from analyses.measures.statistics import MATTERS
from reports.blocks import Chapter, Heading, Row, amount, badge, estimate, grid, nested, text
from reports.findings import ANSWER, NOTE, Finding
from reports.words import listed, number, player_games, signed

_MEANINGS = {
    "give": ("Given to one seat", "One seat, a different one each deal, is dealt the card in place of another."),
    "forbid": ("Forbidden to one seat", "One seat, a different one each deal, uses it only when it has no other move."),
    "remove": ("Taken out of the game", "The change is for whoever would have been dealt the card."),
}
_ANSWERS = 3


def chapter(results: Results) -> Chapter:
    made = Chapter()
    for count in (count for count in results.counts if results.arms_at("experiment", count.players)):
        players, table = count.players, experiment_table(results, count)
        made.add_table("experiments", labelled(table, players=players))
        made.data["experiments"] = nested(made.tables["experiments"], "change")
        made.blocks.append(Heading(f"Experiments, {players} players", f"experiments-{players}", 2))
        for kind, (title, meaning) in _MEANINGS.items():
            if rows := table.filter(experiment=kind).to_dicts():
                made.findings += _findings(rows, players)
                columns = {"Subject": text("subject"), "Change in its wins": estimate("change"), "Verdict": badge()}
                columns |= {"Effect": amount("effect"), "Held, against average": amount("held_edge")}
                columns |= {"Change in length": amount("length_change", partial(number, decimals=2))}
                columns |= {"Disagreement": text("disagreement")}
                words = f"{meaning} The deals are those of the main run, and wins are in 100."
                made.blocks += [Heading(title), words, grid(rows, columns, "sortable")]
    return made


def _findings(rows: Sequence[Row], players: int) -> Iterator[Finding]:
    games, measured = player_games(players), [row for row in rows if row["change"] is not None]
    largest = sorted(measured, key=lambda row: -abs(row["change"]))
    for row in rows if len(rows) <= _ANSWERS else largest[:_ANSWERS]:
        yield Finding(ANSWER, "experiments", players, f"In {games}, {_sentence(row)}", abs(row["change"] or 0))
    if more := [
        f"{row['subject']} ({signed(row['change'])})" for row in largest[_ANSWERS:] if row["verdict"] == MATTERS
    ]:
        words = f'In {games}, the experiment "{rows[0]["experiment"]}" also matters for {listed(more)}.'
        yield Finding(MATTERS, "experiments", players, words)
    if odd := [row["subject"] for row in rows if row["disagreement"]]:
        yield Finding(NOTE, "experiments", players, f"In {games}, the measures disagree about {listed(odd)}.")


def _sentence(row: Row) -> str:
    subject, kind = row["subject"], row["experiment"]
    if row["change"] is None and kind == "remove":
        words = f"taking {subject} out changes the length by {number(row['length_change'], 2)}"
        return f"{words}, and a seat's wins by at most {signed(row['largest_seat_change'])} in 100."
    if row["change"] is None:
        return f"{subject} could not be given, as nobody is dealt it at the start. Try remove or forbid."
    if kind == "forbid" and not row["deals_that_differ"]:
        what = f"a seat to {subject}" if row["is_action"] else subject
        return f"forbidding {what} changed no result: bots never choose it, or have no other move."
    who = {
        "give": f"a seat that is given {subject}",
        "forbid": f"a seat that may not {'' if row['is_action'] else 'use '}{subject}",
        "remove": f"with {subject} taken out, a seat that would have been dealt it",
    }[kind]
    return f"{who} changes its wins by {signed(row['change'])} in 100 ({signed(row['low'])} to {signed(row['high'])})."
