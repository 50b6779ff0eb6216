"""The end of every report: the command, the bots, the content and the settings that its games were played with."""

from collections.abc import Iterator

from analyses.measures.results import Results
from analyses.measures.statistics import UNDECIDED
from reports.blocks import Badge, Block, Bold, Bullets, Cell, Code, DataTable, Heading, Paragraph, Preformatted, Span
from reports.words import counted, player_counts
from simulator.interface.source import is_rules_file
from simulator.shell import command_line
from simulator.storage.format_1 import ARMS, TABLES
from simulator.storage.manifest import Manifest
from strategies.kinds import in_words
from strategies.stored import usual_bots


def how_it_was_run(results: Results) -> Iterator[Block]:
    manifest = results.manifest
    yield Heading("How this was run", "reproduce", 2)
    given = Code(command_line(manifest.command))
    if from_folder := _command_from_folder(results):
        yield "This folder holds the game as it was. So this plays the same games again, even after your files change:"
        yield Preformatted(Code(command_line(from_folder)))
        yield Paragraph(["The command that was given, which plays your files as they are now: ", given], "quiet")
    else:
        yield "This command plays the same games again, but only so long as the game's files are the same:"
        yield Preformatted(given)
    yield Paragraph(list(_record(results)), "quiet")
    yield Heading("Bots")
    yield DataTable([], [[Cell(bot.name), Cell(bot.description, in_words(bot))] for bot in results.strategies])
    if content := list(_content_rows(manifest)):
        yield Heading("Content")
        yield DataTable([], content)
    yield from _setting_blocks(manifest)


def _command_from_folder(results: Results) -> list[str] | None:
    """None if there is no folder, if it is only one arm of a run, or if the bots were fitted to each version."""
    manifest, folder = results.manifest, results.path
    if folder is None or folder.parent.name == ARMS or "retune" in manifest.asked:
        return None
    held = {"variants", "edits", "both"} | ({"strategies"} if usual_bots(manifest) else set())
    asked = {name: values for name, values in manifest.asked.items() if name not in held} | {"game": [str(folder)]}
    if manifest.kind == "compare":
        asked["variants"] = [str(folder / ARMS / entry.folder) for entry in results.planned("variant")]
    return manifest.model_copy(update={"asked": asked}).command


def _record(results: Results) -> Iterator[Span]:
    manifest = results.manifest
    versions = ", ".join(f"{name} {version}" for name, version in manifest.versions.items())
    yield f"Run on {manifest.created[:10]} with {versions}, and version {manifest.rules_version} of the game's rules."
    if results.counts:
        yield " Equal results have equal digests: "
    for count in results.counts:
        yield Code(count.digest)
        yield f" at {player_counts(count.players)}"
        yield "." if count is results.counts[-1] else ", "
    if results.path:
        yield from (" Every table is also a CSV file in the ", Code(TABLES), " folder beside this report.")


def _content_rows(manifest: Manifest) -> Iterator[list[Cell]]:
    source = manifest.source
    if source.is_text:
        yield [Cell(source.code), Cell(counted(len(source.text), "line"))]
    for sheet in source.sheets.values():
        if source.is_text and is_rules_file(sheet.name):  # dice, or a standard pack
            continue
        words: list[Span] = [counted(len(sheet.rows), "row")]
        if sheet.stand_in:
            words += [" ", Badge("Stand-in", UNDECIDED)]
        yield [Cell(sheet.name), Cell(words)]
    for variant in manifest.variants:
        yield [Cell(f"Variant {variant.name}"), Cell(variant.description)]
    for edit in manifest.edits:
        yield [Cell("Edit"), Cell(Code(edit))]


def _setting_blocks(manifest: Manifest) -> Iterator[Block]:
    yield Heading("Settings")
    if any(setting.assumed for setting in manifest.settings):
        yield Paragraph([Bold("Assumed"), " marks a ruling on something that the rulebook leaves open."])
    rows = []
    for setting in manifest.settings:
        usual = "" if setting.value == setting.default else f"usually {setting.default}"
        mark = Cell("Assumed", badge=UNDECIDED) if setting.assumed else Cell("")
        rows.append([Cell(setting.meaning, f"rules.{setting.name}"), Cell(Bold(setting.value), usual), mark])
    yield DataTable([], rows)
    if manifest.assumed:
        yield Heading("Other assumed rulings")
        yield Bullets(manifest.assumed)
