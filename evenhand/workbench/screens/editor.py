"""An editor for the rules, for `game.toml`, or for the sentences in one cell."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import asdict
from importlib import import_module
from typing import Any

from nicegui import ui

from evenhand.workbench.screens import parts
from evenhand.workbench.screens.fields import Put
from evenhand.workbench.screens.screen import Screen
from evenhand.workbench.state.editing import ChangedElsewhereError
from evenhand.workbench.state.reading import Reading
from simulator.language.game import TextGame
from simulator.language.writing_aids import WritingAids, writing_aids
from simulator.names import tidy

import_module("nicegui.elements.codemirror")  # which has NiceGUI serve the copy that `editor.js` imports


def aids_for(*readings: Reading) -> WritingAids:
    """With the names of the first whose rules could be read."""
    return writing_aids(next((each.game.script for each in readings if isinstance(each.game, TextGame)), None))


class Editor(ui.element, component="editor.js"):
    """`sort` is "rules", "file" for plain text, or the sort of sentence that a cell holds."""

    def __init__(self, screen: Screen, label: str, sort: str, get: Callable[[], str], put: Put, undo: str) -> None:
        super().__init__()
        self._screen = screen
        self._get = get
        self._put = put
        self._undo = undo
        self._is_cell = sort not in ("rules", "file")
        self._agreed = get()
        self._in_hand = 0
        self._newest = ""
        self._clash: str | None = None  # this tab's text, while it is at odds with the draft's
        self.props.update(text=self._agreed, sort=sort, label=label, faults=[])
        self.classes("cell" if self._is_cell else "whole")
        self.on("typed", self._take)

    def sync(self, faults: Sequence[tuple[int, str]], aids: WritingAids | None = None) -> None:
        """`faults` are by line, from 1."""
        for name, value in (("faults", list(map(list, faults))), ("aids", aids and asdict(aids))):
            if self.props.get(name) != value:
                self.props[name] = value
        text = self._get()
        is_same = text == (tidy(self._agreed) if self._is_cell else self._agreed)
        is_current = self._screen.reading is self._screen.desk.reading
        if is_current and not (is_same or self._in_hand or self._clash is not None):
            self._agreed = text
            self.run_method("offer", text, False)

    async def _take(self, event: Any) -> None:
        """Typing can outrun the reading of it. A text that has been overtaken is then passed over."""
        text = self._newest = str(event.args["text"])
        if self._clash is not None:
            self._clash = text
            return
        if not self._in_hand:
            self._agreed = str(event.args["seen"])
        desk = self._screen.desk

        def put() -> None:
            if text is self._newest:
                desk.edit(self._undo, lambda reading: self._put(reading, text, self._agreed), merges=True)
                self._agreed = text

        self._in_hand += 1
        try:
            await asyncio.wrap_future(desk.do(put))
        except ChangedElsewhereError:
            self._ask_which()
        except Exception as error:
            self._screen.complain(error)
        finally:
            self._in_hand -= 1

    def _ask_which(self) -> None:
        is_asking = self._clash is not None
        self._clash = self._newest
        if is_asking:
            return
        with self._screen.client:
            dialog = parts.Dialog("This was changed elsewhere", can_be_cancelled=False)
        with dialog.content:
            parts.text("Another tab or program changed this text while you were typing. Which should stand?")
        with dialog.buttons:
            parts.button("Use the other text", dialog.close).on_click(self._use_theirs)
            parts.button("Keep what I typed", dialog.close, "main").on_click(self._keep_mine)

    def _use_theirs(self) -> None:
        self._clash = None
        self._screen.reading = self._screen.desk.reading
        self._agreed = self._get()
        self.run_method("offer", self._agreed, True)

    async def _keep_mine(self) -> None:
        """The other text is a step back, under Undo."""
        text, self._clash = self._clash or "", None
        self._screen.reading = self._screen.desk.reading
        theirs = self._get()
        self._agreed = text
        self.run_method("offer", text, True)
        await self._screen.edit(self._undo, lambda reading: self._put(reading, text, theirs))
