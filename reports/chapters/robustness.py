"""Which seat and card findings survive a change of bots."""

from collections.abc import Iterator, Mapping
from functools import partial

from analyses.measures.comparisons import VariantChanges
from analyses.measures.results import Results, Row, labelled
from analyses.measures.robustness import (
    DEPENDS,
    FINE,
    GROWS,
    HELPS,
    HOLDS,
    HOLDS_FOR_SOME,
    HURTS,
    UNCLEAR,
    Robustness,
    robustness,
    robustness_of_changes,
)
from analyses.measures.standouts import outcome
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from reports.blocks import Block, Cell, Heading
from reports.chapter import Chapter
from reports.columns import Column, estimate, tabulate, text
from reports.findings import ANSWER, NOTE, Finding
from reports.words import figure, listed, player_counts, player_games, signed

_BADGES = {HOLDS: NEGLIGIBLE, HOLDS_FOR_SOME: NEGLIGIBLE, GROWS: MATTERS, DEPENDS: UNDECIDED, UNCLEAR: NOTE}
# What holds, in words.
_OF_EDGES = {HELPS: "an advantage", HURTS: "a disadvantage", FINE: "no edge beyond the tolerance"}
_OF_CHANGES = {HELPS: "a gain", HURTS: "a loss", FINE: "no change beyond the tolerance"}


def chapter(results: Results) -> Chapter:
    made = Chapter()
    for count in results.counts:
        if not results.arms_at("field", count.players):
            continue
        found = robustness(results, count)
        _add_tables(made, found, players=count.players)
        if not count.rivalry.competitive:
            made.findings += _outcome_findings(results, count.players)
        if len(found.labels):
            sentences = _sentences(found, count.players, _OF_EDGES)
            made.findings += [Finding(ANSWER, "bots", count.players, words, size) for words, size in sentences]
            made.blocks.append(Heading(f"Other bots, {player_counts(count.players)}", f"bots-{count.players}", 2))
            made.blocks += _blocks(found, "Each seat's advantage and each card's strength", _OF_EDGES)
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


def add_robust_changes(made: Chapter, results: Results, changes: VariantChanges, topic: str) -> None:
    """For a comparison: whether each bot sees the same changes."""
    name, players = changes.entry.name, changes.after.players
    found = robustness_of_changes(results, name, changes.after)
    if not found or not len(found.labels):
        return
    _add_tables(made, found, variant=name, players=players)
    bots = found.by_bot["bot"].n_unique()
    for way, items in found.same_way_for_all.items():
        words = f"With {name}, in {player_games(players)}, all {bots} bots see {_OF_CHANGES[way]} for {listed(items)}."
        made.findings.append(Finding(ANSWER, topic, players, words))
    for words, size in _sentences(found, players, _OF_CHANGES):
        made.findings.append(Finding(ANSWER, topic, players, f"With {name}. {words}", size - 1))
    made.blocks.append(Heading(f"{name}, with other bots", f"{topic}-{players}"))
    made.blocks += _blocks(found, "The change in each seat's wins and each card's rating", _OF_CHANGES)


def _add_tables(made: Chapter, found: Robustness, **labels: int | str) -> None:
    made.add_table("by_bot", labelled(found.by_bot, **labels))
    made.add_table("robustness", labelled(found.labels, **labels))
    made.data["robustness"] = made.tables["robustness"].to_dicts()


def _sentences(found: Robustness, players: int, holding: Mapping[str, str]) -> Iterator[tuple[str, float]]:
    """Each with a size, which puts them in order."""
    games = player_games(players)
    for (label, holds), rows in found.spans.items():
        items = listed([f"{row['item']} ({signed(row['least'])} to {signed(row['most'])}, by bot)" for row in rows], 5)
        words = f"{label.capitalize()}, in {games}: {f'{holding[holds]} for ' if holds else ''}{items}."
        if label == HOLDS_FOR_SOME:
            bots = dict.fromkeys(bot for row in rows for bot in row["too_few_games"].split(", "))
            words += f" There are too few games of {listed(list(bots))} to say."
        yield words, 0
    harmless = found.harmless
    if not len(harmless):
        return
    words = f"In {games}, {len(harmless)} of the {len(found.labels)} seats and cards are not shown to matter under any "
    if shown := len(harmless.filter(label=HOLDS)):
        words += f"bot. For {shown} of those, every bot shows {holding[FINE]}."
    else:
        words += "bot. It would take more games to show that they are fine under all."
    if varied := harmless.filter(label=DEPENDS)["item"].to_list():
        words += f" The size depends on the bot for {listed(varied)}."
    yield words, -1


def _blocks(found: Robustness, what: str, holding: Mapping[str, str]) -> Iterator[Block]:
    games = dict(found.by_bot["bot", "games"].rows())
    edges = {(row["kind"], row["item"], row["bot"]): row for row in found.by_bot.to_dicts()}

    def edge_under(bot: str, row: Row) -> Cell:
        return estimate("edge")(edges[row["kind"], row["item"], bot])

    def finding(row: Row) -> Cell:
        colour = MATTERS if row["holds"] in (HELPS, HURTS) else _BADGES[row["label"]]
        return Cell(row["label"], holding.get(row["holds"], ""), badge=colour)

    columns: dict[str, Column] = {"Seat or card": text("item"), "Finding": finding}
    columns |= {bot: partial(edge_under, bot) for bot in games}
    yield (
        f"{what}, in wins in 100, at a table full of each bot. Slower bots play fewer games: "
        f"{listed([f'{bot} {played:,}' for bot, played in games.items()], 12)}."
    )
    rows = found.labels.sort("matters_for_some", descending=True, maintain_order=True)
    yield tabulate(rows.to_dicts(), columns, "sortable")
