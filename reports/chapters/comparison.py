"""A comparison: the edits in each variant, what they moved, and which version is fairest."""

from functools import partial

import polars as pl

from analyses.measures.comparisons import Fairness, VariantChanges, fairness
from analyses.measures.results import AS_IT_STANDS, CountResults, Results, labelled
from analyses.measures.statistics import MATTERS
from reports.blocks import Heading, players_heading
from reports.chapter import Chapter
from reports.chapters.variant import add_variant
from reports.columns import amount, badge, estimate, tabulate, text
from reports.findings import ANSWER, NOTE, Finding
from reports.json_rows import count_data
from reports.words import edit_sentence, in_100, listed, number, player_games
from simulator.storage.manifest import ArmEntry


def chapter(results: Results) -> Chapter:
    made = Chapter(data={"results": [], "fairest": [], "baseline": [count_data(count) for count in results.counts]})
    for entry, _ in results.arms("variant"):
        _add_edits(made, entry)
    if results.manifest.details.get("retuned"):
        made.findings.append(Finding(NOTE, "run", None, "The bots' weights were fitted afresh to each version."))
    for count in results.counts:
        made.blocks.append(players_heading(count.players))
        if judged := fairness(results, count):
            _add_fairness(made, count, judged)
        for place, (entry, after) in enumerate(results.arms_at("variant", count.players), start=1):
            add_variant(made, VariantChanges(count, entry, after), f"variant{place}")
    return made


def _add_edits(made: Chapter, entry: ArmEntry) -> None:
    lines = [edit_sentence(edit) for edit in entry.edits] or ["It has no edits."]
    if entry.description:
        lines.insert(0, entry.description)
    made.opening.append((entry.name, lines))
    rows = [(entry.name, edit.key, edit.before, edit.after) for edit in entry.edits]
    schema = dict.fromkeys(("variant", "key", "from", "to"), pl.String)
    made.add_table("edits", pl.DataFrame(rows, schema, orient="row"))


def _add_fairness(made: Chapter, count: CountResults, judged: Fairness) -> None:
    players = count.players
    variant = None if judged.fairest is judged.as_it_stands else judged.fairest["variant"]
    made.add_table("fairness", labelled(judged.table, players=players))
    made.data["fairest"].append({"players": players, "variant": variant, "close": judged.near})
    made.findings.append(Finding(ANSWER, "players", players, _fairest_sentence(judged, players)))
    columns = {
        "Version": text("variant"),
        "Seat furthest from fair": text("seat"),
        "Its advantage": estimate("advantage"),
        "Verdict": badge(),
        "Average length": amount("length", partial(number, decimals=1)),
    }
    if count.entry.cards:
        columns["Largest card effect"] = amount("largest_card_effect")
    made.blocks += [
        Heading("Which is fairest"),
        "Advantages and effects are in wins in 100.",
        tabulate(judged.table.to_dicts(), columns),
    ]


def _fairest_sentence(judged: Fairness, players: int) -> str:
    best = judged.fairest
    words = f"In {player_games(players)} the fairest is {_called(best['variant'])}: "
    words += f"its largest seat advantage is {in_100(abs(best['advantage']))} wins in 100"
    if judged.as_it_stands and judged.as_it_stands is not best:
        words += f", against {in_100(abs(judged.as_it_stands['advantage']))} as it stands"
    words += "."
    if judged.near:
        words += f" That is too close to call against {listed([_called(name) for name in judged.near])}."
    if best["verdict"] == MATTERS:
        words += " Even so, that advantage matters."
    return words


def _called(version: str) -> str:
    return "the game as it stands" if version == AS_IT_STANDS else version
