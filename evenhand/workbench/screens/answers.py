"""Answers: the verdict, the shortlist, the seats and the cards of the draft, as its games come in."""

from collections.abc import Iterator
from dataclasses import replace
from textwrap import shorten

from markupsafe import Markup
from nicegui import ui

from analyses.measures.results import NOUNS
from analyses.measures.standouts import card_standing
from analyses.measures.statistics import UNDECIDED
from evenhand.workbench.screens import parts
from evenhand.workbench.screens.intervals import Mark, intervals_html
from evenhand.workbench.screens.problems import example_notices
from evenhand.workbench.screens.screen import Screen, report_html
from evenhand.workbench.screens.watching import Watching, caution_about
from evenhand.workbench.state.live import Look
from reports.blocks import Block, Bullets, FindingList, Heading, Paragraph
from reports.card_words import WHY_NOT_RATED, standard
from reports.chapter import Chapter
from reports.chapters import win_rate
from reports.chapters.variant import add_variant
from reports.findings import WARNING, Finding, bots_line, in_order, stand_in_line
from reports.grades import grade_line
from reports.report_page import shortlist_blocks, verdict_block
from reports.words import edit_sentence, in_100, signed
from simulator.names import fold

_MOST_UNFOLDED = 60
_MOST_EDITS = 12
_LONGEST_EDIT = 200


class AnswersScreen(Screen):
    async def draw(self) -> None:
        parts.heading("Answers", 1)
        self._watching = Watching(self)
        self._examples = parts.box("stack warnings")
        self._waiting = parts.empty("hourglass_empty", "", "")
        with parts.box("answers") as self._figures:
            with parts.box("stack"):
                self._verdict = report_html().classes("panel")
                self._changes = report_html().classes("panel")
                self._findings = report_html().classes("panel")
            with parts.box("stack"):
                self._seats = report_html().classes("panel")
                self._cards = report_html().classes("panel")

    async def refresh(self) -> None:
        reading = self.reading
        examples = await self.aside(lambda: reading.examples)
        with self._examples.clear():
            example_notices(self, examples)

    async def tick(self) -> None:
        if not self._watching.tick():
            return
        work = self._watching.work
        look = self._watching.look or (self.desk.live.last_look if work and not work.failure else None)
        self._figures.visible = look is not None
        parts.dim(self._figures, self._watching.look is None)
        self._say_why_there_are_none(look is None and not (work and work.failure))
        if look:
            not_compared = work.not_compared if work else ""
            panels = (self._verdict, self._seats, self._cards, self._findings)
            for panel, content in zip(panels, await self.aside(lambda: self._contents(look)), strict=True):
                _fill(panel, content)
            _fill(self._changes, await self.aside(lambda: self.html_of(_changes(look, not_compared))))

    def _say_why_there_are_none(self, is_shown: bool) -> None:
        self._waiting.visible = is_shown
        words = ("Playing the first games", "The verdict, the seats and the cards will appear here.")
        if self._watching.work is None:
            words = ("No figures yet", "They will appear as soon as the game can be played.")
        parts.reword(self._waiting, *words)

    def _contents(self, look: Look) -> list[str]:
        return [
            self.html_of(_verdict(look)),
            self._seat_charts(look),
            self._card_charts(look),
            self.html_of(_rest(look)),
        ]

    def _seat_charts(self, look: Look) -> str:
        count = look.count
        if not count.rivalry.competitive:
            return self.html_of([Heading("Result", level=2), win_rate.outcome_sentence(count)])
        charts = []
        for name in ("seats", "roles"):
            noun = NOUNS[name]
            rows = count.tables[name].drop_nulls("win_share").to_dicts()
            marks = [
                Mark(
                    f"Seat {row[noun]}" if noun == "seat" else row[noun], row["win_share"], row["low"], row["high"],
                    *look.called[name, row[noun]],
                )
                for row in rows
            ]  # fmt: skip
            if marks:
                about = Paragraph("Wins in 100. Lines are 95% ranges, and the green band is the tolerance.", "quiet")
                charts.append(self.html_of([Heading(name.capitalize(), level=2), about]))
                charts.append(str(intervals_html(marks, rows[0]["fair"], count.judge.tolerance, in_100)))
        return "".join(charts)

    def _card_charts(self, look: Look) -> str:
        count = look.count
        sheets = look.results.manifest.source.sheets
        homes = {fold(row.cells.get("name", "")): name for name, sheet in sheets.items() for row in sheet.rows}
        charts = []
        for group in count.entry.groups:
            standing = card_standing(count, group)
            marks = []
            for row in sorted(standing.rated, key=lambda row: -row["strength"]):
                card = row["card"]
                address = self.address("card", sheet=homes[fold(card)], card=card) if fold(card) in homes else ""
                ends = row["strength"], row["strength_low"], row["strength_high"]
                marks.append(Mark(card, *ends, *look.called["cards", card], address))
            blocks: list[Block] = [Heading(group.title, level=2)]
            if marks:
                words = f"Wins in 100 that each adds, against {standard(standing.rated, group)}."
                blocks.append(Paragraph(words, "quiet"))
            if standing.unrated:
                reasons = ", or ".join(dict.fromkeys(WHY_NOT_RATED[row["why_not_rated"]] for row in standing.unrated))
                words = f"Some {group.noun}s could not be rated ({len(standing.unrated)}), as {reasons}."
                blocks.append(Paragraph(words, "quiet"))
            if marks or standing.unrated:
                charts += [self.html_of(blocks), _card_chart(marks, count.judge.tolerance)]
        return "".join(charts)


