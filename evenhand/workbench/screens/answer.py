"""One question's answer: its whole report, with ways to act on it and to take it away."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from nicegui import ui

import evenhand
import reports.render
from evenhand.workbench.screens import parts
from evenhand.workbench.screens.questions import QuestionCard
from evenhand.workbench.screens.screen import Screen, report_html
from evenhand.workbench.state import editing, kept
from evenhand.workbench.state.failures import in_words
from evenhand.workbench.state.questions import Question
from reports.chapters.suggestion import suggested_sentence
from reports.report_page import report_page
from simulator.errors import EvenhandError

_SORTING = Path(reports.render.__file__).with_name("templates") / "sort.js"


class AnswerScreen(Screen):
    async def draw(self) -> None:
        ui.link("All the questions", self.address("questions")).classes("back")
        number = self.query.get("number", "")
        self._question = self.desk.questions.find(int(number) if number.isdecimal() else 0)
        parts.heading(self._question.title, 1)
        self._status = ""
        self._head = parts.box("panel stack")
        self._acts = parts.box("panel stack")
        self._report = report_html().classes("panel whole-report")
        self._acts.visible = self._report.visible = False

    async def tick(self) -> None:
        question = self._question
        if self._status != question.status and self.client.has_socket_connection:
            self._status = question.status
            with self._head.clear():
                self._card = QuestionCard(self, question, is_listed=False)
            self._acts.visible = self._report.visible = False
            if not question.is_open and self.desk.questions.has_games(question):
                await self._show_report(question)
        if self._status:
            self._card.tick()

    async def _show_report(self, question: Question) -> None:
        with self._head:
            waiting = parts.text("Drawing the report…", "quiet")
        try:
            result = await self.aside(partial(evenhand.open_run, self.desk.questions.run_folder(question)))
            self._report.content = await self.aside(partial(self._report_html, result))
        except EvenhandError as error:
            waiting.text = in_words(error)
            return
        waiting.delete()
        self._report.visible = True
        self.client.run_javascript(f"setTimeout(() => {{ {_SORTING.read_text('utf-8')} }}, 200)")
        with self._head:
            self._draw_downloads(result)
        details = result._results.manifest.details
        if question.function == "suggest" and details["edits"]:
            self._draw_suggestions(details["edits"])
        elif question.function == "sweep":
            self._draw_values(details["knobs"][0], result.summary()["best"])

    def _report_html(self, result: "evenhand.Result") -> str:
        page = report_page(result._report)
        return self.html_of([*page.head[1:], *page.body])

    def _draw_downloads(self, result: "evenhand.Result") -> None:
        makers: dict[str, Callable[[], Path]] = {
            "Full report": partial(evenhand.report, result),
            "Tables for Excel": result.to_excel,
        }
        if self._question.function == "run":
            makers["Publisher's summary"] = partial(evenhand.summary, result)
        with parts.box("buttons"):
            for words, make in makers.items():
                parts.button(words, partial(self._download, make), icon="download")
        parts.text(f"Its games are in the run folder {result.path}", "quiet path")

    async def _download(self, make: Callable[[], Path]) -> None:
        try:
            file = await self.aside(make)
            self.download(file.read_bytes(), f"{kept.plain_name(self.reading.title)}-{file.name}")
        except Exception as error:
            self.complain(error)

    def _draw_suggestions(self, edits: list[dict[str, Any]]) -> None:
        self._acts.visible = True
        with self._acts.clear():
            parts.heading("Suggested edits")
            for edit in edits:
                choice = self._question.choices.get(edit["key"])
                with parts.box("buttons suggestion"):
                    parts.text(suggested_sentence(edit))
                    ui.space()
                    if choice is not None:
                        parts.text("In your draft" if choice else "Rejected", "stage", "span")
                    if choice is not True:
                        parts.button("Accept", partial(self._judge, edits, edit, True), "main")
                    if choice is not False:
                        parts.button("Take it back" if choice else "Reject", partial(self._judge, edits, edit, False))
            parts.text("The report below is of all of them together. Answers shows those that you accept.", "quiet")

    async def _judge(self, edits: list[dict[str, Any]], edit: dict[str, Any], is_accepted: bool) -> None:
        if is_accepted or self._question.choices.get(edit["key"]):
            make = partial(editing.set_knob, key=edit["key"], value=str(edit["to" if is_accepted else "from"]))
            if not await self.edit("a suggested edit", make):
                return
        await self.do(partial(self.desk.questions.choose, self._question, edit["key"], is_accepted))
        self._draw_suggestions(edits)

    def _draw_values(self, knob: dict[str, Any], best: list[dict[str, Any]]) -> None:
        values = {value: value for value in knob["values"]}
        named = next((str(value) for each in best for value in each["values"].values()), None)

        async def use() -> None:
            make = partial(editing.set_knob, key=knob["key"], value=value.value)
            if value.value and await self.edit("a number from a question", make):
                self.tell(f"It is now {value.value} in your draft.")

        self._acts.visible = True
        with self._acts.clear(), parts.box("buttons"):
            value = parts.choice("Value", values, named if named in values else None)
            parts.button("Put it in the draft", use)
