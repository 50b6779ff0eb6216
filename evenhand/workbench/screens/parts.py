"""The small things that every screen is made of."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeVar
from urllib.parse import urlencode

from nicegui import ui

from evenhand.workbench.state.bench import Bench
from evenhand.workbench.state.failures import in_words

T = TypeVar("T")
Mood = Literal["plain", "caution", "bad"]
Weight = Literal["main", "usual", "quiet"]
_WEIGHTS = {"main": "unelevated", "usual": "outline", "quiet": "flat"}


def address(key: str, screen: str, /, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value is not None})
    return f"/game/{key}/{screen}{'?' if given else ''}{given}"


def begin_page(bench: Bench) -> None:
    ui.colors(primary="#2563a8", negative="#b3261e", positive="#2f7d43")
    ui.context.client.storage["dark"] = ui.dark_mode(bench.dark)


def theme_button(bench: Bench) -> None:
    dark = ui.context.client.storage["dark"]

    def switch(is_dark: bool) -> None:
        dark.set_value(not is_dark)
        bench.set_dark(not is_dark)

    icon_button("contrast", "Switch between light and dark", None).on(
        "click", lambda event: switch(event.args), js_handler="() => emit(Quasar.Dark.isActive)"
    )


def box(classes: str = "", tag: str = "div") -> ui.element:
    return ui.element(tag).classes(classes)


def text(words: str, classes: str = "", tag: str = "p") -> ui.label:
    element = ui.label(words).classes(classes)
    element.tag = tag
    return element


def dim(element: ui.element, is_stale: bool) -> None:
    """For what is of an earlier draft."""
    if is_stale:
        element.classes("stale")
    else:
        element.classes(remove="stale")


def heading(words: str, level: int = 2) -> ui.label:
    return text(words, tag=f"h{level}")


def named(element: Any, name: str) -> Any:
    """For a screen reader. It is set as data, since `props` would parse it."""
    element.props["aria-label"] = name
    return element


def button(words: str, on_click: Callable[..., Any] | None, weight: Weight = "usual", icon: str | None = None) -> Any:
    return ui.button(words, on_click=on_click, icon=icon).props(f"no-caps {_WEIGHTS[weight]}")


def icon_button(icon: str, name: str, on_click: Callable[..., Any] | None) -> Any:
    made = named(ui.button(icon=icon, on_click=on_click).props("flat round dense"), name)
    made.props["title"] = name
    return made


def field(label: str, value: str = "", hint: str = "") -> Any:
    made = ui.input(label, value=value).props("outlined dense stack-label")
    if hint:
        made.props["hint"] = hint
    return made


def choice(
    label: str, options: Mapping[Any, str], value: Any, on_change: Callable[[Any], Any] | None = None, **more: Any
) -> Any:
    """`on_change` is given the new value."""
    heard = on_change and (lambda event: on_change(event.value))
    made = ui.select(dict(options), label=label, value=value, on_change=heard, **more)
    return made.props("outlined dense stack-label options-dense").classes("choice")


def notice(words: str, mood: Mood = "plain") -> ui.element:
    """Buttons can be added to it."""
    with box(f"notice {mood}").props(f"role={'alert' if mood == 'bad' else 'status'}") as made:
        text(words, "lines")
    return made


def empty(icon: str, title: str, words: str) -> ui.element:
    with box("empty") as made:
        ui.icon(icon)
        text(title, "strong")
        text(words, "quiet")
    return made


def reword(made: ui.element, *texts: str) -> None:
    """Give a `notice`, or what `empty` made, other words."""
    labels = [child for child in made.default_slot.children if isinstance(child, ui.label)]
    for label, words in zip(labels, texts, strict=True):
        label.text = words


def complain(words: str) -> None:
    close = {"label": "Close", "color": "white"}
    ui.notify(words, type="negative", multi_line=True, actions=[close], timeout=12_000, classes="lines")


def tell(words: str) -> None:
    ui.notify(words, multi_line=True, timeout=3_000)


class Dialog(ui.dialog):
    """It opens at once, belongs to the page and not to whatever made it, and is deleted once it is closed."""

    def __init__(self, title: str, can_be_cancelled: bool = True) -> None:
        with ui.context.client.layout:
            super().__init__(value=True)
        self.on("hide", self.delete)
        with self, box("dialog") as self.body:
            heading(title)
            self.content = box("stack")
            self._fault = text("", "notice bad lines").props("role=alert")
            self.buttons = box("buttons end")
        named(self, title)
        self._fault.visible = False
        if not can_be_cancelled:
            self.props("persistent")
            return
        with self.buttons:
            button("Cancel", self.close, "quiet")

    async def attempt(self, work: Callable[[], T]) -> T | None:
        """On a thread. If it fails the dialog says why, and otherwise it closes."""
        try:
            result = await asyncio.to_thread(work)
        except Exception as error:
            self._fault.text = in_words(error)
            self._fault.visible = True
            return None
        self.close()
        return result


def confirm(title: str, words: str, yes: str, on_yes: Callable[[], Any]) -> None:
    dialog = Dialog(title)
    with dialog.content:
        text(words, "lines")
    with dialog.buttons:
        button(yes, dialog.close, "main").on_click(on_yes)
