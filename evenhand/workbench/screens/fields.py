"""Controls that each stand for one value of the draft. They are kept up to date in place, so none loses its focus."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from nicegui import ui

from evenhand.workbench.screens import parts
from evenhand.workbench.screens.screen import Screen
from evenhand.workbench.state.editing import ChangedElsewhereError, Texts
from evenhand.workbench.state.reading import Reading
from simulator.errors import InputError

Put = Callable[[Reading, str, str], Texts]  # given the new value, and the one that this tab saw
_LEAST_REACH = 10  # of a slider
_NUMBER = re.compile(r"(?<![\w.-])-?[0-9]{1,6}(?![\w-]|\.[0-9])")
_ANY_NUMBER = range(-1_000_000, 1_000_001)
_MOST_WITHIN = 8


class Bound:
    """One value, as text. Subclasses draw it, and call `commit`."""

    def __init__(self, screen: Screen, label: str, get: Callable[[], str], put: Put, undo: str = "") -> None:
        self._screen = screen
        self._label = label
        self._undo = undo or label
        self._get = get
        self._put = put
        self._seen = get()
        self._waiting: str | None = None
        self._is_committing = False

    def show(self, value: str) -> None:
        raise NotImplementedError

    def show_fault(self, words: str) -> None:
        raise NotImplementedError

    def sync(self, fault: str = "") -> None:
        self.show_fault(fault)
        is_current = self._screen.reading is self._screen.desk.reading
        if is_current and not self._is_committing and (value := self._get()) != self._seen:
            self._seen = value
            self.show(value)

    async def commit(self, value: object) -> None:
        """Of values that come while one is being made, only the last is."""
        self._waiting = "" if value is None else str(value)
        if self._is_committing:
            return
        self._is_committing = True
        try:
            while self._waiting is not None:
                new, self._waiting = self._waiting, None
                if new != self._seen:
                    await self._make(new)
        finally:
            self._is_committing = False

    async def _make(self, new: str) -> None:
        seen = self._seen
        if await self._screen.edit(self._undo, lambda reading: self._put(reading, new, seen), merges=True):
            self._seen = new
        else:
            self._waiting = None
            self._screen.reading = self._screen.desk.reading
            self._seen = self._get()
            self.show(self._seen)


def _mark(control: Any, fault: str) -> None:
    if control.props.get("error-message", "") != fault:
        control.props.update({"error": bool(fault), "error-message": fault, "no-error-icon": True})


class Typed(Bound):
    """It is taken when it is left, or on Enter."""

    def draw(self, hint: str = "", is_long: bool = False) -> "Typed":
        self.control = parts.field(self._label, self._seen, hint).props("hide-bottom-space")
        if is_long:
            self.control.props("autogrow")
        self.control.on("change", lambda event: self.commit(event.args))
        return self

    def show(self, value: str) -> None:
        self.control.value = value

    def show_fault(self, words: str) -> None:
        _mark(self.control, words)


class Chosen(Bound):
    """`words` are those that it can hold, with their meanings."""

    def draw(self, words: Mapping[str, str], hint: str = "", may_be_blank: bool = True) -> "Chosen":
        self._words = words
        self._hint = hint
        self.control = parts.choice(self._label, {}, None, clearable=may_be_blank).props("hide-bottom-space")
        self.show(self._seen)
        self.control.on_value_change(lambda event: self.commit(event.value))
        return self

    def show(self, value: str) -> None:
        options = {word: f"{word}: {meaning}" if meaning else word for word, meaning in self._words.items()}
        self.control.set_options(({value: value} if value else {}) | options, value=value or None)
        if self._hint:
            self.control.props["hint"] = self._hint

    def show_fault(self, words: str) -> None:
        _mark(self.control, words)


class _Slider(ui.slider):
    LOOPBACK = False  # or a late echo of one step would undo the next ones


class Slid(Typed):
    """A whole number, to drag or to type."""

    def draw_number(self, allowed: range, usual: range, blank: str) -> "Slid":
        """The slider reaches a little beyond what is `usual` in its column."""
        self._blank = blank
        least = max(allowed.start, usual.start - _LEAST_REACH // 2 if usual.start < 0 else 0)
        most = min(allowed[-1], max(usual[-1] + len(usual) // 2, least + _LEAST_REACH))
        with parts.box("slid"):
            self.draw().control.props("inputmode=numeric")
            if blank:
                self.control.props["placeholder"] = blank
            self._slider = _Slider(min=least, max=max(most, least + 1), value=self._number(self._seen))
            parts.named(self._slider.props("label markers" if most - least <= 30 else "label"), self._label)
        self._slider.on("update:model-value", self._dragged, throttle=0.1)
        return self

    def _number(self, text: str) -> int:
        text = text or self._blank
        return int(text) if re.fullmatch(r"[-+]?[0-9]{1,9}", text) else 0

    async def _dragged(self, event: Any) -> None:
        self.control.value = str(event.args)
        await super().commit(event.args)

    async def commit(self, value: object) -> None:
        self._slider.value = self._number(str(value))
        await super().commit(value)

    def show(self, value: str) -> None:
        super().show(value)
        self._slider.value = self._number(value)


class NumbersWithin:
    """A slider for each number in some text, such as the 2 of "draw 2 cards"."""

    def __init__(self, screen: Screen, label: str, get: Callable[[], str], put: Put, undo: str) -> None:
        self._screen = screen
        self._label = label
        self._get = get
        self._put = put
        self._undo = undo
        self._around: list[str] = []  # the words between the numbers
        self._sliders: list[Slid] = []
        self._box = parts.box("stack within")

    def sync(self) -> None:
        around = _NUMBER.split(self._get())
        if around != self._around:
            self._around = around
            with self._box.clear():
                self._sliders = [self._slider(at) for at in range(min(len(around) - 1, _MOST_WITHIN))]
        for slider in self._sliders:
            slider.sync()

    def _slider(self, at: int) -> Slid:
        before = re.split(r"[;:]", self._around[at])[-1].split()[-1:]
        after = re.split(r"[;:]", self._around[at + 1])[0].split()[:1]
        label = " ".join([*before, "…", *after]) if before or after else f"{self._label}, number {at + 1}"
        now = int(self._number(at))
        slider = Slid(self._screen, label, partial(self._number, at), partial(self._put_number, at), self._undo)
        return slider.draw_number(_ANY_NUMBER, range(min(now, 0), max(now, 0) + 1), "")

    def _number(self, at: int) -> str:
        return next(iter(_NUMBER.findall(self._get())[at:]), "")

    def _put_number(self, at: int, reading: Reading, value: str, seen: str) -> Texts:
        self._screen.reading = reading
        text = self._get()
        found = list(_NUMBER.finditer(text))[at : at + 1]
        if not found or found[0][0] != seen:
            raise ChangedElsewhereError(self._label)
        if not _NUMBER.fullmatch(value.strip()):
            raise InputError(f'"{value[:20]}" is not a whole number.')
        return self._put(reading, f"{text[: found[0].start()]}{value.strip()}{text[found[0].end() :]}", text)
