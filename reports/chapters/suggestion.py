"""Suggested edits: each in a sentence, what they buy, their side effects, and the variant file that makes them."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import polars as pl

from analyses.measures.results import CountResults, Results, labelled
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED, Z_95
from analyses.measures.suggestions import crossing
from analyses.measures.targets import MET, MISSED, gauges, read_targets, target_table
from reports.blocks import Block, Chapter, Chart, Group, Heading, Row, amount, grid, text
from reports.chapters.comparison import add_variant
from reports.findings import ANSWER, NOTE, Finding
from reports.render import charts
from reports.words import counted, edit_sentence, in_100, listed, number, player_games
from simulator.loading.keys import Key
from simulator.shell import command_line
from simulator.storage.format_1 import SUGGESTED
from simulator.storage.manifest import Difference


def chapter(results: Results) -> Chapter:
    manifest, final = results.manifest, results.arms("variant")
    edits, curves = manifest.details["edits"], manifest.details["curves"]
    status = _status(target_table(results, final[0][1] if final else None))
    file = results.path / SUGGESTED
    made = Chapter(files=[SUGGESTED], findings=[_answer(results, status)])
    made.data = {"edits": edits, "status": status, "variant": str(file), "results": []}
    if edits:
        made.opening = [("Suggested", [_sentence(edit) for edit in edits])]
        made.tables["edits"] = pl.DataFrame(edits)
        check = command_line(["evenhand", "compare", manifest.source.name, "--variant", file])
        made.blocks.append(f"Your files are unchanged. To try the edits: `{check}`")
    for count in results.counts:
        players = count.players
        made.blocks.append(Heading(f"{players} players", f"players-{players}", 2))
        steps = [count, *(arm for role in ("point", "variant") for _, arm in results.arms_at(role, players))]
        names = ["As it stands", *map(_sentence, edits)]
        second = [arm for _, arm in results.arms_at("field", players)]
        for name, title, table in (
            ("steps", "What each further edit buys", _progress(results, names, steps)),
            ("second_bot", f"With {_bot(second)} bots", _progress(results, ["Before", "After"], second)),
        ):
            made.add_table(name, labelled(table, players=players))
            made.data[name] = made.tables[name].to_dicts()
            made.blocks += [Heading(title), _progress_grid(table)]
        if len(second) == 2:
            made.findings.append(_second_opinion(players, _bot(second), table))
        ours = [curve for curve in curves if curve["players"] == players]
        made.findings += [
            Finding(NOTE, "curves", players, words) for words in dict.fromkeys(filter(None, map(_off_by, ours)))
        ]
        made.blocks += _curve_blocks(ours, players, results.tolerance)
        for entry, after in results.arms_at("variant", players):
            add_variant(made, count, entry, after, "effects")
    return made


def _sentence(edit: Row) -> str:
    row = Key.parse(edit["key"]).card
    return edit_sentence(Difference(key=edit["key"], row=row, before=str(edit["from"]), after=str(edit["to"])))


def _status(targets: pl.DataFrame) -> str:
    return next((status for status in (MISSED, UNDECIDED) if status in targets["status"]), MET)


def _answer(results: Results, status: str) -> Finding:
    made, most = len(results.manifest.details["edits"]), results.manifest.details["most_edits"]
    edits, limit = counted(made, "edit"), f"{counted(most, 'edit')} of these knobs" if made == most else "these knobs"
    words = {
        (MET, False): "The game already meets its targets, so there is nothing to change.",
        (MET, True): f"With {edits}, the game meets every target, on deals that the search never saw.",
        (UNDECIDED, False): "No target is surely missed, so nothing is suggested. More --games would tell more.",
        (
            UNDECIDED,
            True,
        ): f"With {edits}, no target is surely missed on fresh deals. More --games would tell if all are met.",
        (MISSED, False): "The targets cannot be met with these knobs: no edit that was tried brings them nearer.",
        (MISSED, True): f"The targets cannot all be met with {limit}. The nearest found takes {edits}.",
    }
    return Finding(ANSWER, "run", None, words[status, made > 0])


def _bot(counts: Sequence[CountResults]) -> str:
    return counts[0].manifest.strategies[0].name if counts else "other"


def _progress(results: Results, names: Sequence[str], versions: Sequence[CountResults]) -> pl.DataFrame:
    rows = []
    for name, version in zip(names, versions, strict=False):
        targets = read_targets(results.manifest.source, [version.players])[version.players]
        excess = [(gauge.excess, gauge.target) for gauge in gauges(version, targets, None)]
        seats, effects = version.tables["seats"], version.tables["cards"]["effect"]
        figures = ((seats["win_share"] - seats["fair"]).abs().max(), effects.abs().max(), effects.std())
        length = version.sums.ratios("length").mean[0]
        rows.append((name, sum(int((over > 0).sum()) for over, _ in excess), *figures, length))
    numbers = dict.fromkeys(
        ("largest_seat_advantage", "largest_card_effect", "spread_of_effects", "length"), pl.Float64
    )
    return pl.DataFrame(rows, {"version": pl.String, "out_of_bounds": pl.Int64} | numbers, orient="row").fill_nan(None)


def _progress_grid(table: pl.DataFrame) -> Block:
    columns = {"Version": text("version"), "Figures out of bounds": amount("out_of_bounds", number)}
    for name in (name for name in table.columns[2:5] if table[name].count()):
        columns[name.replace("_", " ").capitalize()] = amount(name, in_100)
    return grid(table.to_dicts(), columns | {"Average length": amount("length", partial(number, decimals=1))})


def _second_opinion(players: int, bot: str, table: pl.DataFrame) -> Finding:
    before, after = table.to_dicts()
    sizes = [
        (row["out_of_bounds"], (row["spread_of_effects"] or 0) + (row["largest_seat_advantage"] or 0))
        for row in (before, after)
    ]
    helps = after["out_of_bounds"] == 0 or sizes[1] < sizes[0]
    moves = [
        f"the {key.replace('_', ' ')} goes from {in_100(before[key])} to {in_100(after[key])}"
        for key in ("largest_seat_advantage", "largest_card_effect", "spread_of_effects")
        if before[key] is not None
    ]
    words = f"With {bot} bots, in {player_games(players)}, the edits {'help too' if helps else 'do not help'}"
    return Finding(NEGLIGIBLE if helps else MATTERS, "players", players, f"{words}: {listed(moves)} wins in 100.")


def _off_by(curve: dict[str, Any]) -> str | None:
    if Key.parse(curve["key"]).card != curve["item"] or curve["target"] != "card_effect":
        return None
    zero, column = crossing(curve), Key.parse(curve["key"]).column
    if zero is None:
        return f"No value of {column} in the range given makes {curve['item']} an average card."
    words = f"{curve['item']} is off by about {abs(zero - curve['now']):.1f} in {column}"
    return f"{words}: it would be average at {zero:.1f}, and has {curve['now']}."


def _curve_blocks(curves: Sequence[dict[str, Any]], players: int, tolerance: float) -> Iterator[Block]:
    panels: list[Block] = []
    for curve in curves:
        centred = curve["target"] in ("card_effect", "seat_advantage")
        points = [(str(x), 100 * y, 100 * (y - Z_95 * e), 100 * (y + Z_95 * e)) for x, y, e in curve["points"]]
        title = "Percent of the longest allowed" if curve["target"] == "length" else "In 100 games"
        draw = partial(
            charts.curves,
            {curve["item"] or curve["target"]: points},
            curve["key"],
            title,
            tolerance if centred else None,
        )
        panels += [Chart(draw, f"{curve['item'] or curve['target']} against {curve['key']}")] * bool(points)
    if panels:
        yield from (Heading("What the search measured", f"curves-{players}"), Group(panels))
