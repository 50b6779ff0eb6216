"""Questions: choosing one and giving it time, and the list of those that have been asked."""

from functools import partial
from typing import Any

from nicegui import ui

from evenhand.workbench.screens import parts
from evenhand.workbench.screens.question_forms import FORMS, Read
from evenhand.workbench.screens.screen import Screen
from evenhand.workbench.state.live import bot_names
from evenhand.workbench.state.questions import Question
from reports.words import listed, player_counts
from simulator.errors import InputError

TIMES = {5: "5 seconds", 20: "20 seconds", 60: "1 minute", 300: "5 minutes", 1800: "30 minutes", 7200: "2 hours"}
USUAL_TIME = 20
_STATES = {"waiting": "Queued", "playing": "Playing", "answered": "Answered", "stopped": "Stopped", "failed": "Failed"}


class QuestionCard:
    """One question as it stands, with whatever can be done to it next."""

    def __init__(self, screen: Screen, question: Question, is_listed: bool) -> None:
        self._screen = screen
        self._questions = questions = screen.desk.questions
        self.question = question
        with parts.box(f"question {question.status}"):
            with parts.box("buttons"):
                parts.text(_STATES[question.status], f"stage {question.status}", "span")
                if is_listed:
                    ui.link(question.title, screen.address("answer", number=question.number)).classes("strong")
                ui.space()
                self._draw_buttons(is_listed)
            terms = [f"{question.asked:%d %b, %H:%M}", player_counts(*question.arguments["players"])]
            if bots := question.arguments.get("strategies"):
                terms.append(f"{listed(bots)} bots")
            if question.stamp != screen.reading.stamp and "variants" not in question.arguments:
                terms.append("asked of an earlier draft")
            parts.text(" · ".join(terms), "quiet")
            if question.status == "playing":
                self._words = parts.text(questions.doing.words, "quiet")
                self._bar = parts.named(ui.linear_progress(show_value=False, size="4px"), "Progress")
            elif question.said and (is_listed or question.status == "failed"):
                parts.text(question.said, "lines fault" if question.status == "failed" else "lines")
        self._is_playing = question.status == "playing"

    def _draw_buttons(self, is_listed: bool) -> None:
        question, questions = self.question, self._questions
        if question.is_open:
            parts.button("Stop", partial(questions.stop, question))
            return
        if question.status != "answered":
            parts.button("Go on" if questions.has_games(question) else "Try again", partial(questions.go_on, question))
        if is_listed:
            remove = partial(self._screen.do, partial(questions.remove, question))
            words = f'"{question.title}" and its games will be deleted.'
            ask = partial(parts.confirm, "Remove this question?", words, "Remove", remove)
            parts.icon_button("delete_outline", f"Remove {question.title}", ask)

    def tick(self) -> None:
        if self._is_playing:
            doing = self._questions.doing
            self._words.text = doing.words
            self._bar.value = round(doing.share or 0, 2)
            if self._bar.props.get("indeterminate") != (doing.share is None):
                self._bar.props["indeterminate"] = doing.share is None


class QuestionsScreen(Screen):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._form = FORMS[0]

    def shape(self) -> object:
        return self.reading.stamp

    async def draw(self) -> None:
        parts.heading("Questions", 1)
        self._listed = -1
        self._cards: list[QuestionCard] = []
        with parts.box("halves"):
            with parts.box("panel stack"):
                if self.reading.loaded:
                    self._draw_asking()
                else:
                    parts.empty("help_outline", "Nothing can be asked yet", "The game must be fit to play first.")
            with parts.box("panel stack"):
                parts.heading("Asked")
                self._list = parts.box("stack")

    def _draw_asking(self) -> None:
        loaded = self.reading.whole()
        parts.heading("Ask about the draft")
        titles = {number: form.title for number, form in enumerate(FORMS)}
        which = ui.radio(titles, value=FORMS.index(self._form), on_change=lambda event: self._choose(event.value))
        parts.named(which.props("dense").classes("which"), "Question")
        self._fields = parts.box("stack")
        with parts.box("buttons"):
            counts = {players: player_counts(players) for players in loaded.outline.players}
            self._players = parts.choice(
                "Player counts", counts, [self.desk.live.terms.players_for(self.reading)], multiple=True
            )
            with self.desk.permitted():
                bots = bot_names(loaded)
            self._bot = parts.choice("Bots", bots, next(iter(bots)))
            self._time = parts.choice("Time to play", TIMES, USUAL_TIME)
            parts.button("Ask", self._ask, "main")
        parts.text("More time gives narrower ranges. Any learning by the bots comes on top.", "quiet")
        self._choose(FORMS.index(self._form))

    def _choose(self, number: int) -> None:
        form = self._form = FORMS[number]
        self._bot.visible = form.takes_a_bot
        with self._fields.clear(), self.desk.permitted():
            parts.text(form.about, "quiet")
            self._read: Read = form.draw(self.reading, form.title)

    async def _ask(self) -> None:
        reading = self.reading
        terms = {"players": sorted(self._players.value), "time": self._time.value}
        if self._form.takes_a_bot:
            terms["strategies"] = [self._bot.value]

        def ask() -> None:
            if not terms["players"]:
                raise InputError("Tick one player count or more.")
            asking = self._read()
            self.desk.questions.ask(asking.title, asking.function, reading, asking.arguments | terms)

        await self.do(ask)

    async def tick(self) -> None:
        questions = self.desk.questions
        if self._listed != questions.revision:
            self._listed = questions.revision
            with self._list.clear():
                self._cards = [QuestionCard(self, question, is_listed=True) for question in questions.all()]
                if not self._cards:
                    parts.empty("help_outline", "No questions yet", "Ask several, and they are played in turn.")
        for card in self._cards:
            card.tick()
