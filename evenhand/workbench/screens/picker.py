"""Choosing a folder or a sheet on this computer, and taking one that is dropped on the page."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nicegui import events, ui

from evenhand.workbench.guard import MAX_UPLOAD_MB
from evenhand.workbench.screens import parts
from evenhand.workbench.state.kept import SHEET_ENDINGS
from simulator.paths import is_file, is_folder

_MOST_LISTED = 300


def typed_path(text: str) -> Path:
    """Windows puts quotation marks round a path that is copied."""
    return Path(text.strip().strip('"')).expanduser().absolute()


class Picker:
    """It lists names, and reads no file."""

    def __init__(self, title: str, start: Path, wants_sheet: bool, on_pick: Callable[[Path], Any]) -> None:
        self._wants_sheet = wants_sheet
        self._on_pick = on_pick
        self._dialog = parts.Dialog(title)
        with self._dialog.content:
            self._path = parts.field("File" if wants_sheet else "Folder", hint="Choose below, or paste a path")
            self._path.props("autofocus").on("keydown.enter", self._take_typed)
            self._list = parts.box("listing")
        with self._dialog.buttons:
            parts.button("Link this sheet" if wants_sheet else "Choose this folder", self._take_typed, "main")
        self._show(start)

    def _show(self, folder: Path) -> None:
        self._path.value = str(folder)
        with self._list.clear():
            if folder.parent != folder:
                parts.button("Up one folder", lambda: self._show(folder.parent), "quiet", "arrow_upward")
            try:
                entries = [each for each in folder.iterdir() if not each.name.startswith((".", "~$"))]
            except OSError as error:
                parts.notice(f"This folder cannot be listed ({error.strerror}).", "caution")
                return
            entries = [each for each in entries if is_folder(each) or self._is_offered(each)]
            entries.sort(key=lambda each: (is_folder(each) == self._wants_sheet, each.name.casefold()))
            for entry in entries[:_MOST_LISTED]:
                icon, act = ("folder", self._show) if is_folder(entry) else ("table_chart", self._pick)
                parts.button(entry.name, lambda entry=entry, act=act: act(entry), "quiet", icon).props("align=left")
            if len(entries) > _MOST_LISTED:
                parts.text("There are more. Type the path above.", "quiet")

    def _is_offered(self, file: Path) -> bool:
        return self._wants_sheet and file.suffix.lower() in SHEET_ENDINGS

    async def _take_typed(self) -> None:
        path = typed_path(self._path.value)
        if is_file(path) or (is_folder(path) and not self._wants_sheet):
            await self._pick(path)
        elif is_folder(path):
            self._show(path)
        else:
            parts.complain(f"There is nothing at {path}. Check its name.")

    async def _pick(self, path: Path) -> None:
        self._dialog.close()
        if inspect.isawaitable(result := self._on_pick(path)):
            await result


def drop_zone(words: str, on_drop: Callable[[str, bytes], Any]) -> None:
    """`on_drop` is given the file's name and what it holds."""

    async def take(event: events.UploadEventArguments) -> None:
        data = await event.file.read()
        upload.reset()
        if inspect.isawaitable(result := on_drop(event.file.name, data)):
            await result

    limits = f"XLSX, ODS or CSV, up to {MAX_UPLOAD_MB} MB"
    upload = ui.upload(
        auto_upload=True,
        max_file_size=MAX_UPLOAD_MB << 20,
        on_upload=take,
        on_rejected=lambda: parts.complain(f"Drop one sheet: {limits}. A larger one can be linked."),
    )
    upload.props(f"flat accept={','.join(SHEET_ENDINGS)}").classes("drop")
    with upload.add_slot("header"), parts.box("drop-inside"):
        ui.icon("upload_file")
        parts.text(words, "strong")
        parts.text(limits, "quiet")
        parts.button("Choose a file", None).on(
            "click", js_handler=f"() => getElement({upload.id}).$refs.qRef.pickFiles()"
        )
        ui.element("q-uploader-add-trigger")
