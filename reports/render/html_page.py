"""Drawing a page of blocks as one HTML file that needs nothing else. All text is escaped."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from reports.blocks import Block, Cell, Page, Paragraph, Replay, Text
from reports.findings import LABELS
from reports.render.board_layout import BoardLayout
from reports.words import number
from simulator.interface.board import Board

_replay_address: ContextVar[Callable[[Replay], str] | None] = ContextVar("replay_address", default=None)


def page_html(page: Page) -> str:
    return _templates().get_template("page.html").render(page=page)


def blocks_html(blocks: Iterable[Block], address_of: Callable[[Replay], str], board: Board | None = None) -> str:
    """For the inside of another page, which can play any game that is pointed to. `board` is that of any positions."""
    token = _replay_address.set(address_of)
    try:
        ground = _by_kind("board.html", "shared_ground", BoardLayout(board)) if board else ""
        return ground + str(_draw(blocks))
    finally:
        _replay_address.reset(token)


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("reports.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"number": number, "shade": _shade, "sort_key": _sort_key}
    environment.globals |= {"draw": _draw, "inline": _inline, "laid_out": BoardLayout, "labels": LABELS}
    return environment


def _by_kind(template: str, kind: str, item: object) -> str:
    macro = getattr(_templates().get_template(template).module, kind)
    return str(macro(item))


def _draw(blocks: Iterable[Block]) -> Markup:
    whole = (Paragraph(block) if isinstance(block, str) else block for block in blocks)
    return Markup("".join(_by_kind("blocks.html", block.kind, block) for block in whole))


def _inline(text: Text) -> Markup:
    if isinstance(text, str):
        return Markup.escape(text)
    if isinstance(text, Iterable):
        return Markup().join(map(_inline, text))
    if isinstance(text, Replay):
        address_of = _replay_address.get()
        if address_of is None:
            return _inline(text.in_its_place)
        return Markup('<a href="{}">{}</a>').format(address_of(text), text.text)
    return Markup(_by_kind("spans.html", text.kind, text))


def _sort_key(cell: Cell) -> str | float:
    if cell.sort_by is not None:
        return cell.sort_by
    if cell.number is not None:
        return cell.number
    return cell.text if isinstance(cell.text, str) else ""


def _shade(edge: float) -> str:
    """A cell's colour: blue above a fair share and orange below it, at full strength 25 wins in 100 away."""
    colour = "37, 99, 168" if edge > 0 else "214, 106, 28"
    return f"rgba({colour}, {min(abs(edge) * 2, 0.5):.2f})"
