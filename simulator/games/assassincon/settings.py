"""AssassinCon's settings, and the columns of its board sheet."""

from typing import Annotated

from pydantic import Field

from evenhand.kit import Row, Settings, Tick, setting

from .records import FEWEST_PLAYERS, MAX_OF_A_LETTER

# With at most 200 rounds, this keeps every total inside the engine's limit.
Points = Annotated[int, Field(ge=0, le=20)]
Cards = Annotated[int, Field(ge=0, le=MAX_OF_A_LETTER)]
Coordinate = Annotated[float, Field(ge=-1000, le=1000)]


class AssassinConSettings(Settings):
    winning_score: int = setting(5, "Points needed to win", ge=1, le=100)
    kill_points: Points = setting(1, "Round points for eliminating your Target")
    right_call_points: Points = setting(1, "Points for a right call, besides the Pursuer's round points")
    bluff_points: Points = setting(2, "Points for an eliminated player whose colour is named in a call")
    wrong_call_points: Points = setting(2, "Points for everyone but the caller after any other wrong call")
    a_cards: Cards = setting(4, "A cards in each hand")
    b_cards: Cards = setting(4, "B cards in each hand")
    c_cards: Cards = setting(4, "C cards in each hand")
    last_standing: int = setting(2, "A round ends with this many assassins left, or fewer", ge=1, le=FEWEST_PLAYERS - 1)
    guards: bool = setting(True, "Players may call Guards")
    dummies: bool = setting(True, "Spare colours move as Dummies; otherwise their pawns are left off the board")
    open_colours: bool = setting(False, "Everyone knows everyone's colour")
    special_rooms: bool = setting(True, "Special rooms cover other rooms")
    direction_flips: bool = setting(True, "The ring of Targets changes direction each round")
    lead_passes: bool = setting(True, "The Lead passes clockwise each round")
    slip_rate: float = setting(
        0.0, "Chance each turn that a player attacks a Target who is out of reach", assumed=True, ge=0, le=1
    )
    max_rounds: int = setting(
        50, "A game with no winner after this many rounds is unfinished", assumed=True, ge=1, le=200
    )
    win_by: int = setting(
        1, "The lead that a winner needs; with 0, tied leaders share the win", assumed=True, ge=0, le=20
    )
    win_at_once: bool = setting(False, "Round points can win the game before the round is over", assumed=True)
    eliminated_pawns_stay: bool = setting(True, "An eliminated player's pawn stays, and keeps moving", assumed=True)
    dummies_count: bool = setting(False, "Dummies count among the assassins left", assumed=True)
    right_call_takes: bool = setting(True, "The Pursuer loses the round points that a right call earns", assumed=True)
    points_survive_calls: bool = setting(True, "Round points are banked when a call ends the round", assumed=True)
    eliminated_are_paid: bool = setting(True, "Eliminated players are paid for a wrong call too", assumed=True)
    first_turn_calls: bool = setting(True, "Guards may be called before anyone has moved", assumed=True)
    lead_picks_call: bool = setting(
        True, "The Lead picks among simultaneous calls; otherwise chance does", assumed=True
    )
    dying_strikes: bool = setting(True, "A player eliminated earlier in the phase may still strike", assumed=True)
    strikes_in_order: bool = setting(
        True, "Players see earlier attempts before they decide; otherwise all decide at once", assumed=True
    )
    cover_both_ways: bool = setting(False, "A covered room can strike back at its special room", assumed=True)


ASSUMED = (
    "The game is for 4 to 6 players. Seat 1 is whoever is drawn as the first Lead.",
    "Decks are picked blind, so colours are dealt at random. Their names are Evenhand's own.",
    "Dummies never hunt, are never hunted and never score.",
    "Only the room in which a pawn ends its move counts, and a room holds any number of pawns.",
    "Everyone sees who attacked whom and whether it worked. Only the Target sees the attacker's colour.",
    "Targets are fixed as an Elimination Phase begins, and pass to the next survivor when it ends.",
    "Your Pursuer is whoever holds your Target card now. Eliminated players have none, and cannot call Guards.",
    "A call names any pawn on the board but your own. Calls made in one Planning Phase are simultaneous.",
    "In overtime everyone plays on, and anyone may win.",
    "Point tokens never run out.",
    "Nobody talks, and nobody reveals a colour by accident.",
)


class RoomRow(Row):
    a: str = ""
    b: str = ""
    c: str = ""
    star: Tick = False
    covers: str = ""
    x: Coordinate | None = None
    y: Coordinate | None = None
