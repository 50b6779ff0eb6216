"""Which seat and card findings survive a change of bots."""

from functools import partial

import polars as pl

from analyses.measures.results import Results, labelled
from analyses.measures.robustness import DEPENDS, GROWS, HOLDS, UNCLEAR, robust_tables
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from reports.blocks import Cell, Chapter, Heading, Row, estimate, grid, text
from reports.findings import ANSWER, Finding
from reports.words import listed, player_games, signed

_BADGES = {HOLDS: NEGLIGIBLE, GROWS: MATTERS, DEPENDS: UNDECIDED, UNCLEAR: "note"}


def chapter(results: Results) -> Chapter:
    made = Chapter()
    for count in (count for count in results.counts if results.arms_at("field", count.players)):
        players, tables = count.players, robust_tables(results, count)
        for name, table in tables.items():
            made.add_table(name, labelled(table, players=players))
        made.data["robustness"] = made.tables["robustness"].to_dicts()
        labels, by_bot = tables["robustness"], tables["by_bot"]
        for (label,), group in labels.filter("matters_for_some").group_by("label", maintain_order=True):
            spans = by_bot.group_by("kind", "item").agg(least=pl.min("edge"), most=pl.max("edge"))
            rows = sorted(
                group.join(spans, ["kind", "item"]).to_dicts(), key=lambda r: (-max(r["most"], -r["least"]), r["item"])
            )
            items = listed([f"{row['item']} ({signed(row['least'])} to {signed(row['most'])})" for row in rows], 5)
            words = f"{str(label).capitalize()}, in {player_games(players)}: {items}."
            made.findings.append(Finding(ANSWER, "bots", players, words))
        rest = labels.filter(~pl.col("matters_for_some"))
        words = f"In {player_games(players)}, {len(rest)} of the {len(labels)} seats and cards matter under no bot."
        if varied := rest.filter(label=DEPENDS)["item"].to_list():
            words += f" Of those, the size of the edge depends on the bot for {listed(varied)}."
        made.findings.append(Finding(ANSWER, "bots", players, words, -1))
        bots = dict(by_bot["bot", "games"].rows())
        cells = {(row["kind"], row["item"], row["bot"]): row for row in by_bot.to_dicts()}

        def cell(bot: str, row: Row, cells: dict[tuple[str, str, str], dict[str, object]] = cells) -> Cell:
            return estimate("edge")(cells[row["kind"], row["item"], bot])

        columns = {"Seat or card": text("item"), "Finding": lambda row: Cell(row["label"], badge=_BADGES[row["label"]])}
        made.blocks += [
            Heading(f"Other bots, {players} players", f"bots-{players}", 2),
            "Each seat's advantage and each card's effect, in wins in 100, at a table full of each bot. Dearer bots "
            f"play fewer games: {listed([f'{bot} {games:,}' for bot, games in bots.items()], 12)}.",
            grid(
                labels.sort("matters_for_some", descending=True, maintain_order=True).to_dicts(),
                columns | {bot: partial(cell, bot) for bot in bots},
                "sortable",
            ),
        ]
    return made
