"""Assemble!'s settings, and the columns of its two sheets."""

from typing import Annotated, Literal

from pydantic import Field

from evenhand.kit import Row, Settings, Tick, setting
from evenhand.kit.reading import LISTED

MAX_POINTS = 10_000
Points = Annotated[int, Field(ge=-MAX_POINTS, le=MAX_POINTS)]
Count = Annotated[int, Field(ge=0, le=MAX_POINTS)]


class AssembleSettings(Settings):
    rounds: int = setting(6, "Rounds in a game", ge=1, le=12)
    starting_hand: int = setting(1, "Heroes dealt to each player at setup", ge=0, le=4)
    row_size: int = setting(1, "Heroes turned up for the row each round", ge=0, le=6)
    seat_bonus: Annotated[list[Points], LISTED] = setting([], "Points added to each seat, as in 0,1,2,3", max_length=4)
    paragon: bool = setting(False, "Effects that mention power are in play")
    uno: bool = setting(True, "El Número Uno is in the game")
    uno_points: Points = setting(0, "Points for each time a player takes El Número Uno")
    token_passes: bool = setting(False, "In a round where nobody takes the token, it passes to the next seat")
    uno_once_a_round: bool = setting(True, "Only one player a round may take El Número Uno", assumed=True)
    holder_may_take_uno: bool = setting(True, "The token's holder may take El Número Uno", assumed=True)
    uno_in_last_round: bool = setting(True, "El Número Uno may be taken in the last round", assumed=True)
    reshuffle: bool = setting(False, "An empty deck is remade from the discards", assumed=True)
    recruit_order: Literal["clockwise", "counter-clockwise", "alternating"] = setting(
        "clockwise", "Which way recruiting goes from the token's holder", assumed=True
    )
    take_back_offer: bool = setting(True, "You may recruit the Hero that you offered", assumed=True)
    offer_recruits: bool = setting(True, "A Hero recruited to the hand may be offered later", assumed=True)
    offer_public: bool = setting(False, "A face-up Hero may be offered", assumed=True)
    public_when_drawn: bool = setting(False, "A Public Identity goes face up even when drawn", assumed=True)
    remember_picks: bool = setting(True, "Bots remember which Heroes each rival took in the open", assumed=True)
    team_scores: Literal["once", "per-hero"] = setting("once", "How often a Team Score is paid", assumed=True)
    majority_ties: Literal["all", "none"] = setting("all", "Who is paid in a tie for most or fewest", assumed=True)
    negative_totals: bool = setting(True, "A total may be below zero", assumed=True)
    tiebreak: Literal["different", "exactly-once", "none"] = setting(
        "different", "Which insignias count in the tiebreak", assumed=True
    )
    final_tie: Literal["shared", "later-seat"] = setting("shared", "Who wins if still tied", assumed=True)


ASSUMED = (
    "El Número Uno is not a Hero and never scores.",
    "Taking El Número Uno changes the recruiting order from the next round, not this one.",
    "The Hero turned up at setup is round 1's.",
    "Every Hero of a team scores, however it arrived.",
    "Special effects all read the unmodified scores, so their order cannot matter.",
    "Seat 1 is the youngest player, and starts with the token.",
)


class EffectRow(Row):
    """The columns of one effect."""

    effect: str = ""
    of: str = ""
    count: Count | None = None
    amount: str = ""
    condition: str = Field("", alias="if")


class HeroRow(EffectRow):
    copies: int = Field(1, ge=0, le=100)
    points: Points = 0
    insignia: str = ""
    icons: str = ""
    power: int = Field(0, ge=0, le=99)
    public: Tick = False
    effect_2: str = ""
    of_2: str = ""
    count_2: Count | None = None
    amount_2: str = ""
    condition_2: str = Field("", alias="if_2")
    effect_3: str = ""
    of_3: str = ""
    count_3: Count | None = None
    amount_3: str = ""
    condition_3: str = Field("", alias="if_3")


class TeamRow(EffectRow):
    insignia: str = ""
    paid: str = ""