def _fill(panel: ui.html, content: str) -> None:
    panel.content = content
    panel.visible = bool(content)


def _card_chart(marks: list[Mark], tolerance: float) -> str:
    """Of very many cards, the strongest and the weakest."""
    if len(marks) <= _MOST_UNFOLDED:
        return str(intervals_html(marks, 0, tolerance, signed)) if marks else ""
    ends = _MOST_UNFOLDED // 3
    middle = Markup("<details><summary>The {:,} between</summary>{}</details>").format(
        len(marks) - 2 * ends, intervals_html(marks[ends:-ends], 0, tolerance, signed)
    )
    return str(intervals_html(marks[:ends] + marks[-ends:], 0, tolerance, signed) + middle)


def _without_details(findings: list[Finding]) -> Block:
    """This page has no sections for them to point to."""
    return FindingList([replace(finding, topic="run") for finding in findings])


def _verdict(look: Look) -> Iterator[Block]:
    verdict = look.told.overview.verdict
    if look.is_provisional:  # which must not sound like a fault
        verdict = replace(verdict, kind=UNDECIDED, text=f"A first guess: {verdict.text}")
    yield verdict_block(verdict)
    if caution := caution_about(look):
        yield Paragraph(caution, "quiet")
    if line := stand_in_line(look.results.manifest.source):
        yield Paragraph(f"{line}, invented for testing.", "stand-in")
    if warnings := [finding for finding in look.findings if finding.kind == WARNING]:
        yield _without_details(warnings)
    yield from shortlist_blocks(look.told.results, look.told.overview)


def _changes(look: Look, not_compared: str) -> Iterator[Block]:
    arms = look.both.arms("variant")
    if arms or not_compared:
        yield Heading("Against the version before", level=2)
    if not_compared:
        yield not_compared
    if arms:
        edits = [shorten(edit_sentence(edit), _LONGEST_EDIT, placeholder="…") for edit in arms[0][0].edits]
        yield Bullets(edits if len(edits) <= _MOST_EDITS else [*edits[:_MOST_EDITS], "And more."])
    if arms and look.is_early:
        yield Paragraph("What they moved is said here once the games are in.", "quiet")
    elif arms and look.changes:
        made = Chapter(data={"results": []})
        add_variant(made, look.changes, "run")
        yield FindingList(in_order(made.findings))


def _rest(look: Look) -> Iterator[Block]:
    if look.targets:
        yield Heading("Targets", level=2)
        yield _without_details(list(look.targets))
    if findings := [finding for finding in look.findings if finding.kind != WARNING]:
        yield Heading("Findings", level=2)
        yield _without_details(findings)
    if not look.is_early:
        yield Paragraph(grade_line(look.results), "quiet")
    yield Paragraph(bots_line(look.results.manifest.strategies), "quiet")
