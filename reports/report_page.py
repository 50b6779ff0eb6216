"""A report as a page: its head, its findings, its chapters and how it was run."""

from collections.abc import Iterator, Sequence

from analyses.measures.results import Results
from reports.blocks import (
    Badge,
    Block,
    Bold,
    Bullets,
    Contents,
    Definitions,
    FindingList,
    Heading,
    Page,
    Paragraph,
    Quiet,
    Section,
    Span,
    with_code,
)
from reports.chapters import card_grid
from reports.chapters.how_it_was_run import how_it_was_run
from reports.findings import LABELS, WARNING, Finding, bots_line, content_line, games_asked
from reports.grades import grade_line
from reports.overview import Overview
from reports.replay_links import replay_link
from reports.report import Report
from reports.words import player_counts


def report_page(report: Report) -> Page:
    results = report.results
    title = results.manifest.source.title
    blocks = [block for chapter in report.chapters for block in chapter.blocks]
    blocks += [block for chapter in report.chapters for block in chapter.appendix]
    blocks += how_it_was_run(results)
    lead, parts = _split_at_main_headings(blocks)
    contents = Contents([heading for heading, _ in parts])
    sections = [Section("findings", [*_findings(report), contents, *lead])]
    sections += [Section(heading.anchor, [Heading(heading.text, level=2), *rest]) for heading, rest in parts]
    head: list[Block] = [Heading([f"{title} ", Quiet(report.kind)], level=1), *_head(results)]
    return Page(f"{title}: {report.kind}", head, sections)


def _split_at_main_headings(blocks: Sequence[Block]) -> tuple[list[Block], list[tuple[Heading, list[Block]]]]:
    """The blocks before the first heading of level 2, and then each such heading with the blocks under it."""
    lead: list[Block] = []
    parts: list[tuple[Heading, list[Block]]] = []
    under = lead
    for block in blocks:
        if isinstance(block, Heading) and block.level == 2:
            under = []
            parts.append((block, under))
        else:
            under.append(block)
    return lead, parts


def _head(results: Results) -> Iterator[Block]:
    manifest = results.manifest
    facts = [f"{results.games:,} games"]
    if asked := games_asked(results):
        facts[0] += f" in all ({asked})"
    if results.counts:
        facts.append(player_counts(*(count.players for count in results.counts)))
    facts += [f"seed {manifest.seed}", *(variant.name for variant in manifest.variants), *manifest.edits]
    yield Paragraph(" · ".join(facts), "quiet")
    if line := content_line(manifest.source):
        yield Paragraph(with_code(line), "stand-in")


def verdict_block(verdict: Finding) -> Block:
    return Paragraph([Badge(LABELS[verdict.kind], verdict.kind), " ", verdict.text], "verdict")


def shortlist_blocks(results: Results, overview: Overview) -> Iterator[Block]:
    items: list[list[Span]] = []
    for item in overview.shortlist:
        items.append([item.reason, " ", Bold(item.direction)])
        if item.example:
            items[-1] += [" ", replay_link(results, item.example, item.example_words)]
    if items:
        yield Heading("Look at these tonight", level=2)
        yield Bullets(items, numbered=True)
    if len(items) > 1:
        yield Paragraph("One fault can make or hide another, so mend the first, and then run again.", "quiet")
    if overview.left_off:
        yield Paragraph(f"The findings below have {overview.left_off:,} more.", "quiet")


def _findings(report: Report) -> Iterator[Block]:
    findings = report.findings
    if report.overview:
        yield verdict_block(report.overview.verdict)
        if warnings := [finding for finding in findings if finding.kind == WARNING]:
            yield FindingList(warnings)
        findings = [finding for finding in findings if finding.kind != WARNING]
        yield from shortlist_blocks(report.results, report.overview)
        yield from card_grid.blocks(report.results)
    if report.opening:
        yield Heading("Edits", level=2)
        yield Definitions(report.opening)
    if report.targets:
        yield Heading("Targets", level=2)
        yield FindingList(report.targets)
    yield Heading("Findings", level=2)
    yield FindingList(findings)
    verdicts: list[Span] = [
        "A gap ", Bold("matters"), f" if it is surely more than {report.results.tolerance:g} wins in 100, ",
        "is ", Bold("fine"), " if it is surely less, and is otherwise ", Bold("undecided"), ".",
    ]  # fmt: skip
    yield Paragraph(grade_line(report.results))
    yield Paragraph([bots_line(report.results.strategies), " ", *verdicts], "quiet")
