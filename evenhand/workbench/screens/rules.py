"""Rules: an editor, beside how they were understood."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from evenhand.workbench.screens import parts
from evenhand.workbench.screens.editor import Editor, aids_for
from evenhand.workbench.screens.problems import example_notices, problem_list, worded
from evenhand.workbench.screens.screen import Screen, report_html
from evenhand.workbench.state import editing
from evenhand.workbench.state.reading import Reading
from reports.blocks import Block, Bullets, Folded, Heading, Preformatted
from reports.words import counted
from simulator.errors import Problem

_SORTS = {
    "margin": "At the margin", "declaration": "Piles and counters", "step": "Steps and blocks", "winner": "The winner",
}  # fmt: skip
_MOST_BUTTONS = 40


class RulesScreen(Screen):
    _examined: Reading | None = None

    def problems_for_the_frame(self) -> Sequence[Problem]:
        return () if self._has_text else self.reading.problems

    @property
    def _has_text(self) -> bool:
        return self.reading.rules_name in self.reading.texts

    def shape(self) -> object:
        return self._has_text and self.reading.rules_name

    async def draw(self) -> None:
        parts.heading("Rules", 1)
        if not self._has_text:
            parts.text("This game's rules are in Python. You can change its cards and its settings.", "quiet")
            self._read_back = report_html().classes("panel")
            return
        name = self.reading.rules_name
        parts.text(
            "Sentences are offered as you type, and Ctrl-Space lists them. Tab indents; Esc and then Tab moves on.",
            "quiet",
        )
        with parts.box("halves writing"):
            self._editor = Editor(
                self, "The rules", "rules", lambda: self.reading.texts[name],
                lambda reading, text, seen: editing.set_text(reading, name, text, seen), "typing in the rules",
            )  # fmt: skip
            if self.query.get("line", "").isdecimal():
                self._editor.props["line"] = max(int(self.query["line"]), 1)
            with parts.box("stack aside"):
                self._state = parts.box("stack")
                self._examples = parts.box("stack")
                self._read_back = report_html().classes("panel read-back")
                sentences = (await self.aside(aids_for)).sentences
                folds = [Folded(title, [Bullets(sentences[sort])]) for sort, title in _SORTS.items()]
                about = "A word in capitals stands for one of your own names."
                report_html(self.html_of([Heading("Sentences to use", level=2), about, *folds])).classes("panel")

    async def refresh(self) -> None:
        reading = self.reading
        whole = reading if reading.loaded else self.desk.last_whole
        self._read_back.content = await self.aside(lambda: self.html_of(_read_back(whole, whole is reading)))
        self._read_back.visible = bool(self._read_back.content)
        parts.dim(self._read_back, reading.loaded is None)
        if not self._has_text:
            return
        at_lines = [problem for problem in reading.problems if self._is_at_a_line(problem)]
        faults = self._marks(reading.problems)
        self._editor.sync(faults, aids_for(reading, whole))
        with self._state.clear():
            if reading.loaded:
                parts.notice("Every line is understood.").classes("good")
            elif reading.problems:
                with parts.notice(f"{counted(len(reading.problems), 'problem')} to mend.", "bad"):
                    with parts.box("buttons"):
                        for line in list(dict.fromkeys(line for line, _ in faults))[:_MOST_BUTTONS]:
                            parts.button(f"Line {line}", lambda line=line: self._editor.run_method("goTo", line))
                    problem_list(self, [problem for problem in reading.problems if problem not in at_lines])

    async def tick(self) -> None:
        """Worked examples are played after the read-back is shown, so that it need not wait for them."""
        reading = self.reading
        if self._has_text and self._examined is not reading:
            self._examined = reading
            examples = await self.aside(lambda: reading.examples)
            unread = [problem for example in examples for problem in example.get("problems", ())]
            if unread and self.reading is reading:
                self._editor.sync(self._marks(unread), aids_for(reading, reading))
                self._state.clear()
            with self._examples.clear():
                example_notices(self, examples)
                if examples and not any(example["faults"] for example in examples):
                    words = "The example comes" if len(examples) == 1 else f"The {len(examples)} examples come"
                    parts.notice(f"{words} out as expected.").classes("good")

    def _marks(self, problems: Sequence[Problem]) -> list[tuple[int, str]]:
        return [(problem.row or 1, worded(problem.words)) for problem in problems if self._is_at_a_line(problem)]

    def _is_at_a_line(self, problem: Problem) -> bool:
        return bool(problem.row and problem.file and Path(problem.file).name == Path(self.reading.rules_name).name)


def _read_back(reading: Reading, is_current: bool) -> Iterator[Block]:
    """All but the cards, which have a screen of their own."""
    groups = [group for group in reading.read_back if group["cards"][0]["card"] is None]
    if groups:
        yield Heading("How they are read" if is_current else "The last rules that could be read", level=2)
    for group in groups:
        yield Heading(group["title"], level=4)
        yield Preformatted("\n".join(entry["text"] for entry in group["cards"]))
    if reading.loaded and (assumed := reading.loaded.game.assumed):
        yield Heading("Assumed rulings", level=4 if groups else 2)
        yield Bullets(list(assumed))
