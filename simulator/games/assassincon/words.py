"""Rooms, actions and scores in plain English."""

from collections.abc import Sequence

from evenhand.kit import NONE, Action, Components, say
from evenhand.kit.advanced import compiled_form_of

from .board import BoardRoom
from .records import Ending, Move, PointsFrom, State

COLOUR_NAMES = ("Red", "Blue", "Green", "Yellow", "Purple", "White")
LETTER_NAMES = "ABC"

ENDINGS = {
    Ending.RIGHT_CALL: "A right call",
    Ending.BLUFFED_CALL: "A call on an eliminated player",
    Ending.WRONG_CALL: "Any other wrong call",
    Ending.FEW_LEFT: "Too few assassins left",
    Ending.NO_CARDS: "No cards left",
    Ending.SCORE_REACHED: "A winning score in mid-round",
}
SOURCES = {
    PointsFrom.RIGHT_CALLS: "Right calls, with the Pursuer's points",
    PointsFrom.BLUFFS: "Being named while eliminated",
    PointsFrom.WRONG_CALLS: "Rivals' wrong calls",
    PointsFrom.KILLS: "Kills",
}


def tell(text: str, seat: int = NONE, colour: int = NONE, other: int = NONE, room: int = NONE, letter: int = 0) -> None:
    """`say`, for text that also uses {colour}, {other} (a seat), {room} or {letter}."""
    names = {"colour": COLOUR_NAMES[colour], "other": f"Seat {other + 1}", "letter": LETTER_NAMES[letter]}
    say(text.format(seat="{seat}", room="{card}", **names), seat, room)


@compiled_form_of(tell)
def _tell_nothing(
    text: str, seat: int = NONE, colour: int = NONE, other: int = NONE, room: int = NONE, letter: int = 0
) -> None:
    """Only replays listen."""


def describe(action: Action, names: Sequence[str]) -> str:
    match action.kind:
        case Move.PLAY:
            return f"secretly picks {LETTER_NAMES[action.target]}"
        case Move.CALL:
            return f"calls Guards on {COLOUR_NAMES[action.target]}"
        case Move.HEAR:
            return f"lets Seat {action.target + 1}'s call stand"
    return "strikes" if action.kind == Move.STRIKE else "could strike, and holds back"


def room_text(rooms: Sequence[BoardRoom], number: int, special_rooms: bool) -> str:
    """A room's moves, and the special rooms' hold on it."""
    room = rooms[number]
    moves = ["stop" if move == number else rooms[move].name for move in room.moves]
    parts = [f"{letter}: {move}" for letter, move in zip(LETTER_NAMES, moves, strict=True)]
    if room.covers:
        covers = "Covers " + ", ".join(rooms[covered].name for covered in room.covers)
        parts.append(covers if special_rooms else f"{covers} (does nothing: the setting special_rooms is off)")
    watchers = [other.name for other in rooms if number in other.covers]
    if watchers and special_rooms:
        parts.append("Covered by " + ", ".join(watchers))
    return " · ".join(parts)


def itemise(game: State, components: Components, seat: int) -> list[tuple[str, int]]:
    earned = game.table.places[seat].earned
    return [(words, earned[source]) for source, words in SOURCES.items() if earned[source]]
