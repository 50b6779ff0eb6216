"""A comparison: the edits in each variant, what they moved, and which version is fairest."""

from collections.abc import Sequence
from functools import partial

import polars as pl

from analyses.measures.comparisons import VariantChanges
from analyses.measures.fairness import Fairness, fairness
from analyses.measures.results import AS_IT_STANDS, CountResults, Results, labelled
from analyses.measures.statistics import MATTERS
from reports.blocks import Heading, players_heading
from reports.chapter import Chapter
from reports.chapters.robustness import add_robust_changes
from reports.chapters.variant import add_variant
from reports.columns import amount, badge, estimate, tabulate, text
from reports.findings import ANSWER, NOTE, Finding
from reports.json_rows import count_data
from reports.words import edit_sentence, in_100, listed, number, player_games
from simulator.storage.manifest import ArmEntry

_WIDEST = 0.14  # the interval of a seat in about 200 games


def chapter(results: Results) -> Chapter:
    made = Chapter(data={"results": [], "fairest": [], "baseline": [count_data(count) for count in results.counts]})
    for entry, _ in results.arms("variant"):
        _add_edits(made, entry)
    if results.manifest.details.get("retuned"):
        made.findings.append(Finding(NOTE, "run", None, "The bots' weights were fitted afresh to each version."))
    for count in results.counts:
        made.blocks.append(players_heading(count.players))
        variants = [VariantChanges(count, entry, after) for entry, after in results.arms_at("variant", count.players)]
        for place, changes in enumerate(variants, start=1):
            add_variant(made, changes, f"variant{place}")
            add_robust_changes(made, results, changes, f"bots{place}")
        if judged := fairness(results, count):
            _add_fairness(made, count, judged, _is_about_seats(variants))
    return made


def _add_edits(made: Chapter, entry: ArmEntry) -> None:
    lines = [edit_sentence(edit) for edit in entry.edits] or ["It has no edits."]
    if entry.description:
        lines.insert(0, entry.description)
    made.opening.append((entry.name, lines))
    rows = [(entry.name, edit.key, edit.before, edit.after) for edit in entry.edits]
    schema = dict.fromkeys(("variant", "key", "from", "to"), pl.String)
    made.add_table("edits", pl.DataFrame(rows, schema, orient="row"))


def _is_about_seats(variants: Sequence[VariantChanges]) -> bool:
    """Whether the seats moved, or else some variant edits a rule and not only rows of a sheet."""
    moved = any(row["verdict"] == MATTERS for changes in variants for row in changes.measured("seats"))
    return moved or any("" in changes.edited for changes in variants)


def _add_fairness(made: Chapter, count: CountResults, judged: Fairness, is_asked: bool) -> None:
    players = count.players
    variant = judged.leading["variant"] if judged.is_sure and judged.leading is not judged.as_it_stands else None
    made.add_table("fairness", labelled(judged.table, players=players))
    made.data["fairest"].append({"players": players, "variant": variant, "close": judged.near, "sure": judged.is_sure})
    if is_asked or judged.is_sure:
        made.findings.append(
            Finding(ANSWER if is_asked else NOTE, "fairest", players, _fairest_sentence(judged, players))
        )
    columns = {
        "Version": text("variant"),
        "Seat furthest from fair": text("seat"),
        "Its advantage": estimate("advantage"),
        "Verdict": badge(),
        "Average length": amount("length", partial(number, decimals=1)),
    }
    if judged.table["largest_card_effect"].count():
        columns["Largest card effect"] = amount("largest_card_effect")
    made.blocks += [
        Heading("Which is fairest", f"fairest-{players}"),
        "Advantages and effects are in wins in 100.",
        tabulate(judged.table.to_dicts(), columns),
    ]


def _fairest_sentence(judged: Fairness, players: int) -> str:
    best = judged.leading
    size = in_100(abs(best["advantage"]))
    if not judged.is_sure and best["high"] - best["low"] > _WIDEST:
        return f"There are too few {player_games(players)} to say which version is fairest."
    if not judged.is_sure:
        alike = listed([_called(name) for name in [best["variant"], *judged.near]])
        if not judged.near:
            return f"In {player_games(players)} only {alike} can be rated. Its largest seat advantage is {size} in 100."
        words = f"In {player_games(players)} no version is surely the fairest: the seats of {alike} cannot be told "
        return f"{words}apart. The largest seat advantage is about {size} wins in 100."
    words = f"In {player_games(players)} the fairest is {_called(best['variant'])}: "
    words += f"its largest seat advantage is {size} wins in 100"
    if judged.as_it_stands and judged.as_it_stands is not best:
        words += f", against {in_100(abs(judged.as_it_stands['advantage']))} as it stands"
    if best["verdict"] == MATTERS:
        words += ". Even so, that advantage matters"
    return f"{words}."


def _called(version: str) -> str:
    return "the game as it stands" if version == AS_IT_STANDS else version
