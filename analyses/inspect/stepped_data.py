"""What a stepped game hands out: plain data, fit for JSON. Seats count from 1, and the seat `None` is the table."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, TypedDict

from simulator.interface.board import Board, Piece
from simulator.interface.seeing import Cards, Fact, Shown
from simulator.kit import NONE


class MoveData(TypedDict):
    number: int
    text: str  # the words that follow "Seat 1"
    card: str | None


class LineData(TypedDict):
    text: str
    heading: bool


class FactData(TypedDict):
    name: str
    seat: int | None
    value: str | int


class PileData(TypedDict):
    name: str
    seat: int | None
    cards: list[str]  # those that are seen or remembered
    unseen: int
    remembered: bool  # whether its cards are known without being in sight


class PieceData(TypedDict):
    space: str | None
    label: str
    seat: int | None
    note: str


class ViewData(TypedDict):
    seat: int | None  # whose view it is, unless it shows everything
    facts: list[FactData]
    piles: list[PileData]
    pieces: list[PieceData]
    board: dict[str, Any] | None  # the fields of a `Board`


class OptionData(TypedDict):
    number: int
    text: str
    weight: float
    reasons: dict[str, float]


class AdviceData(TypedDict):
    strategy: str
    number: int
    text: str
    why: str
    at_random: bool
    options: list[OptionData]  # the heaviest first; none from a bot that weighs nothing


class FinishData(TypedDict):
    seat: int
    score: int | None
    rank: int  # 0 in an unfinished game
    items: list[tuple[str, int]]


class ResultData(TypedDict):
    finished: bool
    winners: list[int]
    cause: str
    length: int
    unit: str
    seats: list[FinishData]


def _from_1(seat: int | None) -> int | None:
    return None if seat is None or seat == NONE else int(seat) + 1


def view_data(seat: int | None, shown: Sequence[Shown], board: Board | None) -> ViewData:
    """`seat` counts from 0."""
    view = ViewData(seat=_from_1(seat), facts=[], piles=[], pieces=[], board=asdict(board) if board else None)
    for item in shown:
        owner = _from_1(item.seat)
        if isinstance(item, Fact):
            view["facts"].append(FactData(name=item.name, seat=owner, value=item.value))
        elif isinstance(item, Cards):
            pile = PileData(
                name=item.name, seat=owner, cards=list(item.known), unseen=item.unseen, remembered=item.remembered
            )
            view["piles"].append(pile)
        elif isinstance(item, Piece):
            space = board.spaces[item.space].name if board and item.space != NONE else None
            view["pieces"].append(PieceData(space=space, label=item.label, seat=owner, note=item.note))
    return view
