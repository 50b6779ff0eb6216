"""A plain run: seats, strategies, cards and the shape of a game, at each player count."""

from collections.abc import Iterator
from functools import partial

from analyses.measures.results import TABLES, CountResults, Results
from reports.blocks import Block, Lazy, Paragraph, players_heading
from reports.chapter import Chapter
from reports.chapters import card_findings, cards, seats, shape, win_rate
from reports.json_rows import count_data


def chapter(results: Results) -> Chapter:
    made = Chapter(data={"results": [count_data(count) for count in results.counts]})
    if results.counts:
        made.tables = {name: results.table(name) for name in TABLES}
    made.findings += card_findings.findings(results)
    for count in results.counts:
        if count.sums.finished:
            if count.rivalry.competitive:
                made.findings += seats.findings(results, count)
            else:
                made.findings.append(win_rate.finding(results, count))
            made.findings += shape.findings(count)
        made.appendix += [players_heading(count.players), Lazy(partial(_blocks, results, count))]
    return made


def _blocks(results: Results, count: CountResults) -> Iterator[Block]:
    games = f"{count.games:,} games"
    if count.unfinished:
        games += f", of which {count.unfinished:,} were stopped unfinished and are left out"
    yield Paragraph(f"{games}. In the charts, lines are 95% ranges and the green band is the tolerance.", "quiet")
    if count.rivalry.competitive:
        yield from seats.blocks(results, count)
    else:
        yield from win_rate.blocks(results, count)
    yield from cards.blocks(results, count)
    yield from shape.blocks(results, count)
