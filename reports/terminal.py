"""The terminal's short summary. Everything is printed as `Text`, so no name is ever read as markup."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from analyses.results import Results
from analyses.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from reports.findings import LABELS, NOTE, WARNING, bots_line, content_line, findings
from reports.words import command_line, counted, listed
from simulator.run_folder import REPORT

_STYLES = {WARNING: "bold red", MATTERS: "bold red", UNDECIDED: "yellow", NEGLIGIBLE: "green", NOTE: "dim"}
_MOST_FINDINGS = 10


def print_summary(results: Results, console: Console) -> None:
    manifest, found, path = results.manifest, findings(results), results.folder.path
    counts = listed([str(count.players) for count in results.counts], 8)
    console.print(Text(f"{manifest.source.title}: {counted(results.games, 'game')} at {counts} players", "bold"))
    if changes := [*(variant.name for variant in manifest.variants), *manifest.edits]:
        console.print(Text(f"Changed by {listed(changes)}."))
    if line := content_line(manifest.source):
        console.print(Text(line, "italic"))
    shown = [finding for at, finding in enumerate(found) if at < _MOST_FINDINGS or finding.topic == "seats"]
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    for finding in shown:
        table.add_row(Text(LABELS[finding.kind], _STYLES[finding.kind]), Text(finding.text))
    if len(shown) < len(found):
        table.add_row("", Text(f"The report has {len(found) - len(shown)} more.", "dim"))
    console.print("", table, "", Text(bots_line(results), "dim"), sep="\n")
    last = results.counts[-1]
    replay = ["evenhand", "replay", path, "--game", last.tables["examples"]["game"][0]]
    console.print(Text.assemble("Report: ", (str(path / REPORT), "bold")), soft_wrap=True)
    console.print(Text(f"Replay: {command_line(replay)}"), soft_wrap=True)
