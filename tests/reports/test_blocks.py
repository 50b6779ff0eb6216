"""The blocks that pages are made of."""

from typing import get_args

import pytest

import evenhand
from reports import blocks
from reports.findings import Finding
from reports.render import charts
from reports.render.html_page import page_html
from simulator.interface.board import Board, Link, Piece, Space
from tests.released.test_stored import unpacked

TYPED = "<i>`a` & b</i>"
BOARD = Board([Space("A", 0, 0, TYPED, TYPED), Space("B", 1, 0)], [Link(0, 1, TYPED)], legend={TYPED: "#fff"})
SPANS = [
    TYPED,
    blocks.Bold(TYPED),
    blocks.Code(TYPED),
    blocks.Quiet(TYPED),
    blocks.Small(TYPED),
    blocks.Badge(TYPED, ""),
    blocks.Link(TYPED, TYPED),
    blocks.Replay(TYPED, None, None, TYPED),
]
BLOCKS = [
    TYPED,
    blocks.Paragraph(SPANS),
    blocks.Heading(TYPED),
    blocks.Preformatted(TYPED),
    blocks.Bullets([TYPED]),
    blocks.Definitions([(TYPED, [TYPED])]),
    blocks.FindingList([Finding("note", "run", None, TYPED)]),
    blocks.Contents([blocks.Heading(TYPED)]),
    blocks.DataTable([TYPED], [[blocks.Cell(TYPED, TYPED)], [blocks.Cell(TYPED, badge="note")]], "sortable"),
    blocks.DataTable([TYPED] * 5, [[blocks.Cell(TYPED)] * 5]),
    blocks.Chart(lambda: "data:,", TYPED),
    blocks.BoardPicture(BOARD, TYPED),
    blocks.BoardLegend(BOARD),
    blocks.Position(BOARD, [Piece(0, TYPED, 0, TYPED)]),
    blocks.Captioned(TYPED, TYPED),
    blocks.Group([TYPED]),
    blocks.Folded(TYPED, [TYPED]),
    blocks.Lazy(lambda: [TYPED]),
    blocks.Stepper([blocks.Step(TYPED, [TYPED], [0])], [TYPED]),
    blocks.Section("part", [TYPED]),
]


def test_every_kind_of_block_is_tried_here():
    assert {type(block) for block in BLOCKS} == set(get_args(blocks.Block))
    assert {type(span) for span in SPANS} == set(get_args(blocks.Span))


@pytest.mark.parametrize("block", BLOCKS, ids=lambda block: type(block).__name__)
def test_a_block_shows_its_text_as_it_was_typed(block):
    page = page_html(blocks.Page("Title", [], [block]))
    assert "&lt;i&gt;`a` &amp; b&lt;/i&gt;" in page
    assert "<i>" not in page
    assert "&amp;lt;" not in page


@pytest.mark.parametrize("name", ["assemble", "compare", "sweep", "tournament", "suggest"])
def test_only_a_page_draws_charts(name, monkeypatch):
    drawn = []
    for chart in ("intervals", "histogram", "curves"):
        monkeypatch.setattr(charts, chart, lambda *_: drawn.append(1) or "data:,")
    result = evenhand.open_run(unpacked(name)[0])
    assert result.summary()["findings"]
    assert not drawn
    evenhand.report(result)
    assert drawn
