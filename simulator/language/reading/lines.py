"""Lines, blocks and sentences: the outline of a rules file or of a cell, before any word has a meaning."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from simulator.errors import InputError, Place, Problem, Problems
from simulator.interface.source import TextLine
from simulator.language.limits import MAX_LINE_LENGTH, MAX_LINES, MAX_NESTING
from simulator.language.reading.words import Phrases, plain, split_words
from simulator.names import fold, tidy

_COMMENT = re.compile(r"^\s*#|\s#(?=\s|$)")
_BULLET = re.compile(r"^(\s*)(?:[\u2022\u25e6\u25aa\u00b7\uf0b7]\s*|[-*]\s+(?=[^\W\d]))")
_MAY_HAVE_BOTH = re.compile(r"(example|winner)[^:]*:", re.IGNORECASE)  # words after the colon, and lines under it
_TAB = 8  # as Notepad shows it
_MOST_QUOTED = 120


@dataclass
class Line:
    """A line of a file, and those that are indented under it."""

    text: str
    place: Place
    comment: str = ""
    under: list["Line"] = field(default_factory=list)
    is_in_doubt: bool = False  # its colon is missing, which has been said already

    def error(self, *words: str) -> InputError:
        return InputError(Problem.at(self.place, f'in "{shortened(self.text)}": ', *words))


@dataclass(eq=False)
class Sentence:
    """What stands between two stops. One that ends in a colon is a head, and has a `body`."""

    text: str
    place: Place
    body: list["Sentence"] | None = None
    starts_line: bool = False
    starts_option: bool = False  # once it is translated
    is_in_doubt: bool = False
    tree: Any = None  # once it is parsed

    def error(self, *words: str) -> InputError:
        return InputError(Problem.at(self.place, f'in "{shortened(self.text)}": ', *words))

    def walk(self) -> Iterator["Sentence"]:
        yield self
        for sentence in self.body or ():
            yield from sentence.walk()


def shortened(text: str) -> str:
    return text if len(text) <= _MOST_QUOTED else text[:_MOST_QUOTED] + "..."


def without_comment(text: str) -> tuple[str, str]:
    text = plain(text)
    if found := _COMMENT.search(text):
        return text[: found.start()], text[found.end() :].strip()
    return text, ""


def outline(typed: Sequence[TextLine], problems: Problems) -> list[Line]:
    """A line that ends in a comma goes on in the next."""
    top: list[Line] = []
    open_blocks: list[tuple[int, list[Line]]] = []
    last: Line | None = None
    for count, each in enumerate(line for line in typed if line.text.strip()):
        place = Place.of(each.place)
        if count >= MAX_LINES:
            raise InputError.at(place, f"the limit is {MAX_LINES:,} lines. Move card text into the sheet.")
        if len(each.text) > MAX_LINE_LENGTH:
            raise InputError.at(place, f"this line is over the limit of {MAX_LINE_LENGTH:,} characters. Split it up.")
        text, comment = without_comment(each.text)
        text = _BULLET.sub(lambda found: found[1] + ("" if found[1] else "  "), text).expandtabs(_TAB)
        if not tidy(text) or text.strip().startswith("```"):
            continue
        if last and last.text.endswith(",") and len(last.text) < MAX_LINE_LENGTH:
            last.text += " " + tidy(text)
            continue
        line = Line(tidy(text), place, comment)
        depth = len(text) - len(text.lstrip())
        if not open_blocks:
            open_blocks.append((depth, top))
        elif last and depth > open_blocks[-1][0]:
            if not last.text.endswith(":") and not _MAY_HAVE_BOTH.match(last.text):
                problems.keep(
                    last.error("the next line is indented, so this must end in a colon. Add one, or line the two up.")
                )
                last.is_in_doubt = True
            if len(open_blocks) > MAX_NESTING:
                raise line.error(f"blocks may be {MAX_NESTING} deep. Make a named action of the inner ones.")
            open_blocks.append((depth, last.under))
        while len(open_blocks) > 1 and depth <= open_blocks[-2][0]:
            open_blocks.pop()
        if depth != open_blocks[-1][0]:
            problems.keep(line.error("this lines up with no line above it. Indent it as far as those of its block."))
        open_blocks[-1][1].append(line)
        last = line
    return top


def sentences_of(lines: Sequence[Line], names: Phrases[Any]) -> list[Sentence]:
    """Semicolons part sentences. A head's colon takes in the rest of its line, up to a full stop or an `otherwise`."""
    block: list[Sentence] = []
    for line in lines:
        if line.is_in_doubt:
            block.append(Sentence(line.text, line.place, sentences_of(line.under, names), is_in_doubt=True))
            continue
        blocks = [block]
        first = len(block)
        for text, stop in _pieces(line.text, names):
            if re.match(r"(otherwise|else)\b", text, re.IGNORECASE) and len(blocks) > 1:
                blocks.pop()
            elif re.match(r"or\b", text, re.IGNORECASE):
                while len(blocks) > 1 and not re.search(r"\bone$", blocks[-2][-1].text, re.IGNORECASE):
                    blocks.pop()
            sentence = Sentence(text, line.place)
            blocks[-1].append(sentence)
            if stop == ":":
                sentence.body = []
                blocks.append(sentence.body)
                if len(blocks) > MAX_NESTING:
                    raise line.error(f"blocks may be {MAX_NESTING} deep. Make a named action of the inner ones.")
            elif stop == ".":
                del blocks[1:]
        if len(block) > first:
            block[first].starts_line = True
        blocks[-1] += sentences_of(line.under, names)
    return block


def _pieces(text: str, names: Phrases[Any]) -> Iterator[tuple[str, str]]:
    """Each sentence, and the mark that ends it. A mark within a name, as in "Dr. Fox", ends nothing."""
    words = split_words(text)
    spelling = [word.text for word in words]
    start = named_to = 0
    for place, word in enumerate(words):
        if word.text in (";", ":", ".") and place >= named_to:
            if text[start : word.start].strip():
                yield text[start : word.start].strip(), word.text
            start = word.end
        else:
            named_to = max([named_to, *(found.end for found in names.find(spelling, place))])
    if text[start:].strip():
        yield text[start:].strip(), ""


def bot_lines(text: Sequence[TextLine], problems: Problems) -> tuple[str, list[Line]]:
    """What the bot calls itself, and its lines. The first line, "bot NAME:", may be left out."""
    lines = outline(text, problems)
    if lines and fold(lines[0].text).startswith("bot") and lines[0].text.endswith(":"):
        return lines[0].text[3:-1].strip(), [*lines[0].under, *lines[1:]]
    return "", lines
