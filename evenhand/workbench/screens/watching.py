"""The strip that says how far the live figures have come, and on what terms they are played."""

from functools import partial
from typing import Any

from nicegui import ui

from evenhand.workbench.screens import parts
from evenhand.workbench.screens.screen import Screen
from evenhand.workbench.state.live import Look, Terms, Work, bot_names
from reports.words import player_counts, player_games

_SAVED = ""


class Watching:
    """While a screen ticks it, the draft is played."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._live = screen.desk.live
        self._shown: tuple[object, ...] | None = None
        self._terms_shown: Terms | None = None
        self._offered: object = ...  # what the choices of terms were made from
        self.work: Work | None = None
        with parts.box("watching"):
            self._terms = parts.box("buttons")
            with parts.box("progress"):
                with parts.box("beside").props("role=status"):
                    self._stage = parts.text("", "stage", "span")
                    self._words = parts.text("", "quiet", "span")
                self._bar = parts.named(ui.linear_progress(show_value=False, size="4px"), "Progress")
        with parts.notice("", "bad") as self._failure:
            parts.button("Try again", self._live.cancel)
        self._failure.visible = False

    @property
    def look(self) -> Look | None:
        """Only one that is of the draft as it is now."""
        return self.work.look if self.work else None

    def tick(self) -> bool:
        """Returns whether there is something new to draw."""
        desk = self._screen.desk
        work = self.work = self._live.want(desk.reading, desk.saved)
        self._draw_terms()
        self._show_progress(work)
        shown = (work, work and work.look, work and work.failure)
        is_new = self._shown is None or any(a is not b for a, b in zip(shown, self._shown, strict=True))
        self._shown = shown
        return is_new

    def _show_progress(self, work: Work | None) -> None:
        look = self.look
        is_busy = bool(work and not work.is_over)
        stage = "" if look is None else "Provisional" if look.is_provisional else "Early" if look.is_early else "Done"
        said = [f"{look.count.games:,} {player_games(look.count.players)}"] if look else []
        if work and is_busy and not (look and work.doing.words.startswith("Played")):
            said.append(work.doing.words)
        self._stage.text = stage
        self._stage.classes(replace=f"stage {stage.lower()}")
        self._words.text = ". ".join(said)
        self._bar.visible = is_busy
        share = work.share if work else None
        self._bar.value = round(share or 0, 2)
        if self._bar.props.get("indeterminate") != (share is None):
            self._bar.props["indeterminate"] = share is None
        self._failure.visible = bool(work and work.failure)
        parts.reword(self._failure, work.failure if work else "")

    def _draw_terms(self) -> None:
        reading = self._screen.desk.last_whole
        terms = self._live.terms
        offered = reading.loaded and (list(reading.loaded.outline.players), self._live.bots_stamp)
        if (terms, offered) == (self._terms_shown, self._offered):
            return
        self._terms_shown, self._offered = terms, offered
        with self._terms.clear():
            if reading.loaded is None:
                return
            counts = {players: player_counts(players) for players in reading.loaded.outline.players}
            parts.choice("Players", counts, terms.players_for(reading), partial(self._set, "players"))
            with self._screen.desk.permitted():
                bots = bot_names(reading.loaded)
            bot = terms.bot if terms.bot in bots else next(iter(bots))
            parts.choice("Bots", bots, bot, partial(self._set, "bot"))
            versions = {each.folder.name: each for each in self._screen.desk.versions.all()}
            options = {_SAVED: "The saved game"} | {name: version.name for name, version in versions.items()}
            against = terms.against.name if terms.against and terms.against.name in options else _SAVED
            parts.choice(
                "Version before", options, against, lambda name: self._set("against", name and versions[name].folder)
            )

    def _set(self, term: str, value: Any) -> None:
        self._live.terms = self._live.terms._replace(**{term: value or self._live.terms._field_defaults[term]})
        self._terms_shown = self._live.terms


def caution_about(look: Look) -> str:
    """What a reader should know of figures that are not final."""
    if look.is_provisional:
        if look.results.manifest.strategies[0].name == "random":
            return "These figures are from random play, while the bots learn your game. Expect them to change."
        return "These figures are provisional, while the bots adapt to this version."
    return "These are early figures. Their ranges narrow as more games come in." if look.is_early else ""
