"""Settings: the game's own, the targets that say what balanced means for it, and how reports name it."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, get_args, get_origin

from nicegui import ui

from analyses.measures.targets import TARGET_MEANINGS, applies
from evenhand.workbench.screens import parts
from evenhand.workbench.screens.editor import Editor
from evenhand.workbench.screens.fields import Bound, Chosen, Typed
from evenhand.workbench.screens.problems import worded
from evenhand.workbench.screens.screen import Screen
from evenhand.workbench.state import editing, game_file
from evenhand.workbench.state.reading import Reading
from reports.words import capital
from simulator.errors import InputError
from simulator.interface.design import Settings, is_assumed
from simulator.interface.rivalry import Rivalry
from simulator.loading.folders import GAME_FILE
from simulator.loading.keys import TARGETS, as_text
from simulator.loading.validation import inner_types

_ABOUT = {
    "title": "The game's name in reports",
    "tolerance": "A gap smaller than this many wins in 100 does not matter. It is 2 if this is blank",
    "notice": "A line for the top of each report",
    "about": "Your paragraph, for the publisher's summary",
}
_LISTS = ("players", "length", "win_rate", "pick_rate", "leave_alone")


class SettingsScreen(Screen):
    def shape(self) -> object:
        game = self.reading.game
        return game and self.reading.source and list(game.settings.model_fields), self._counts()

    def _counts(self) -> list[int]:
        return list(self.reading.game.players) if self.reading.game else []

    async def draw(self) -> None:
        parts.heading("Settings", 1)
        self._fields: list[tuple[Bound, str]] = []  # each with the words that a problem's place would end in
        with parts.box("halves"):
            with parts.box("stack"):
                if self.reading.game and self.reading.source:
                    self._draw_settings(self.reading.game.settings)
                self._draw_about()
            self._draw_targets()
        with parts.box("panel"), ui.expansion(f"All of {GAME_FILE}, as text", value=self.reading.source is None):
            self._editor = Editor(
                self, GAME_FILE, "file", lambda: self.reading.texts.get(GAME_FILE, ""),
                lambda reading, text, seen: editing.set_text(reading, GAME_FILE, text, seen), f"typing in {GAME_FILE}",
            )  # fmt: skip

    def _draw_settings(self, model: type[Settings]) -> None:
        with parts.box("panel stack"):
            parts.heading("The game's settings")
            for name in sorted(model.model_fields, key=lambda name: name.startswith("max_")):
                info = model.model_fields[name]
                label = capital(name.replace("_", " "))
                hint = (info.description or "") + (" (an assumed ruling)" if is_assumed(model, name) else "")
                get = partial(self._setting, name)
                put = partial(_put_setting, name)
                field: Bound
                if words := _words_for(info.annotation):
                    field = Chosen(self, label, get, put).draw(words, hint, may_be_blank=False)
                else:
                    field = Typed(self, label, get, put).draw(hint)
                self._fields.append((field, f"[rules] {name}"))

    def _setting(self, name: str) -> str:
        text = editing.setting_text(self.reading, name)
        return {"true": "yes", "false": "no"}.get(text, text)

    def _draw_about(self) -> None:
        with parts.box("panel stack"):
            parts.heading("In reports")
            for key, hint in _ABOUT.items():
                field = self._entry_field((), key, hint, is_long=key == "about")
                self._fields.append((field, f"{GAME_FILE} {key}"))
            for name in self.reading.sheets:
                get = partial(self._is_stand_in, name)
                label = f"The sheet of {name} is a stand-in"
                field = Chosen(self, label, get, partial(_put_stand_in, name))
                field.draw({"yes": "", "no": ""}, "If so, reports say that it is invented", may_be_blank=False)
                self._fields.append((field, "stand_in"))

    def _is_stand_in(self, sheet: str) -> str:
        return "yes" if self._entry(("sheets", sheet), "stand_in") == "true" else "no"

    def _draw_targets(self) -> None:
        with parts.box("panel stack"):
            parts.heading("Targets")
            parts.text("Say what balanced means for your game. Each is then reported as met or missed.", "quiet")
            asked = self.query.get("players", "")
            count = asked if asked in map(str, self._counts()) else ""
            if len(self._counts()) > 1:
                options = {"": "Every player count"} | {str(each): f"Only {each} players" for each in self._counts()}
                parts.choice("These are for", options, count, lambda each: self.go("settings", players=each or None))
            path = (TARGETS, count) if count else (TARGETS,)
            for key, hint in TARGET_MEANINGS.items():
                if not self._can_apply(key) and not self._entry(path, key):
                    continue
                self._fields.append((self._entry_field(path, key, hint), f"[{'.'.join(path)}] {key}"))

    def _can_apply(self, target: str) -> bool:
        loaded = self.reading.loaded
        return not loaded or any(applies(target, Rivalry(each, loaded.build(each).teams)) for each in self._counts())

    def _entry(self, path: Sequence[str], key: str) -> str:
        try:
            value = game_file.entries_of(self.reading.texts.get(GAME_FILE, ""), *path).get(key, "")
        except InputError:  # the file is not TOML, as the editor below says
            return ""
        return _as_typed(value)

    def _entry_field(self, path: Sequence[str], key: str, hint: str, is_long: bool = False) -> Bound:
        label = capital(key.replace("_", " "))
        return Typed(self, label, partial(self._entry, path, key), partial(_put_entry, path, key)).draw(hint, is_long)

    async def refresh(self) -> None:
        problems = self.reading.problems
        for field, place in self._fields:
            field.sync(next((worded(each.words) for each in problems if each.place.endswith(place)), ""))
        in_file = [each for each in problems if each.row and (each.file or "").endswith(GAME_FILE)]
        self._editor.sync([(each.row or 1, worded(each.words)) for each in in_file if " line " in each.place])


def _words_for(annotation: Any) -> dict[str, str]:
    types = list(inner_types(annotation))
    if bool in types:
        return {"yes": "", "no": ""}
    return {str(word): "" for kind in types if get_origin(kind) is Literal for word in get_args(kind)}


def _as_typed(value: Any) -> str:
    return ", ".join(map(as_text, value)) if isinstance(value, list) else as_text(value)


def _put_setting(name: str, reading: Reading, value: str, seen: str) -> editing.Texts:
    is_flag = bool(reading.game and name in reading.game.settings.model_fields) and (
        editing.setting_text(reading, name) in ("true", "false")
    )
    words = {"yes": "true", "no": "false"} if is_flag else {}
    return editing.set_setting(reading, name, words.get(value, value), words.get(seen, seen))


def _put_stand_in(sheet: str, reading: Reading, value: str, seen: str) -> editing.Texts:
    return editing.set_entries(reading, ("sheets", sheet), {"stand_in": value == "yes" or None})


def _put_entry(path: Sequence[str], key: str, reading: Reading, text: str, seen: str) -> editing.Texts:
    now = _as_typed(game_file.entries_of(reading.texts.get(GAME_FILE, ""), *path).get(key, ""))
    value: Any = text.strip() or None
    if value and key in _LISTS:
        pieces = value.split(",") if key == "leave_alone" else re.split(r",|-| to ", value.replace("%", ""))
        value = [piece.strip() if key == "leave_alone" else editing.as_value(piece.strip()) for piece in pieces]
        value = [piece for piece in value if piece not in (None, "")]
    elif value and (path or key == "tolerance"):
        value = editing.as_value(value.rstrip("% "))
    if now not in (as_text(seen), _as_typed(value or "")):
        raise editing.ChangedElsewhereError(capital(key.replace("_", " ")))
    return editing.set_entries(reading, path, {key: value})
