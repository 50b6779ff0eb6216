"""Suggested edits: each in a sentence, what they buy, their side effects, and the variant file that makes them."""

from collections.abc import Iterator, Sequence
from functools import partial

import polars as pl

from analyses.measures.comparisons import VariantChanges
from analyses.measures.results import AS_IT_STANDS, CountResults, Results, Row, labelled
from analyses.measures.shape import WIN_RATE
from analyses.measures.statistics import MATTERS, NEGLIGIBLE
from analyses.measures.suggestions import (
    CANNOT_TELL,
    HELPS,
    HURTS,
    IMBALANCES,
    NOT_NEEDED,
    Curve,
    SecondOpinion,
    curves,
    final_status,
    second_opinion,
    step_table,
)
from analyses.measures.targets import MET, MISSED, UNDECIDED
from reports.blocks import Block, Chart, Code, Group, Heading, Paragraph, players_heading
from reports.chapter import Chapter
from reports.chapters.variant import add_variant
from reports.columns import amount, tabulate, text
from reports.findings import ANSWER, NOTE, Finding
from reports.render import charts
from reports.words import counted, edit_sentence, in_100, listed, number, player_games
from simulator.loading.keys import Key
from simulator.shell import command_line
from simulator.storage.format_1 import SUGGESTED
from simulator.storage.manifest import Difference

_FIGURES = (WIN_RATE, *IMBALANCES)
_OPINIONS = {
    HELPS: (NEGLIGIBLE, "the edits help too"),
    HURTS: (MATTERS, "the edits make things worse"),
    NOT_NEEDED: (NOTE, "the targets are met with the edits or without"),
    CANNOT_TELL: (UNDECIDED, "the games do not show whether the edits help"),
}
_WITHOUT_EDITS = {
    MET: "The game already meets its targets, so there is nothing to change.",
    UNDECIDED: "No target is surely missed, so nothing is suggested. More --games would tell more.",
    MISSED: "The targets cannot be met with these knobs: no edit that was tried brings them nearer.",
    None: "Nothing is suggested. The games that would show whether the targets are met are not all played yet.",
}
_WITH_EDITS = {
    MET: "With {edits}, the game meets every target, on deals that the search never saw.",
    UNDECIDED: "With {edits}, no target is surely missed on fresh deals. More --games would tell if all are met.",
    MISSED: "The targets cannot all be met with {limit}. The nearest found takes {edits}.",
    None: "The search chose {edits}. The games that would show whether the targets are met are not all played yet.",
}


def chapter(results: Results) -> Chapter:
    edits = results.manifest.details["edits"]
    sentences = [suggested_sentence(edit) for edit in edits]
    status = final_status(results)
    made = Chapter(findings=[_answer(results, status)], data={"edits": edits, "status": status or UNDECIDED})
    file = made.add_file("variant", results.path, SUGGESTED)
    made.data |= {"results": [], "dropped": results.manifest.details.get("dropped", [])}
    for edit in made.data["dropped"]:
        words = f"Left out, as fresh deals did not confirm that it helps: {suggested_sentence(edit)}"
        made.findings.append(Finding(NOTE, "run", None, words))
    if edits:
        made.opening = [("Suggested", sentences)]
        made.tables["edits"] = pl.DataFrame(edits)
    if edits and file:
        command = command_line(["evenhand", "compare", results.manifest.source.name, "--variant", file])
        made.blocks.append(Paragraph(["Your files are unchanged. To try the edits: ", Code(command)]))
    if file and any(Key.parse(edit["key"]).card for edit in edits):
        command = command_line(
            ["evenhand", "export", results.manifest.source.name, "--variant", file, "--out", "edited"]
        )
        made.blocks.append(Paragraph(["To write them into a copy of your sheet: ", Code(command)]))
    for count in results.counts:
        _add_count(made, results, count, sentences)
    return made


