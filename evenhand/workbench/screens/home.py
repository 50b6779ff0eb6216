"""The home page: recent games, games to start from, and a place to drop a sheet."""

import asyncio
import tomllib
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from nicegui import ui

import configs
from evenhand.workbench.screens import parts
from evenhand.workbench.screens.picker import Picker, drop_zone, typed_path
from evenhand.workbench.state.bench import Bench, Recent
from evenhand.workbench.state.failures import in_words
from simulator.paths import is_folder

_MOST_RECENT = 12
_PLAIN = {"genre": "A blank page", "title": "", "about": "Plain rules and four stand-in cards, to make your own."}


@cache
def _starters() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads(Path(configs.__file__).with_name("starters.toml").read_text("utf-8"))


class Home:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._client = ui.context.client

    def draw(self) -> None:
        parts.begin_page(self._bench)
        with parts.box("bar", "header"):
            parts.text("Evenhand", "brand", "span")
            ui.space()
            parts.theme_button(self._bench)
        with parts.box("home", "section"):
            parts.heading("Is your game fair?", 1)
            parts.text("Bring your cards, and bots will play thousands of games while you watch.", "lead")
            with parts.box("halves"):
                with parts.box("panel stack"):
                    parts.heading("Start from your spreadsheet")
                    drop_zone("Drop a workbook or a CSV file here", self._take_dropped)
                    with parts.box("buttons"):
                        parts.button("Link a sheet on this computer", self._link, icon="link")
                    parts.text("A linked sheet is read again whenever you save it, and is never written to.", "quiet")
                with parts.box("panel stack"):
                    parts.heading("Your games")
                    self._recent = parts.box("recent")
                    self._draw_recent()
                    with parts.box("buttons"):
                        parts.button("Open a game folder", self._browse, icon="folder_open")
            parts.heading("Start from a genre")
            parts.text("Each is a page of rules in plain words, with a sheet of cards. Change both.", "quiet")
            self._tiles({"": _PLAIN} | _starters()["genres"])
            parts.heading("Start from a shipped game")
            parts.text("Their rules are fixed. Enter your own cards, boards and numbers.", "quiet")
            self._tiles(_starters()["games"])

    def _draw_recent(self) -> None:
        with self._recent.clear():
            games = self._bench.recent[:_MOST_RECENT]
            if not games:
                parts.empty("casino", "No games yet", "Those that you make or open will be listed here.")
            for game in games:
                with parts.box("recent-game"):
                    with ui.link(target=parts.address(game.key, "answers")):
                        parts.text(game.title, "strong", "span")
                        parts.text(_whereabouts(game), "quiet", "span")
                    parts.icon_button("close", f"Take {game.title} off this list", partial(self._forget, game))

    def _forget(self, game: Recent) -> None:
        self._bench.forget(game.key)
        self._draw_recent()

    def _tiles(self, starters: Mapping[str, Mapping[str, str]]) -> None:
        with parts.box("tiles"):
            for name, starter in starters.items():
                with parts.box("tile", "button").on("click", partial(self._start_from, name, starter)):
                    parts.text(starter.get("genre", starter["title"]), "strong", "span")
                    if "genre" in starter and name:
                        parts.text(f"Like {starter['title']}", "like", "span")
                    parts.text(starter["about"], "quiet", "span")

    def _browse(self) -> None:
        Picker("Open a game folder", self._bench.start_in, False, self._open)

    async def _open(self, game: str | Path) -> None:
        try:
            key = await asyncio.to_thread(self._bench.add, game)
        except Exception as error:
            with self._client:
                parts.complain(in_words(error))
            return
        with self._client:
            ui.navigate.to(parts.address(key, "answers"))

    def _start_from(self, like: str, starter: Mapping[str, str]) -> None:
        dialog = self._new_game(f"Start from {starter['title'] or 'a blank page'}", "", like, None)
        if like:
            with dialog.buttons:
                shipped = Path(configs.__file__).with_name(like)
                parts.button("Just try it", partial(self._open, shipped)).move(target_index=1)

    def _link(self) -> None:
        Picker(
            "Link a sheet", self._bench.start_in, True, lambda file: self._new_game("A new game", file.stem, "", file)
        )

    def _take_dropped(self, name: str, data: bytes) -> None:
        self._new_game("A new game", Path(name).stem, "", (name, data))

    def _new_game(self, heading: str, title: str, like: str, cards: Path | tuple[str, bytes] | None) -> parts.Dialog:
        starters = _starters()["genres"] | _starters()["games"]
        dialog = parts.Dialog(heading)
        rules: Any = None
        with dialog.content:
            name = parts.field("Your game's name", title).props("autofocus")
            if cards:
                options = {"": "Plain rules that play any sheet, for you to rewrite"}
                options |= {key: _rules_called(each) for key, each in starters.items() if "sheet" in each}
                rules = parts.choice("Rules to start from", options, "")
            with parts.box("beside"):
                parent = parts.field("Make its folder in", str(self._bench.start_in))
                browse = partial(Picker, "Make its folder in", self._bench.start_in, False)
                parts.icon_button("folder_open", "Browse", lambda: browse(lambda path: parent.set_value(str(path))))

        def create() -> str:
            from evenhand.workbench.state import starting

            chosen = rules.value if rules else like
            sheet = starters.get(chosen, {}).get("sheet", "cards")
            given = starting.Dropped(*cards) if isinstance(cards, tuple) else cards
            key = self._bench.add(starting.create(typed_path(parent.value), name.value, chosen, sheet, given))
            if isinstance(cards, Path):
                desk = self._bench.desk(key)
                desk.allow(cards)
                desk.do(desk.read_again).result()
            return key

        async def go() -> None:
            make.props("loading")
            key = await dialog.attempt(create)
            make.props(remove="loading")
            if key:
                with self._client:
                    ui.navigate.to(parts.address(key, "import" if cards else "answers"))

        with dialog.buttons:
            make = parts.button("Create", go, "main")
        name.on("keydown.enter", go)
        return dialog


def _rules_called(starter: Mapping[str, str]) -> str:
    return f"{starter['genre']}, like {starter['title']}" if "genre" in starter else starter["title"]


def _whereabouts(game: Recent) -> str:
    if game.shipped:
        return "Shipped with Evenhand"
    return game.folder if is_folder(game.folder) else f"No longer at {game.folder}"
