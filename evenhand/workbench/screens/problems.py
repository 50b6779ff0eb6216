"""Showing what is wrong with a draft, with a way to each place and a button for any advice."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from nicegui import ui

from evenhand.workbench.screens import parts
from evenhand.workbench.screens.screen import Screen, report_html
from evenhand.workbench.state import editing
from evenhand.workbench.state.cards import problems_by_cell
from reports.blocks import Bullets, Folded
from reports.words import capital, listed
from simulator.errors import Option, Problem, Word
from simulator.interface.messages import Advice, advice_in
from simulator.loading.keys import as_text

_MOST_SHOWN = 20


def worded(words: Sequence[Word]) -> str:
    """Advice is said as something to do here, and not as a line for a file."""
    return capital("".join(map(_word, words)))


def _word(word: Word) -> str:
    if isinstance(word, Advice):
        return f"set {listed([_key_words(key, value) for key, value in word.added.items()])}"
    return word.worded(for_command=True) if isinstance(word, Option) else word


def _key_words(key: str, value: object) -> str:
    if isinstance(value, dict):
        return listed([f'the {column} column to "{title}"' for column, title in value.items()])
    return f'{key.replace("_", " ")} to "{as_text(value)}"'


def advice_buttons(screen: Screen, words: Sequence[Word]) -> None:
    found = [advice for advice in advice_in(tuple(words)) if advice.sheet in screen.reading.sheets]
    for advice in found:
        make = partial(editing.set_layout, sheet=advice.sheet, keys=advice.keys)
        label = "Do that" if len(found) == 1 else capital(_word(advice))
        parts.button(label, partial(screen.edit, "how the sheet is read", make)).props("dense padding='2px 10px'")


def problem_list(screen: Screen, problems: Sequence[Problem]) -> None:
    places = _places(screen)
    with parts.box("problems", "ul"):
        for problem in problems[:_MOST_SHOWN]:
            with parts.box(tag="li"):
                name, target = places.get(id(problem)) or _place_of(screen, problem)
                if name:
                    ui.link(name, target)
                parts.text(worded(problem.words), tag="span")
                advice_buttons(screen, problem.words)
        if len(problems) > _MOST_SHOWN:
            parts.text(f"And {len(problems) - _MOST_SHOWN:,} more.", "quiet", "li")


def example_notices(screen: Screen, examples: Sequence[Mapping[str, Any]]) -> None:
    """For each worked example that failed."""
    for example in [each for each in examples if each["faults"]][:_MOST_SHOWN]:
        title = f'The example "{example["title"]}"' if example["title"] else "An example"
        with parts.notice(f"{title} does not come out.", "bad"):
            folded = [Folded("What happened", [Bullets(example["before"])])] if example["before"] else []
            faults = [fault.replace(f"{screen.reading.rules_name} line", "Line") for fault in example["faults"]]
            report_html(screen.html_of([Bullets(faults), *folded])).classes("problems")


def _places(screen: Screen) -> dict[int, tuple[str, str]]:
    """For the problems that are of a card, by their identity."""
    source = screen.reading.source
    found = {}
    for name, sheet in source.sheets.items() if source else ():
        for number, problems in problems_by_cell(screen.reading, name).items():
            card = sheet.rows[number].cells.get("name", "")
            for problem, column in problems:
                words = f"{card}, {sheet.titles.get(column) or column.replace('_', ' ')}"
                found[id(problem)] = words, screen.address("card", sheet=name, card=card)
    return found


def _place_of(screen: Screen, problem: Problem) -> tuple[str, str]:
    reading = screen.reading
    words = problem.place.replace(str(Path(problem.file).parent), "").lstrip("/\\") if problem.file else problem.place
    for name, sheet in reading.sheets.items():
        if problem.file == str(sheet.path):
            return words, screen.address("import", sheet=name)
    if reading.rules_name and problem.file and Path(problem.file).name == Path(reading.rules_name).name:
        return words, screen.address("rules", line=problem.row)
    return words, screen.address("settings")
