"""Laying out the settings and the board for the compiled rules."""

from collections.abc import Sequence

from evenhand import kit
from evenhand.kit import Card, CardGroup, Components, Design
from evenhand.kit.reading import Problems, from_settings

from . import words
from .board import BoardRoom, board_warnings, read_board
from .drawing import draw_board
from .records import COLOURS, Breakdown, Content, Rules
from .settings import AssassinConSettings

ROOMS = CardGroup(title="Starting rooms", noun="room", getting="starting the game there")
_SUSPECTS = ["1 colour", *(f"{count} colours" for count in range(2, COLOURS - 1))]


def build(design: Design, players: int) -> Components:
    rules = design.rules
    sheet = design.sheets["board"]
    problems = Problems()
    if not rules.a_cards + rules.b_cards + rules.c_cards:
        problems.add("rules.a_cards, b_cards and c_cards", "a hand has no cards. Make one of them 1 or more.")
    with problems.gather():
        rooms = read_board(sheet)
    problems.check()
    dummies = COLOURS - players if rules.dummies else 0
    content = Content(players=players, dummies=dummies, room_count=len(rooms))
    content.rules = from_settings(Rules, rules)
    for letter, cards in enumerate((rules.a_cards, rules.b_cards, rules.c_cards)):
        content.hand[letter] = cards
        for _ in range(cards):
            kit.add(content.deck, letter)
    _lay_out(content, rooms, rules)
    names = [room.name for room in rooms]
    stars = [room.name for room in rooms if room.star]
    return Components(
        content=content,
        cards=[
            Card(name, words.room_text(rooms, number, rules.special_rooms), group=ROOMS)
            for number, name in enumerate(names)
        ],
        breakdown_rows={
            **dict.fromkeys((Breakdown.KILLS_IN, Breakdown.KILLS_FROM, Breakdown.TURNS_IN), names),
            **dict.fromkeys((Breakdown.STARTS, Breakdown.POINTS_BY_START), stars),
            **dict.fromkeys((Breakdown.CALLS_BY_SUSPECTS, Breakdown.RIGHT_BY_SUSPECTS), _SUSPECTS),
            Breakdown.POINTS_BY_SOURCE: list(words.SOURCES.values()),
            Breakdown.ENDINGS: list(words.ENDINGS.values()),
        },
        warnings=board_warnings(rooms, sheet.source.name, rules.special_rooms),
        board=draw_board(rooms),
    )


def _lay_out(content: Content, rooms: Sequence[BoardRoom], rules: AssassinConSettings) -> None:
    for number, room in enumerate(rooms):
        kit.raw(content.rooms[number].moves)[:] = room.moves
        content.rooms[number].reaches[number] = 1
        content.rooms[number].star = content.stars.size if room.star else kit.NONE
        if room.star:
            kit.add(content.stars, number)
        if rules.special_rooms:
            for covered in room.covers:
                content.rooms[number].reaches[covered] = 1
                if rules.cover_both_ways:
                    content.rooms[covered].reaches[number] = 1
