"""The terminal's short summary. Everything is printed as `Text`, so no name is ever read as markup."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from analyses.measures.targets import MET, MISSED
from reports.findings import ANSWER, LABELS, NOTE, WARNING, Finding, bots_line, content_line
from reports.report import Report
from reports.words import counted, listed
from simulator.shell import command_line
from simulator.storage.format_1 import REPORT

_STYLES = dict.fromkeys((WARNING, MATTERS, MISSED), "bold red") | dict.fromkeys((NEGLIGIBLE, MET), "green")
_STYLES |= {ANSWER: "bold blue", UNDECIDED: "yellow", NOTE: "dim"}
_MOST_FINDINGS = 10
_MOST_EDITS = 8


def print_summary(report: Report, console: Console) -> None:
    results, found = report.results, report.findings
    manifest, path = results.manifest, results.path
    counts = listed([str(count.players) for count in results.counts], 8)
    console.print(Text(f"{manifest.source.title}: {counted(results.games, 'game')} at {counts} players", "bold"))
    if changes := [*(variant.name for variant in manifest.variants), *manifest.edits]:
        console.print(Text(f"Changed by {listed(changes)}."))
    if line := content_line(manifest.source):
        console.print(Text(line, "italic"))
    if report.targets:
        console.print("", Text("Targets", "bold"), findings_table(report.targets), sep="\n")
    for name, lines in report.opening:
        more = [f"...and {len(lines) - _MOST_EDITS} more."] * (len(lines) > _MOST_EDITS)
        console.print("", Text(name, "bold"), *(Text(f"  {line}") for line in lines[:_MOST_EDITS] + more), sep="\n")
    shown = [f for at, f in enumerate(found) if at < _MOST_FINDINGS or f.topic == "seats" or f.kind == ANSWER]
    table = findings_table(shown)
    if len(shown) < len(found):
        table.add_row("", Text(f"The report has {len(found) - len(shown)} more.", "dim"))
    console.print("", table, "", Text(bots_line(report.strategies), "dim"), sep="\n")
    console.print(Text.assemble("Report: ", (str(path / REPORT), "bold")), soft_wrap=True)
    for name in (name for chapter in report.chapters for name in chapter.files):
        console.print(Text(f"Wrote:  {path / name}"), soft_wrap=True)
    if report.plain and len(examples := results.counts[-1].tables["examples"]):
        replay = command_line(["evenhand", "replay", path, "--game", examples["game"][0]])
        console.print(Text(f"Replay: {replay}"), soft_wrap=True)


def findings_table(findings: Sequence[Finding]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for finding in findings:
        table.add_row(Text(LABELS[finding.kind], _STYLES[finding.kind]), Text(finding.text))
    return table
