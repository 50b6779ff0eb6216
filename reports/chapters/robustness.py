"""Which seat and card findings survive a change of bots."""

from collections.abc import Iterator
from functools import partial

from analyses.measures.results import Results, Row, labelled
from analyses.measures.robustness import DEPENDS, GROWS, HOLDS, UNCLEAR, Robustness, robustness
from analyses.measures.standouts import outcome
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from reports.blocks import Block, Cell, Heading
from reports.chapter import Chapter
from reports.columns import Column, estimate, tabulate, text
from reports.findings import ANSWER, NOTE, Finding
from reports.words import figure, listed, player_counts, player_games, signed

_BADGES = {HOLDS: NEGLIGIBLE, GROWS: MATTERS, DEPENDS: UNDECIDED, UNCLEAR: NOTE}


def chapter(results: Results) -> Chapter:
    made = Chapter()
    for count in results.counts:
        if not results.arms_at("field", count.players):
            continue
        found = robustness(results, count)
        made.add_table("by_bot", labelled(found.by_bot, players=count.players))
        made.add_table("robustness", labelled(found.labels, players=count.players))
        made.data["robustness"] = made.tables["robustness"].to_dicts()
        if not count.rivalry.competitive:
            made.findings += _outcome_findings(results, count.players)
        if len(found.labels):
            made.findings += _findings(found, count.players)
            made.blocks += _blocks(found, count.players)
    return made


def _outcome_findings(results: Results, players: int) -> Iterator[Finding]:
    """The win rate or the average score of each bot that finished a game."""
    rows = {entry.name: row for entry, field in results.arms_at("field", players) if (row := outcome(field))}
    if rows:
        first = next(iter(rows.values()))
        figures = [f"{figure(row['value'], row['kind'])} for {bot} bots" for bot, row in rows.items()]
        unit = " in 100" if first["kind"] == "share" else ""
        words = f"In {player_games(players)}, the {first['title'].lower()}{unit} is {listed(figures, 12)}."
        yield Finding(ANSWER, "run", players, words, 1)


def _findings(found: Robustness, players: int) -> Iterator[Finding]:
    games = player_games(players)
    for label, rows in found.spans.items():
        items = listed([f"{row['item']} ({signed(row['least'])} to {signed(row['most'])})" for row in rows], 5)
        yield Finding(ANSWER, "bots", players, f"{label.capitalize()}, in {games}: {items}.")
    words = f"In {games}, {len(found.harmless)} of the {len(found.labels)} seats and cards matter under no bot."
    if varied := found.harmless_but_varied:
        words += f" Of those, the size of the edge depends on the bot for {listed(varied)}."
    yield Finding(ANSWER, "bots", players, words, -1)


def _blocks(found: Robustness, players: int) -> Iterator[Block]:
    games = dict(found.by_bot["bot", "games"].rows())
    edges = {(row["kind"], row["item"], row["bot"]): row for row in found.by_bot.to_dicts()}

    def edge_under(bot: str, row: Row) -> Cell:
        return estimate("edge")(edges[row["kind"], row["item"], bot])

    columns: dict[str, Column] = {
        "Seat or card": text("item"),
        "Finding": lambda row: Cell(row["label"], badge=_BADGES[row["label"]]),
    }
    columns |= {bot: partial(edge_under, bot) for bot in games}
    yield Heading(f"Other bots, {player_counts(players)}", f"bots-{players}", 2)
    yield (
        "Each seat's advantage and each card's effect, in wins in 100, at a table full of each bot. Slower bots "
        f"play fewer games: {listed([f'{bot} {played:,}' for bot, played in games.items()], 12)}."
    )
    rows = found.labels.sort("matters_for_some", descending=True, maintain_order=True)
    yield tabulate(rows.to_dicts(), columns, "sortable")
