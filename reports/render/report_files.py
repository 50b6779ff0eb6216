"""Writing into a run folder: its report, with the tables beside it, and its other pages."""

from pathlib import Path

from analyses.inspect.replay import Story
from reports.blocks import Page
from reports.render.csv_tables import csv_bytes
from reports.render.excel_workbook import workbook_bytes
from reports.render.html_page import page_html
from reports.replay_links import page_name
from reports.replay_page import replay_page
from reports.report import Report
from reports.report_page import report_page
from simulator.storage.format_1 import REPORT, TABLES, WORKBOOK
from simulator.storage.outputs import Outputs


def write_report(report: Report, folder: Path) -> Path:
    """It replaces the whole of any earlier report, workbook included."""
    outputs = Outputs(folder)
    files = {REPORT: page_html(report_page(report)).encode()}
    files |= {f"{TABLES}/{name}.csv": csv_bytes(table) for name, table in report.tables.items() if len(table)}
    if WORKBOOK in outputs.names:
        files[WORKBOOK] = workbook_bytes(report)
    outputs.write(files, stale=outputs.of_the_report)
    return folder / REPORT


def write_replay(story: Story, folder: Path) -> Path:
    return write_page(replay_page(story), folder, page_name(story.players, story.number))


def write_page(page: Page, folder: Path, name: str) -> Path:
    Outputs(folder).write({name: page_html(page).encode()})
    return folder / name
