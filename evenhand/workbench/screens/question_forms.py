"""The questions that can be asked. Each draws its form, and returns a function that reads it."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from analyses.inspect.catalogue import variants_of
from evenhand.workbench.screens import parts
from evenhand.workbench.state.cards import columns_of
from evenhand.workbench.state.editing import setting_text
from evenhand.workbench.state.questions import Function
from evenhand.workbench.state.reading import Reading
from simulator.errors import InputError
from simulator.loading.keys import REPLACE, RULES, Edit, Key
from simulator.loading.validation import inner_types
from simulator.names import fold

_A_SETTING, _A_REWORDING = "(a setting)", "(a rewording)"
_MOST_VALUES = 21


class Asking(NamedTuple):
    title: str
    function: Function
    arguments: dict[str, Any]


Read = Callable[[], Asking]


class Form(NamedTuple):
    title: str
    about: str
    draw: Callable[[Reading, str], Read]  # given the title
    takes_a_bot: bool = True


def _plain(function: Function, **arguments: Any) -> Callable[[Reading, str], Read]:
    return lambda reading, title: lambda: Asking(title, function, arguments)


def _settings(reading: Reading, only_numbers: bool) -> dict[str, str]:
    fields = reading.whole().game.settings.model_fields
    return {
        name: name.replace("_", " ")
        for name, info in fields.items()
        if not name.startswith(("max_moves", "max_repeats")) and (not only_numbers or _holds_numbers(info.annotation))
    }


def _holds_numbers(annotation: Any) -> bool:
    types = list(inner_types(annotation))
    return int in types or any(int in inner_types(inner) for kind in types for inner in getattr(kind, "__args__", ()))


def _house_rule(reading: Reading, title: str) -> Read:
    variants = variants_of(reading.whole().source)
    options = {each["name"]: ": ".join(filter(None, each.values())) for each in variants}
    settings = _settings(reading, only_numbers=False)
    if settings:
        options[_A_SETTING] = "Another value for a setting"
    if reading.rules_name:
        options[_A_REWORDING] = "Other words for a rule"
    which = parts.choice("House rule", options, next(iter(options), None))
    with parts.box("buttons") as of_setting:
        setting = parts.choice("Setting", settings, next(iter(settings), None))
        value = parts.field("Its new value")
    with parts.box("stack") as of_words:
        old = parts.field("Words that the rules have", hint="Such as: draw 1 card")
        new = parts.field("Words to try in their place", hint="Leave this blank to cut them")

    def show() -> None:
        of_setting.visible = which.value == _A_SETTING
        of_words.visible = which.value == _A_REWORDING
        if setting.value:
            value.props["placeholder"] = f"It is {setting_text(reading, setting.value)}"

    def read() -> Asking:
        if which.value == _A_SETTING:
            if not value.value.strip():
                raise InputError("Type the setting's new value.")
            words = f"{settings[setting.value]} = {value.value.strip()}"
            return Asking(f"What does {words} change?", "compare", {"edits": {f"{RULES}.{setting.value}": value.value}})
        if which.value == _A_REWORDING:
            if not old.value.strip():
                raise InputError("Type some words of the rules.")
            edit = Edit(Key(REPLACE, column=old.value.strip().rstrip(".")), new.value.strip())
            return Asking(f'What does "{edit.value}" change?', "compare", {"edits": {str(edit.key): edit.value}})
        if not which.value:
            raise InputError("This game has no house rules. Edit its draft, and compare that under Versions.")
        return Asking(f"What does {which.value} change?", "compare", {"variants": [which.value]})

    which.on_value_change(show)
    setting.on_value_change(show)
    show()
    return read


class _Number(NamedTuple):
    title: str
    now: list[int]  # its values, of which there are several if it is a whole column
    allowed: range


def _numbers(reading: Reading, by_column: bool) -> dict[str, _Number]:
    """The whole numbers that can move, by their keys as knobs: the settings, and each column or else each cell."""
    found = {}
    for name, title in _settings(reading, only_numbers=True).items():
        now = [int(piece) for piece in re.findall(r"-?[0-9]+", setting_text(reading, name))] or [0]
        found[f"{RULES}.{name}"] = _Number(f"Setting: {title}", now, range(0 if min(now) < 1 else 1, 10**6))
    for name, sheet in reading.whole().design.sheets.items():
        for column in columns_of(reading, name):
            if not (column.numbers and column.is_in_sheet):
                continue
            cells = {row.name: row.model_dump(by_alias=True).get(column.key) for row in sheet.rows}
            cells = {card: value for card, value in cells.items() if isinstance(value, int)}
            if by_column and cells:
                title = f"{name.capitalize()}: every card's {column.title}"
                found[f"{name}.*.{column.key}"] = _Number(title, list(cells.values()), column.numbers)
            elif cells:
                for card, value in cells.items():
                    found[f"{name}.{card}.{column.key}"] = _Number(f"{card}: {column.title}", [value], column.numbers)
    return found


class _Range:
    """Two fields, which start round a number's present values."""

    def __init__(self, number: _Number, reach: int) -> None:
        least = min(number.now)
        least = max(least - reach, number.allowed.start, 0 if least >= 0 else least - reach)
        with parts.box("beside range"):
            self._least = parts.field("From", str(least))
            self._most = parts.field("To", str(min(max(number.now) + reach, number.allowed[-1])))
            now = sorted(set(number.now))
            parts.text(f"Now {now[0]}" if len(now) == 1 else f"Now from {now[0]} to {now[-1]}", "quiet")

    def text(self, most_values: int | None = None) -> str:
        ends = [field.value.strip() for field in (self._least, self._most)]
        if not all(re.fullmatch(r"-?[0-9]{1,7}", end) for end in ends) or int(ends[0]) >= int(ends[1]):
            raise InputError('Type two whole numbers, with "From" less than "To".')
        step = -(-(int(ends[1]) - int(ends[0])) // (most_values - 1)) if most_values else 1
        return f"{ends[0]}..{ends[1]}" + (f":{step}" if step > 1 else "")


def _one_number(reading: Reading, title: str) -> Read:
    numbers = _numbers(reading, by_column=False)
    which = parts.choice("Number", {key: each.title for key, each in numbers.items()}, None, with_input=True)
    ends = parts.box()
    ranges: list[_Range] = []

    def show() -> None:
        with ends.clear():
            ranges[:] = [_Range(numbers[which.value], 3)] if which.value else []

    def read() -> Asking:
        if not ranges:
            raise InputError("Choose a number.")
        knobs = {which.value: ranges[0].text(_MOST_VALUES)}
        return Asking(f"What should this be? {numbers[which.value].title}", "sweep", {"knobs": knobs})

    which.on_value_change(show)
    return read


def _what_to_change(reading: Reading, title: str) -> Read:
    numbers = _numbers(reading, by_column=True)
    likely = [key for key in numbers if fold(key).endswith((".*.points", ".*.cost", ".*.value"))][:1]
    options = {key: each.title for key, each in numbers.items()}
    which = parts.choice("Numbers that may move", options, likely, multiple=True).props("use-chips")
    ends = parts.box("stack")
    most = parts.choice("Edits, at most", {count: str(count) for count in (1, 2, 3, 5, 8)}, 3)
    ranges: dict[str, _Range] = {}

    def show() -> None:
        ranges.clear()
        with ends.clear():
            for key in which.value:
                parts.text(numbers[key].title, "caption")
                ranges[key] = _Range(numbers[key], 2)

    def read() -> Asking:
        if not ranges:
            raise InputError("Choose some numbers that may move.")
        knobs = {key: each.text() for key, each in ranges.items()}
        return Asking(title, "suggest", {"knobs": knobs, "max_edits": most.value})

    which.on_value_change(show)
    show()
    return read


FORMS = (
    Form(
        "Is it fair?",
        "Plays the draft, and writes the full report: seats, cards and the shape of a game.",
        _plain("run"),
    ),
    Form(
        "Which cards need work?",
        "As well as the full report, it makes picks at random, so that each card is rated apart from the bots' tastes.",
        _plain("run", worth=True),
    ),
    Form("What does this house rule change?", "Plays the draft with it and without, on the same deals.", _house_rule),
    Form("What should this number be?", "Plays each of its values on the same deals.", _one_number),
    Form(
        "What should I change?",
        "Looks for a few small edits that meet your targets. You accept or reject each one.",
        _what_to_change,
    ),
    Form(
        "Is there a dominant strategy?",
        "Plays each of the game's bots alone among each other.",
        _plain("tournament"),
        takes_a_bot=False,
    ),
    Form(
        "Does it hold for other bots?",
        "Repeats the findings on seats and cards with every other style of play.",
        _plain("run", robust=True),
    ),
)
