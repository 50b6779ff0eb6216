"""A page for a publisher. It prints to two sheets, and holds no commands."""

from collections.abc import Iterator
from functools import partial

from analyses.measures.cards import NOT_RATED
from analyses.measures.results import CountResults, Results, Row
from analyses.measures.standouts import card_standing, edge, outcome, worst_seat
from analyses.measures.targets import left_alone
from reports.blocks import Block, Bullets, Cell, Heading, Page, Paragraph, Quiet, Section
from reports.card_words import group_of
from reports.chapters import win_rate
from reports.chapters.cards import strength_chart
from reports.columns import Column, amount, badge, tabulate
from reports.findings import WARNING, bots_line, stand_in_line
from reports.grades import grade_line
from reports.report import Report
from reports.report_page import verdict_block
from reports.words import counted, fair_share, in_100, listed, number, player_counts, player_games

MOST_ABOUT = 1_200  # characters in the designer's paragraph, for it to fit
_MOST_CARDS = 40
_MOST_WARNINGS = 3
_MOST_BOTS = 4


def summary_page(report: Report, about: str) -> Page:
    """`report` is a plain one."""
    assert report.overview
    results = report.results
    title = results.manifest.source.title
    first: list[Block] = [Paragraph(about, "about")] if about else []
    first.append(verdict_block(report.overview.verdict))
    if report.overview.shortlist:
        first.append(Bullets([item.reason for item in report.overview.shortlist]))
    first += [*_doubts(report), *_seats(results), *_length(results)]
    second = [*_cards(results), *_bots(results)]
    games = sum(count.games for count in results.counts)
    facts = f"{games:,} simulated games at {player_counts(*(count.players for count in results.counts))}"
    head: list[Block] = [Heading([f"{title} ", Quiet("balance summary")], level=1), Paragraph(facts, "quiet")]
    return Page(f"{title}: balance summary", head, [Section("summary", first), Section("cards", second)])


def _doubts(report: Report) -> Iterator[Block]:
    """Of each warning, the first sentence, which says what is wrong. The rest says what to type."""
    manifest = report.results.manifest
    warnings = [finding.text for finding in report.findings if finding.kind == WARNING]
    said = [text.partition(". ")[0].removesuffix(".") for text in warnings[:_MOST_WARNINGS]]
    if len(warnings) > _MOST_WARNINGS:
        said.append(f"The full report has {counted(len(warnings) - _MOST_WARNINGS, 'more warning')}")
    if stand_in := stand_in_line(manifest.source):
        said.append(f"{stand_in}, invented for testing")
    if rulings := len(manifest.assumed) + sum(setting.assumed for setting in manifest.settings):
        said.append(f"The games rest on {counted(rulings, 'assumed ruling')}, which the full report lists")
    if alone := sorted({card for count in report.results.counts for card in left_alone(count)}):
        said.append(f"At the designer's wish, these cards were not judged: {listed(alone, 8)}")
    if changes := len(manifest.variants) + len(manifest.edits):
        said.append(f"The game was played with {counted(changes, 'change')} to its files")
    if said:
        yield Paragraph(f"{'. '.join(said)}.", "stand-in")


def _seats(results: Results) -> Iterator[Block]:
    rivals = [count for count in results.counts if count.rivalry.competitive and count.sums.finished]
    others = [count for count in results.counts if not count.rivalry.competitive and outcome(count)]
    yield Heading("Seats" if rivals else "Results", level=2)
    yield from map(win_rate.outcome_sentence, others)
    if not rivals:
        return
    rows = [{**worst_seat(count), "count": count, "games_to_settle": None} for count in rivals]
    columns: dict[str, Column] = {"Players": lambda row: Cell(player_counts(row["count"].players))}
    columns |= {f"Seat {seat + 1}": partial(_seat_cell, seat) for seat in range(rivals[-1].players)}
    columns |= {"Fair": amount("fair", fair_share), "Verdict": badge()}
    yield f"Wins in 100. A gap matters if it is surely more than {results.tolerance:g}."
    yield tabulate(rows, columns)


def _seat_cell(seat: int, row: Row) -> Cell:
    seats = row["count"].tables["seats"].to_dicts()
    if seat >= len(seats):
        return Cell("", number=0)
    return Cell(in_100(seats[seat]["win_share"]), number=seats[seat]["win_share"], shade=edge(seats[seat]))


def _length(results: Results) -> Iterator[Block]:
    rows = [
        {row["measure"]: row for row in count.tables["spread"].to_dicts()} | {"players": count.players}
        for count in results.counts
        if count.sums.finished
    ]
    if not rows:
        return
    unit = results.manifest.length_unit
    columns: dict[str, Column] = {"Players": lambda row: Cell(player_counts(row["players"]))}
    columns[f"Usual {unit}"] = lambda row: amount("median", number)(row["length"])
    columns["Nine in ten end within"] = lambda row: amount("p90", number)(row["length"])
    if all("minutes" in row for row in rows):
        columns["Usual minutes, estimated"] = lambda row: amount("median", number)(row["minutes"])
    yield Heading("Length", level=2)
    yield tabulate(rows, columns)


def _rated(count: CountResults) -> list[Row]:
    rows = [row for group in count.entry.groups for row in card_standing(count, group).rated]
    return sorted(rows, key=lambda row: -row["strength"])


def _cards(results: Results) -> Iterator[Block]:
    """At the largest of the player counts that rate the most cards."""
    count = max(reversed(results.counts), key=lambda count: len(_rated(count)))
    rated = _rated(count)
    if not len(count.tables["cards"]):
        return
    yield Heading("Cards", level=2)
    if not rated:
        yield "No card could be rated."
        return
    words = f"The wins that each card adds in {player_games(count.players)}. Lines are 95% ranges, and the green band "
    words += "is the tolerance. A red diamond is surely outside it, a blue dot surely inside, and a square undecided."
    if unrated := len(count.tables["cards"].filter(tier=NOT_RATED)):
        words += f" {counted(unrated, 'card')} could not be rated."
    if len(rated) > _MOST_CARDS:
        words += f" These are the {_MOST_CARDS // 2} strongest and the {_MOST_CARDS // 2} weakest of {len(rated)}."
        rated = [*rated[: _MOST_CARDS // 2], *rated[-_MOST_CARDS // 2 :]]
    yield words
    yield strength_chart(rated, group_of(count, rated[0]), results.tolerance)


def _bots(results: Results) -> Iterator[Block]:
    bots = results.manifest.strategies
    about = [f'The {bot.name} bot: "{bot.description}"' for bot in bots[:_MOST_BOTS] if bot.description]
    yield Heading("Who played", level=2)
    yield " ".join([bots_line(bots), *about])
    yield grade_line(results)
