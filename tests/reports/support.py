"""A report in each of its forms."""

import io
import json
import re

from rich.console import Console

from reports.render.excel_workbook import workbook_bytes
from reports.render.html_page import page_html
from reports.render.terminal_summary import print_summary
from reports.report_page import report_page


def printed(report):
    console = Console(file=io.StringIO(), width=10_000)
    print_summary(report, console)
    return console.file.getvalue()


def told_every_way(report):
    """The text of the page and the terminal. It checks that every form can be made, and that links lead somewhere."""
    json.dumps(report.summary(), allow_nan=False)
    assert workbook_bytes(report)
    body = page_html(report_page(report)).partition("<body>")[2].partition("<script>")[0]
    assert set(re.findall(r'href="#([^"]*)"', body)) <= set(re.findall(r' id="([^"]*)"', body))
    text = re.sub(r"<[^>]*>", "", body) + printed(report)
    assert not re.search(r"\b(nan|None|inf)\b", text)
    return text
