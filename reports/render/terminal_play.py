"""A stepped game as plain lines for the terminal."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from analyses.inspect.stepped_data import AdviceData, LineData, MoveData, PileData, ResultData, ViewData
from reports.render.terminal_board import board_lines
from reports.words import capital, counted, player_counts, seats_called
from strategies.learned import CHANCE

_MOST_IN_A_LIST = 12  # moves
_MOST_WITH_TEXT = 24  # moves that are listed with what their cards do
_MOST_WEIGHED = 6
_MOST_NAMED = 24  # different cards in a pile, unless all are asked for


def wrapped(text: str, width: int, indent: int = 2, hanging: int = 4) -> list[str]:
    margins = {"initial_indent": " " * indent, "subsequent_indent": " " * (indent + hanging)}
    return textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=False, **margins)  # type: ignore[arg-type]


def opening_lines(title: str, seed: int, strategies: Sequence[str], seat: int) -> list[str]:
    seats = [f"Seat {at}: {'you' if at == seat else bot}" for at, bot in enumerate(strategies, start=1)]
    return [
        f"{title}: {player_counts(len(strategies))}, seed {seed}",
        f"{', '.join(seats)}. Hints come from {strategies[seat - 1]}.",
    ]


def story_lines(lines: Iterable[LineData], width: int) -> Iterator[str]:
    for line in lines:
        yield from ["", line["text"]] if line["heading"] else wrapped(line["text"], width)


def _pile_text(pile: PileData, in_full: bool) -> str:
    """In full, it keeps the cards' order."""
    counts = list(Counter(pile["cards"]).items())
    if in_full:
        counts = [(name, len(list(copies))) for name, copies in groupby(pile["cards"])]
    size = len(pile["cards"]) + pile["unseen"]
    if not counts:
        return f"{size} unseen" if size else "empty"
    if len(counts) > _MOST_NAMED and not in_full:
        return f'{counted(size, "card")} ("look" lists them)'
    named = ", ".join(name if copies == 1 else f"{copies} x {name}" for name, copies in counts)
    if pile["remembered"]:
        named = f"known to hold {named}"
    return f"{named}, and {pile['unseen']} unseen" if pile["unseen"] else named


def view_lines(view: ViewData, seat: int, players: int, width: int, in_full: bool = False) -> Iterator[str]:
    """The board and the table first, and the player's own things last. Empty piles are left out, unless `in_full`."""
    if view["board"]:
        for line in board_lines(view["board"], view["pieces"], in_full):
            yield from [f"  {line.text}".rstrip()] if line.is_drawn else wrapped(line.text, width)
    for owner in (None, *(other for other in range(1, players + 1) if other != seat), seat):
        facts = [fact for fact in view["facts"] if fact["seat"] == owner]
        drawings = [str(fact["value"]) for fact in facts if "\n" in str(fact["value"])]
        brief = [f"{capital(fact['name'])}: {fact['value']}" for fact in facts if str(fact["value"]) not in drawings]
        entries = ["; ".join(brief)] if 0 < len("; ".join(brief)) <= width - 4 else brief
        for pile in view["piles"]:
            if pile["seat"] == owner and (in_full or pile["cards"] or pile["unseen"]):
                entries.append(f"{capital(pile['name'])}: {_pile_text(pile, in_full)}")
        if entries or drawings:
            yield "  Table" if owner is None else f"  Seat {owner}{' (you)' if owner == seat else ''}"
        for drawing in drawings:
            yield from (f"    {line}" for line in drawing.splitlines())
        for entry in entries:
            yield from wrapped(entry, width, 4)


def move_lines(moves: Sequence[MoveData], cards: Mapping[str, str], width: int) -> Iterator[str]:
    """A few moves come with what their cards do, and many are set in columns."""
    digits = len(str(len(moves)))
    entries = [f"{move['number']:>{digits}}. {move['text']}" for move in moves]
    are_of_cards = sum(move["card"] not in cards for move in moves) <= 2  # but for ways to decline
    if len(moves) <= (_MOST_WITH_TEXT if are_of_cards else _MOST_IN_A_LIST):
        untold = dict(cards)
        for entry, move in zip(entries, moves, strict=True):
            text = untold.pop(move["card"] or "", "")
            yield from wrapped(f"{entry}  [{text}]" if text else entry, width, hanging=digits + 4)
        return
    column = max(map(len, entries)) + 2
    rows = -(-len(entries) // max((width - 2) // column, 1))
    for row in range(rows):
        yield "  " + "".join(entry.ljust(column) for entry in entries[row::rows]).rstrip()


def advice_lines(advice: AdviceData, width: int, seat: int | None = None) -> Iterator[str]:
    """It is for the player's own seat, unless a `seat` is named."""
    where = f"seat {seat}" if seat else "your place"
    yield f"In {where}, the bot {advice['strategy']} {advice['text']} (move {advice['number']})."
    if advice["at_random"]:
        yield f"  It picked this move at random{', as it does now and then' if advice['options'] else ''}."
    if advice["why"]:
        yield from wrapped(advice["why"], width)
    options = advice["options"]
    if options and all(list(option["reasons"]) == [CHANCE] for option in options):
        yield "  It learned by playing, and can give no reasons. Of 100 times here, it would make each move so often:"
        yield from (
            f"  {option['weight']:7.1f}  {option['number']}. {option['text']}" for option in options[:_MOST_WEIGHED]
        )
        return
    if options:
        yield "  What each move is worth to it, and why:"
    elif not (advice["why"] or advice["at_random"]):
        yield "  It gives no reason."
    for place, option in enumerate(options):
        is_chosen = option["number"] == advice["number"]
        if place < _MOST_WEIGHED or is_chosen:
            why = ", ".join(f"{name.replace('_', ' ')} {value:+.2f}" for name, value in option["reasons"].items())
            words = f"{'>' if is_chosen else ' '} {option['weight']:+7.2f}  {option['number']}. {option['text']}"
            yield from wrapped(f"{words}  ({why})" if why else words, width, hanging=14)


def result_lines(result: ResultData, strategies: Sequence[str], seat: int) -> Iterator[str]:
    yield "Result"
    for finish in result["seats"]:
        if finish["score"] is not None:
            who = "you" if finish["seat"] == seat else strategies[finish["seat"] - 1]
            yield f"  Seat {finish['seat']} ({who}) scores {finish['score']}"
            yield from (f"    {points:>4}  {label}" for label, points in finish["items"])
    cause = f" {result['cause']}." if result["cause"] else ""
    yield f"  {_outcome(result, seat)}.{cause}"


def _outcome(result: ResultData, seat: int) -> str:
    winners = result["winners"]
    if not result["finished"]:
        return "The game was stopped unfinished"
    if not winners:
        return "The game is over" if result["seats"][0]["rank"] == 1 else "The game is lost"
    if winners == [seat]:
        return "You win"
    who = capital(seats_called([winner - 1 for winner in winners]))
    return f"{who} wins" if len(winners) == 1 else f"{who} share the win"
