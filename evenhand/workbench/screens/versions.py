"""Versions: keeping one, comparing any two, going back to one, and taking things away."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nicegui import ui

from analyses.service.versions import differences
from evenhand.workbench.screens import parts
from evenhand.workbench.screens.questions import TIMES, USUAL_TIME
from evenhand.workbench.screens.screen import Screen
from evenhand.workbench.state.reading import Reading, read_game
from evenhand.workbench.state.versions import Version, restored
from reports.words import edit_sentence, player_counts
from simulator.errors import InputError
from simulator.loading.exporting import write_copies

_DRAFT, _SAVED = "(draft)", "(saved)"
_MOST_EDITS = 30


class VersionsScreen(Screen):
    async def draw(self) -> None:
        parts.heading("Versions", 1)
        with parts.box("halves"):
            with parts.box("stack"):
                with parts.box("panel stack"):
                    parts.heading("Keep the draft as a version")
                    self._name = parts.field("Name").on("keydown.enter", self._keep)
                    self._note = parts.field("Note").props("autogrow")
                    with parts.box("buttons"):
                        parts.button("Keep this version", self._keep, "main")
                self._list = parts.box("panel stack")
            with parts.box("stack"):
                self._draft = parts.box("panel stack")
                self._comparing = parts.box("panel stack")
                with parts.box("panel stack"):
                    parts.heading("Export")
                    with parts.box("buttons"):
                        parts.button("Edited copy of the sheet", self._export_sheet, icon="download")
                        parts.button("Full report and publisher's summary", self._export_report, icon="description")

    async def refresh(self) -> None:
        versions = self.desk.versions.all()
        with self._list.clear():
            parts.heading("Kept")
            if not versions:
                parts.empty("history", "No versions yet", "Keep one before a playtest, or before a bold change.")
            for version in versions:
                self._draw_version(version)
        with self._draft.clear():
            self._draw_draft()
        with self._comparing.clear():
            self._draw_comparing(versions)

    def _draw_version(self, version: Version) -> None:
        with parts.box("question"):
            with parts.box("buttons"):
                parts.text(version.name, "quiet" if version.is_automatic else "strong")
                ui.space()
                parts.named(parts.button("Restore", partial(self._restore, version)), f"Restore {version.name}")
                words = f'"{version.name}" will be deleted for good.'
                ask = partial(parts.confirm, "Delete this version?", words, "Delete", partial(self._delete, version))
                parts.icon_button("delete_outline", f"Delete {version.name}", ask)
            if not version.is_automatic:
                parts.text(f"{version.made:%d %b %Y, %H:%M}", "quiet")
            if version.note:
                parts.text(version.note, "lines")

    def _draw_draft(self) -> None:
        parts.heading("The draft")
        before, after = self.desk.saved.loaded, self.reading.loaded
        if not self.desk.draft.files:
            parts.text("It is the same as the saved game.", "quiet")
            return
        edits = [edit_sentence(edit) for edit in differences(before, after)] if before and after else []
        with parts.box(tag="ul"):
            for sentence in edits[:_MOST_EDITS] or [f"It changes {' and '.join(self.desk.draft.files)}."]:
                parts.text(sentence, tag="li")
            if len(edits) > _MOST_EDITS:
                parts.text(f"And {len(edits) - _MOST_EDITS:,} more.", tag="li")
        with parts.box("buttons"):
            parts.button("Drop these changes", partial(self.do, self.desk.discard))

    def _draw_comparing(self, versions: list[Version]) -> None:
        options = {_SAVED: "The saved game", _DRAFT: "The draft"} | {each.folder.name: each.name for each in versions}
        named = [each.folder.name for each in versions if not each.is_automatic]
        parts.heading("Compare two")
        with parts.box("buttons"):
            first = parts.choice("Before", options, named[0] if named else _SAVED)
            second = parts.choice("After", options, _DRAFT)
            counts = {each: player_counts(each) for each in (self.reading.game.players if self.reading.game else ())}
            usual = self.desk.live.terms.players_for(self.reading)
            players = parts.choice("Players", counts, usual if counts else None)
            time = parts.choice("Time to play", TIMES, USUAL_TIME)

            def compare() -> int:
                if first.value == second.value:
                    raise InputError("Choose two different versions.")
                names = options[first.value], options[second.value]
                before, after = self._reading_of(first.value), self._reading_of(second.value)
                title = f'From "{names[0]}" to "{names[1]}"'
                terms = {"players": [players.value or after.usual_players], "time": time.value}
                return self.desk.questions.ask(title, "compare", before, terms, after, names).number

            parts.button("Compare", partial(self._ask, compare), "main")
        parts.text('Both play the same deals. The report calls the one before "As it stands".', "quiet")

    def _reading_of(self, name: str) -> Reading:
        if name in (_DRAFT, _SAVED):
            return self.desk.reading if name == _DRAFT else self.desk.saved
        return read_game(self.desk.versions.find(name).folder, {}, None)

    async def _ask(self, ask: Callable[[], int]) -> None:
        numbers: list[int] = []
        if await self.do(lambda: numbers.append(ask())):
            self.go("answer", number=numbers[0])

    async def _keep(self) -> None:
        name, note = self._name.value, self._note.value
        if await self.do(lambda: self.desk.versions.keep(self.desk.reading, name, note)):
            self._name.value = self._note.value = ""
            await self.refresh()

    async def _delete(self, version: Version) -> None:
        if self.desk.live.terms.against == version.folder:
            self.desk.live.terms = self.desk.live.terms._replace(against=None)
        await self.do(partial(self.desk.versions.delete, version))
        await self.refresh()

    async def _restore(self, version: Version) -> None:
        if await self.edit(f"restoring {version.name}", partial(restored, version=version)):
            self.tell(f'The draft is now "{version.name}". Undo takes that back, and Save keeps it.')

    async def _export_sheet(self) -> None:
        reading = self.reading

        def copies() -> dict[str, bytes]:
            if not (reading.typed and reading.source):
                raise InputError("The sheet cannot be read just now.")
            if all(reading.source.sheets[name].rows == sheet.rows for name, sheet in reading.typed.sheets.items()):
                return {}
            with tempfile.TemporaryDirectory(dir=self.desk.home) as folder:
                return {
                    file.name: file.read_bytes() for file in write_copies(reading.typed, reading.source, Path(folder))
                }

        try:
            files = await self.aside(copies)
            if not files:
                self.tell("No card differs from its sheet, so the sheet that you have is up to date.")
            for name, data in files.items():
                self.download(data, f"{Path(name).stem} (edited){Path(name).suffix}")
        except Exception as error:
            self.complain(error)

    async def _export_report(self) -> None:
        """They are on the answer to "Is it fair?", which is asked if it has not been of this draft."""

        def answer() -> int:
            reading, questions = self.desk.reading, self.desk.questions
            for question in questions.all():
                is_sound = question.is_open or question.status == "answered"
                if question.function == "run" and question.stamp == reading.stamp and is_sound:
                    return question.number
            terms = {"players": list(reading.whole().outline.players), "time": USUAL_TIME}
            return questions.ask("Is it fair?", "run", reading, terms).number

        await self._ask(answer)