def _add_count(made: Chapter, results: Results, count: CountResults, sentences: Sequence[str]) -> None:
    players = count.players
    steps = step_table(results, count, [AS_IT_STANDS, *sentences])
    opinion = second_opinion(results, count)
    for name, table in (("steps", steps), ("second_bot", opinion.table)):
        made.add_table(name, labelled(table, players=players))
        made.data[name] = made.tables[name].to_dicts()
    made.blocks += [players_heading(players), Heading("What each further edit buys"), _progress(steps)]
    if opinion.bot:
        made.blocks += [Heading(f"With {opinion.bot} bots"), _progress(opinion.table)]
    if opinion.finding:
        made.findings.append(_opinion_finding(opinion, opinion.finding, players))
    measured = curves(results, players)
    chosen = {edit["key"]: edit["to"] for edit in results.manifest.details["edits"]}
    notes = dict.fromkeys(_off_by(curve, chosen.get(str(curve.key))) for curve in measured if curve.is_of_own_card)
    made.findings += [Finding(NOTE, "curves", players, words) for words in notes]
    made.blocks += _curve_blocks(measured, players, results.tolerance)
    for entry, after in results.arms_at("variant", players):
        add_variant(made, VariantChanges(count, entry, after), "effects")


def suggested_sentence(edit: Row) -> str:
    row = Key.parse(edit["key"]).card
    return edit_sentence(Difference(key=edit["key"], row=row, before=str(edit["from"]), after=str(edit["to"])))


def _answer(results: Results, status: str | None) -> Finding:
    details = results.manifest.details
    if not details["edits"]:
        return Finding(ANSWER, "run", None, _WITHOUT_EDITS[status])
    edits = counted(len(details["edits"]), "edit")
    limit = f"{edits} of these knobs" if len(details["edits"]) == details["most_edits"] else "these knobs"
    return Finding(ANSWER, "run", None, _WITH_EDITS[status].format(edits=edits, limit=limit))


def _progress(table: pl.DataFrame) -> Block:
    columns = {"Version": text("version"), "Figures out of bounds": amount("out_of_bounds", number)}
    for name in _FIGURES:
        if name in table.columns and table[name].count():
            columns[name.replace("_", " ").capitalize()] = amount(name, in_100)
    columns["Average length"] = amount("length", partial(number, decimals=1))
    return tabulate(table.to_dicts(), columns)


def _opinion_finding(opinion: SecondOpinion, finding: str, players: int) -> Finding:
    before, after = opinion.table.to_dicts()
    moves = [
        f"the {key.replace('_', ' ')} goes from {in_100(before[key])} to {in_100(after[key])}"
        for key in _FIGURES
        if None not in (before.get(key), after.get(key)) and in_100(before[key]) != in_100(after[key])
    ]
    kind, found = _OPINIONS[finding]
    words = f"With {opinion.bot} bots, in {player_games(players)}, {found}."
    if moves:
        words += f" In wins in 100, {listed(moves)}."
    return Finding(kind, "players", players, words)


def _off_by(curve: Curve, chosen: int | None) -> str:
    if curve.crossing is None:
        words = f"No value of {curve.key.column} that was tried makes {curve.item} an average card"
        return f"{words} that bots still use." if curve.unused else f"{words}."
    words = f"{curve.item} is off by about {curve.off_by:.1f} in {curve.key.column}"
    words += f": it would be average at {curve.crossing:.1f}, and has {curve.now}."
    if chosen is not None and abs(chosen - curve.crossing) > 1 and (chosen - curve.now) * (chosen - curve.crossing) < 0:
        words += f" The edit stops at {chosen}, as it is the smallest that the search found to be enough."
    return words


def _curve_blocks(measured: Sequence[Curve], players: int, tolerance: float) -> Iterator[Block]:
    panels = [_curve_chart(curve, tolerance) for curve in measured if curve.points]
    if panels:
        yield Heading("What the search measured", f"curves-{players}")
        yield Group(panels)


def _curve_chart(curve: Curve, tolerance: float) -> Chart:
    name = curve.item or curve.target
    points = [(str(knob), 100 * value, 100 * low, 100 * high) for knob, value, low, high in curve.intervals]
    title = "Percent of the longest allowed" if curve.target == "length" else "In 100 games"
    band = tolerance if curve.target in ("card_effect", "seat_advantage") else None
    return Chart(partial(charts.curves, {name: points}, str(curve.key), title, band), f"{name} against {curve.key}")
