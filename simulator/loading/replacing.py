"""House rules that reword rules which are written as text."""

import re
import textwrap
from collections.abc import Sequence
from typing import TypeVar

from simulator.errors import InputError, Place
from simulator.interface.source import Source, TextLine
from simulator.language.reading.lines import without_comment
from simulator.language.reading.words import spelling_of, split_words
from simulator.loading.text_games import declarations_of
from simulator.names import closest

T = TypeVar("T")


def _check_is_text(source: Source, place: Place) -> None:
    if not source.is_text:
        raise InputError.at(
            place, f"the rules of {source.title} are not text, so only its settings and cells can be changed."
        )


def append_rules(source: Source, text: str, place: Place) -> None:
    _check_is_text(source, place)
    _rewrite(source, len(source.text), len(source.text), _lines(text, "", place), place)


def replace_rule(source: Source, old: str, new: str, place: Place) -> None:
    """`old` is some whole lines, some words that are in just one line, or "line 12". Case and spacing do not count."""
    _check_is_text(source, place)
    texts = [without_comment(line.text)[0] for line in source.text]
    if spans := _whole_lines(source.text, texts, old):
        start, stop = _only(spans, source, old, place)
        indent = texts[start][: len(texts[start]) - len(texts[start].lstrip())]
        _rewrite(source, start, stop, _lines(new, indent, place), place)
        return
    wanted = spelling_of(old)
    found = []
    for number, text in enumerate(texts):
        words = split_words(text)
        for at in range(len(words) - len(wanted) + 1):
            if wanted and tuple(word.text for word in words[at : at + len(wanted)]) == wanted:
                found.append(
                    (number, text[: words[at].start] + " ".join(new.split()) + text[words[at + len(wanted) - 1].end :])
                )
    if not found:
        guess = closest(old, [text.strip() for text in texts if text.strip()], 0.5)
        meant = f' The nearest line is "{guess}".' if guess else " Copy a line from it."
        raise InputError.at(place, f'{source.code} does not say "{old[:120]}".{meant}')
    number, text = _only(found, source, old, place)
    _rewrite(source, number, number + 1, [TextLine(text=text, place=place)], place)


def _whole_lines(lines: Sequence[TextLine], texts: Sequence[str], old: str) -> list[tuple[int, int]]:
    if numbered := re.fullmatch(r"(?i)\s*line ([0-9]{1,6})\s*", old):
        return [(at, at + 1) for at, line in enumerate(lines) if line.place.endswith(f" line {int(numbered[1])}")]
    wanted = [spelling for spelling in map(spelling_of, old.split("\n")) if spelling]
    filled = [at for at, text in enumerate(texts) if spelling_of(text)]
    spellings = [spelling_of(texts[at]) for at in filled]
    starts = [at for at in range(len(filled)) if wanted and spellings[at : at + len(wanted)] == wanted]
    return [(filled[at], filled[at + len(wanted) - 1] + 1) for at in starts]


def _only(found: Sequence[tuple[int, T]], source: Source, old: str, place: Place) -> tuple[int, T]:
    if len(found) > 1:
        lines = [str(source.text[number].place).rpartition(source.code)[2].strip() for number, _ in found[:6]]
        words = f'{source.code} says "{old[:120]}" more than once: {", ".join(lines)}.'
        raise InputError.at(place, words, f' Quote more of it, or write "{lines[0]}".')
    return found[0]


def _lines(text: str, indent: str, place: Place) -> list[TextLine]:
    return [TextLine(text=indent + line, place=place) for line in textwrap.dedent(text).split("\n") if line.strip()]


def _rewrite(source: Source, start: int, stop: int, lines: list[TextLine], place: Place) -> None:
    def sheets() -> list[str]:
        declared = declarations_of(source)
        return [*(sheet.line.text for sheet in declared.sheets), *(line.text for line in declared.dice)]

    before = sheets()
    source.text[start:stop] = lines
    if sheets() != before:
        words = 'a house rule cannot reword a "cards:" or "dice:" line. Change cells, or swap the sheet.'
        raise InputError.at(place, words)
