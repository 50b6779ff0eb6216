"""What each of a game's screens is, and how it gets things done without holding up the page."""

import asyncio
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape, unescape
from typing import TypeVar

from nicegui import ui

from evenhand.workbench.screens import parts
from evenhand.workbench.state.bench import Bench
from evenhand.workbench.state.desk import Desk
from evenhand.workbench.state.editing import Texts
from evenhand.workbench.state.failures import in_words
from evenhand.workbench.state.reading import Reading
from evenhand.workbench.state.rewording import SNAG_COMMAND, without_flags, without_folders
from reports.blocks import Block, Replay
from reports.render.html_page import blocks_html
from simulator.errors import Problem
from simulator.interface.board import Board

T = TypeVar("T")


class Screen:
    """One tab's view of a desk. It is drawn again from nothing only when its `shape` changes."""

    def __init__(self, bench: Bench, desk: Desk, query: Mapping[str, str]) -> None:
        self.bench = bench
        self.desk = desk
        self.query = query
        self.client = ui.context.client
        self.reading: Reading = desk.reading  # as it was last drawn

    def shape(self) -> object:
        return None

    def problems_for_the_frame(self) -> Sequence[Problem]:
        """Those that it does not show itself."""
        return self.reading.problems

    async def draw(self) -> None:
        raise NotImplementedError

    async def refresh(self) -> None:
        """After `draw`, and whenever the draft has been read again."""

    async def tick(self) -> None:
        """Several times a second."""

    def address(self, screen: str, /, **query: object) -> str:
        return parts.address(self.desk.key, screen, **query)

    def go(self, screen: str, /, **query: object) -> None:
        with self.client:
            ui.navigate.to(self.address(screen, **query))

    def complain(self, error: Exception) -> None:
        with self.client:
            parts.complain(in_words(error))

    def tell(self, words: str) -> None:
        with self.client:
            parts.tell(words)

    async def do(self, work: Callable[[], object]) -> bool:
        """In the desk's turn. Returns whether it was done, and otherwise says why not."""
        try:
            await asyncio.wrap_future(self.desk.do(work))
        except Exception as error:
            self.complain(error)
            return False
        return True

    async def edit(self, label: str, make: Callable[[Reading], Texts], merges: bool = False) -> bool:
        return await self.do(lambda: self.desk.edit(label, make, merges))

    async def aside(self, work: Callable[[], T]) -> T:
        """On a thread, for what only reads the desk."""

        def permitted() -> T:
            with self.desk.permitted():
                return work()

        return await asyncio.to_thread(permitted)

    def html_of(self, blocks: Iterable[Block], board: Board | None = None) -> str:
        html = SNAG_COMMAND.sub(self._link_to_snag, blocks_html(blocks, self._address_of_replay, board))
        return without_flags(without_folders(html, self.desk.folder, self.desk.home))

    def _link_to_snag(self, command: re.Match[str]) -> str:
        run, players, game = command.groups()
        address = self.address("table", run=unescape(run).replace("\\", "/"), players=players, game=game)
        return f'<a href="{escape(address)}">Watch the first</a>.'

    def _address_of_replay(self, replay: Replay) -> str:
        example = replay.example
        if replay.folder is None:
            return self.address("table", live="pick" if example.random_pick else "plain", game=example.game)
        run = replay.folder.relative_to(self.desk.home).as_posix()
        return self.address("table", run=run, players=example.players, game=example.game)

    def download(self, data: bytes, name: str) -> None:
        with self.client:
            ui.download.content(data, name)


def report_html(content: str = "") -> ui.html:
    """For what `html_of` returns, in which all text is escaped."""
    return ui.html(content, sanitize=False).classes("report")
