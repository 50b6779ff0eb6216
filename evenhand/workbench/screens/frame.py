"""What is round each of a game's screens: its title, Undo and Save, the way to the others, and any warnings."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from nicegui import ui

from evenhand.workbench.screens import parts
from evenhand.workbench.screens.answer import AnswerScreen
from evenhand.workbench.screens.answers import AnswersScreen
from evenhand.workbench.screens.card import CardScreen
from evenhand.workbench.screens.cards import CardsScreen
from evenhand.workbench.screens.hand import HandScreen
from evenhand.workbench.screens.importing import ImportScreen
from evenhand.workbench.screens.picker import typed_path
from evenhand.workbench.screens.playtests import PlaytestsScreen
from evenhand.workbench.screens.problems import problem_list
from evenhand.workbench.screens.questions import QuestionsScreen
from evenhand.workbench.screens.rules import RulesScreen
from evenhand.workbench.screens.screen import Screen
from evenhand.workbench.screens.settings import SettingsScreen
from evenhand.workbench.screens.table import TableScreen
from evenhand.workbench.screens.versions import VersionsScreen
from evenhand.workbench.state import starting
from evenhand.workbench.state.bench import Bench
from evenhand.workbench.state.desk import Desk
from evenhand.workbench.state.failures import in_words
from evenhand.workbench.state.saving import SavedElsewhereError
from reports.words import counted, listed
from simulator.errors import Problem
from simulator.loading.permissions import NotPermittedError

_SECONDS_BETWEEN_LOOKS = 0.05


class _Place(NamedTuple):
    title: str
    icon: str
    screen: type[Screen]
    under: str = ""  # the entry of the menu that it belongs to, if it has none itself


_PLACES = {
    "answers": _Place("Answers", "insights", AnswersScreen),
    "cards": _Place("Cards", "style", CardsScreen),
    "card": _Place("Card", "", CardScreen, "cards"),
    "rules": _Place("Rules", "menu_book", RulesScreen),
    "settings": _Place("Settings", "tune", SettingsScreen),
    "import": _Place("Import", "table_chart", ImportScreen),
    "hand": _Place("Score a hand", "calculate", HandScreen),
    "questions": _Place("Questions", "help_outline", QuestionsScreen),
    "answer": _Place("Answer", "", AnswerScreen, "questions"),
    "versions": _Place("Versions", "history", VersionsScreen),
    "table": _Place("The table", "casino", TableScreen),
    "playtests": _Place("Playtests", "groups", PlaytestsScreen),
}


class Frame:
    def __init__(self, bench: Bench, desk: Desk, name: str, query: Mapping[str, str]) -> None:
        self._bench = bench
        self._desk = desk
        self._name = name if name in _PLACES else "answers"
        self._screen = _PLACES[self._name].screen(bench, desk, query)
        self._revision = -1
        self._shape: object = ...
        self._warned: object = ...
        self._problems: Sequence[Problem] = ()
        self._is_looking = False

    async def draw(self) -> None:
        desk = self._desk
        place = _PLACES[self._name]
        ui.page_title(f"{place.title} · {desk.reading.title} · Evenhand")
        ui.link("Skip to the content", "#content").classes("skip")
        with parts.box("bar", "header"):
            parts.named(ui.link("Evenhand", "/").classes("brand"), "Evenhand: all your games")
            self._title = parts.text("", "game-title", "span")
            ui.space()
            self._state = parts.text("", "quiet state", "span").props("role=status")
            self._undo = parts.icon_button("undo", "Undo", partial(self._step, -1)).props("data-key=z")
            self._redo = parts.icon_button("redo", "Redo", partial(self._step, 1)).props("data-key=y")
            self._save_button = parts.button("Save", self._save, "main").props("data-key=s")
            parts.theme_button(self._bench)
        with parts.box("shell"):
            with parts.named(parts.box("menu", "nav"), "Screens"):
                for name, each in _PLACES.items():
                    if not each.under:
                        self._menu_entry(name, each, is_here=name in (self._name, place.under))
            with parts.box("content").props("id=content tabindex=-1"):
                self._warnings = parts.box("stack warnings")
                self._content = parts.box("stack")
        await self._look()
        ui.timer(_SECONDS_BETWEEN_LOOKS, self._look)

    def _menu_entry(self, name: str, place: _Place, is_here: bool) -> None:
        with ui.link(target=parts.address(self._desk.key, name)) as link:
            ui.icon(place.icon)
            parts.text(place.title, tag="span")
        if is_here:
            link.props("aria-current=page")

    async def _look(self) -> None:
        """At what another thread, or another tab, has changed."""
        if self._is_looking:
            return
        self._is_looking = True
        try:
            if self._revision != self._desk.revision:
                self._revision = self._desk.revision
                self._screen.reading = self._desk.reading
                self._problems = self._screen.problems_for_the_frame()
                self._show_state()
                await self._show_screen()
            self._show_warnings()
            await self._screen.tick()
        except Exception as error:
            self._shape = ...
            self._screen = Broken(self._bench, self._desk, {"why": in_words(error)})
            await self._show_screen()
        finally:
            self._is_looking = False

    async def _show_screen(self) -> None:
        if self._shape != (shape := self._screen.shape()):
            self._shape = shape
            with self._content.clear():
                await self._screen.draw()
        await self._screen.refresh()

    def _show_state(self) -> None:
        draft = self._desk.draft
        self._title.text = self._screen.reading.title
        saved = "As shipped" if self._desk.is_shipped else "Saved"
        self._state.text = "Draft, not saved" if draft.files else saved
        for made, verb, label in ((self._undo, "Undo", draft.to_undo), (self._redo, "Redo", draft.to_redo)):
            made.enabled = label is not None
            made.props["title"] = f"{verb} {label or ''}".strip()
        self._save_button.text = "Save as mine" if self._desk.is_shipped else "Save"
        self._save_button.props["unelevated"] = bool(draft.files)
        self._save_button.props["outline"] = not draft.files

    def _show_warnings(self) -> None:
        desk, problems = self._desk, self._problems
        warned = (desk.refusal, desk.overtaken, problems)
        if warned == self._warned:
            return
        self._warned = warned
        with self._warnings.clear():
            if desk.refusal:
                self._ask_leave(desk.refusal)
            if desk.overtaken:
                words = f"Another program has saved {listed(desk.overtaken)}, which your draft also changes. "
                with parts.notice(f"{words}The draft is what you see here.", "caution"):
                    parts.button("Drop the draft, and use the saved files", partial(self._screen.do, desk.discard))
            if problems:
                with parts.notice(f"The game cannot be played yet: {counted(len(problems), 'problem')}.", "bad"):
                    problem_list(self._screen, problems)

    def _ask_leave(self, refusal: NotPermittedError) -> None:
        def allow() -> None:
            self._desk.allow(refusal.file)
            self._desk.read_again()

        risk = "Python can do anything that you can, so allow it only if you trust whoever made this folder."
        if refusal.file:
            risk = "Allow it if that is a sheet of yours. What is read goes into the game's reports."
        with parts.notice(f"{refusal} {risk}", "caution"):
            words = "Allow this file" if refusal.file else "I trust it: run its Python"
            parts.button(words, partial(self._screen.do, allow), "main")

    async def _step(self, by: int) -> None:
        await self._screen.do(partial(self._desk.step, by))

    async def _save(self) -> None:
        screen, desk = self._screen, self._desk
        if desk.is_shipped:
            self._save_as()
            return
        try:
            await asyncio.wrap_future(desk.do(desk.save))
        except SavedElsewhereError as error:
            words = f"{error} If you save over it, that text is kept under Versions."
            with screen.client:
                overwrite = partial(screen.do, partial(desk.save, overwrite=True))
                parts.confirm("Save over the other changes?", words, "Save over them", overwrite)
        except Exception as error:
            screen.complain(error)
        else:
            screen.tell(f"Saved in {desk.folder}")

    def _save_as(self) -> None:
        dialog = parts.Dialog("Save as a game of your own")
        with dialog.content:
            name = parts.field("Your game's name").props("autofocus")
            parent = parts.field("Make its folder in", str(self._bench.start_in))

        def save() -> str:
            folder = starting.create(typed_path(parent.value), name.value, self._desk.folder.name, "", None)
            key = self._bench.add(folder)
            starting.take_over_draft(self._desk, self._bench.desk(key), name.value)
            return key

        async def go() -> None:
            if key := await dialog.attempt(save):
                with self._screen.client:
                    ui.navigate.to(parts.address(key, _PLACES[self._name].under or self._name))

        with dialog.buttons:
            parts.button("Save", go, "main")
        name.on("keydown.enter", go)


class Broken(Screen):
    """Stands in for a screen that could not be drawn."""

    async def draw(self) -> None:
        with parts.notice(self.query["why"], "bad"):
            parts.button("Try again", ui.navigate.reload)
