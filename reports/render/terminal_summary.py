"""The terminal's short summary. Everything is printed as `Text`, so no name is ever read as markup."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from analyses.measures.results import Results
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from analyses.measures.targets import MET, MISSED
from reports.findings import ANSWER, LABELS, NOTE, WARNING, Finding, bots_line, content_line, games_asked
from reports.grades import grade_line
from reports.overview import Overview
from reports.replay_links import replay_command
from reports.report import Report
from reports.words import counted, listed, player_counts
from simulator.shell import command_line
from simulator.storage.format_1 import REPORT

_STYLES = dict.fromkeys((WARNING, MATTERS, MISSED), "bold red") | dict.fromkeys((NEGLIGIBLE, MET), "green")
_STYLES |= {ANSWER: "bold blue", UNDECIDED: "yellow", NOTE: "dim"}
_MOST_FINDINGS = 10
_MOST_EDITS = 8


def print_summary(report: Report, console: Console) -> None:
    _print_head(report.results, console)
    if report.overview:
        _print_overview(report.results, report.overview, console)
    if report.targets:
        console.print("", Text("Targets", "bold"), findings_table(report.targets), sep="\n")
    for name, lines in report.opening:
        shown = lines[:_MOST_EDITS]
        if len(lines) > _MOST_EDITS:
            shown.append(f"...and {len(lines) - _MOST_EDITS} more.")
        console.print("", Text(name, "bold"), *(Text(f"  {line}") for line in shown), sep="\n")
    findings = _shown(report.findings)
    table = findings_table(findings)
    if len(findings) < len(report.findings):
        table.add_row("", Text(f"The report has {len(report.findings) - len(findings)} more.", "dim"))
    console.print("", table, "", Text(grade_line(report.results)), sep="\n")
    console.print(Text(bots_line(report.results.strategies), "dim"), sep="\n")
    if report.results.path:
        _print_files(report, report.results.path, console)


def _print_head(results: Results, console: Console) -> None:
    manifest = results.manifest
    title = f"{manifest.source.title}: {counted(results.games, 'game')}"
    if results.counts:
        title += f" at {player_counts(*(count.players for count in results.counts))}"
    if asked := games_asked(results):
        title += f" ({asked})"
    console.print(Text(title, "bold"))
    if changes := [*(variant.name for variant in manifest.variants), *manifest.edits]:
        console.print(Text(f"Changed by {listed(changes)}."))
    if line := content_line(manifest.source):
        console.print(Text(line, "italic"))


def _print_overview(results: Results, overview: Overview, console: Console) -> None:
    console.print("", Text(overview.verdict.text, f"bold {_STYLES[overview.verdict.kind]}"), sep="\n")
    if not overview.shortlist:
        return
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for place, item in enumerate(overview.shortlist, start=1):
        table.add_row(f"{place}.", Text(f"{item.reason} {item.direction}"))
    console.print("", Text("Look at these tonight", "bold"), table, sep="\n")
    example = overview.shortlist[0].example
    if example and (command := replay_command(results, example)):
        console.print(Text(f"A game for the first: {command} --open", "dim"), soft_wrap=True)


def _shown(findings: Sequence[Finding]) -> list[Finding]:
    """The first few, and those that are never cut. Notes on the input take no other finding's place."""
    first = [finding for finding in findings if not finding.about_input][:_MOST_FINDINGS]
    return [
        each for each in findings if each in first or each.is_urgent or each.kind == ANSWER or each.topic == "seats"
    ]


def _print_files(report: Report, folder: Path, console: Console) -> None:
    console.print(Text.assemble("Report: ", (str(folder / REPORT), "bold")), soft_wrap=True)
    for chapter in report.chapters:
        for file in chapter.files:
            console.print(Text(f"Wrote:  {file}"), soft_wrap=True)
    counts = report.results.counts
    if report.plain and counts and len(examples := counts[-1].tables["examples"]):
        replay = command_line(["evenhand", "replay", folder, "--game", examples["game"][0]])
        console.print(Text(f"Replay: {replay}"), soft_wrap=True)


def findings_table(findings: Sequence[Finding]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for finding in findings:
        table.add_row(Text(LABELS[finding.kind], _STYLES[finding.kind]), Text(finding.text))
    return table
