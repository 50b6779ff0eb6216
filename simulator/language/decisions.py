"""The choices that a game's rules put to its players, in the designer's own words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from simulator.errors import InputError
from simulator.interface.source import is_rules_file
from simulator.kit.events import MAX_BREAKDOWN_ROWS
from simulator.language.reading.deck import number_in
from simulator.language.reading.lines import shortened
from simulator.language.reading.names import Column, Holds
from simulator.language.translation.tables import STOP, STOPS_THERE, SitePlan, Tables

_MOST_NUMBERS, _HIGHEST_NUMBER = 12, 100
_USUAL_NUMBERS = ("rank", "value", "number", "strength", "power", "cost", "price", "points")


@dataclass
class Decision:
    """Wherever the rules ask the same thing, as an action that is used in two places does."""

    line: int
    options: dict[str, list[SitePlan]] = field(default_factory=dict)  # by their words, with `STOP` for declining

    @property
    def name(self) -> str:
        """As in 'whether to "roll again"'."""
        quoted = [f'"{words}"' for words in self.options if words != STOP]
        if len(quoted) > 3:
            quoted[2:] = [f"{len(quoted) - 2} other options"]
        words = " or ".join(quoted)
        if self.is_of_how_many:
            return f"how far to go with {words}"
        return f"whether to {words}" if STOP in self.options else words

    @property
    def is_of_how_many(self) -> bool:
        """Whether it asks for one more of some cards, of which a player may stop short."""
        return any(site.words == STOPS_THERE for site in self.options.get(STOP, ()))


def decisions_of(tables: Tables) -> list[Decision]:
    """In the order of the rules. Those in cards' own texts are left out, as the cards are rated."""
    of_cards = {sentence for _, _, sentence in tables.script.of_cards()}
    offered = {id(site) for site in tables.sites}
    found: dict[tuple[object, ...], Decision] = {}
    for sentence, asked in tables.questions:
        sites = [site for site in asked if id(site) in offered]
        if not (sites and sentence) or sentence in of_cards:
            continue
        line = _line_of(sentence.place)
        decision = found.setdefault((line, *dict.fromkeys(map(_words, sites))), Decision(line))
        for site in sites:
            decision.options.setdefault(_words(site), []).append(site)
    named = {(each.line, each.name): each for each in found.values() if set(each.options) != {STOP}}
    return sorted(named.values(), key=lambda each: each.line)


def _line_of(place: str) -> int:
    """A stored run keeps only a place's text. It is 0 for what a house rule has added."""
    file, _, line = place.rpartition(" line ")
    return int(line) if is_rules_file(file) and line.isdecimal() else 0


def _words(site: SitePlan) -> str:
    if site.verb == STOP:
        return STOP
    return shortened(site.option or (site.sentence.text if site.sentence else site.verb))


def offers_a_number(site: SitePlan) -> bool:
    return "{number}" in site.words and not site.is_by_chance


def main_number(tables: Tables) -> Column | None:
    """The column by which a card is high or low, if one stands out among those that the rules go by."""
    columns = tables.script.deck.columns.values()
    numbers = [each for each in columns if each.holds is Holds.NUMBERS and each in tables.named_in_rules]
    return numbers[0] if len(numbers) == 1 else next(_by_usual_names(numbers), None)


def main_numbers(tables: Tables) -> dict[int, int]:
    """What that column holds, by kind of card."""
    column = main_number(tables)
    if column is None:
        return {}
    try:
        return {kind: number_in(column, kind) for kind in column.cells if kind < tables.script.deck.rated}
    except InputError:  # where a number in it is played, that has been said already
        return {}


def numbers_counted(tables: Tables) -> tuple[dict[str, list[SitePlan]], int]:
    """The options that are numbers, for a report of which are chosen, and how many from 0 up it has room for."""
    found: dict[str, list[SitePlan]] = {}
    for decision in decisions_of(tables):
        for words, sites in decision.options.items():
            if all(map(offers_a_number, sites)) and (words in found or len(found) < _MOST_NUMBERS):
                found.setdefault(words, []).extend(sites)
    return found, min(MAX_BREAKDOWN_ROWS // max(len(found), 1), _HIGHEST_NUMBER + 2)


def number_rows(tables: Tables) -> list[str]:
    options, room = numbers_counted(tables)
    return [f"{words}: {number}" for words in options for number in (*range(room - 1), "another")]


def _by_usual_names(columns: Sequence[Column]) -> Iterator[Column]:
    return (column for name in _USUAL_NUMBERS for column in columns if column.name.casefold() == name)
