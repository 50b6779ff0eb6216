"""The settings of Assassins & Assets, and the columns of its two sheets."""

from typing import Annotated, Literal

from pydantic import Field

from evenhand.kit import Row, Settings, setting
from evenhand.kit.reading import LISTED

from .records import MAX_BASES, MAX_PLAYERS, MAX_STORED

Direction = Literal["clockwise", "counter-clockwise"]
Amount = Annotated[int, Field(ge=0, le=20)]


class AssassinsSettings(Settings):
    max_moves: int = setting(100_000, "A game that reaches this many moves stops as unfinished", ge=1, le=100_000)
    mode: Literal["river-bottom", "quick-strike"] = setting("river-bottom", "The campaign, which sets the Assets dealt")
    assets_each: int = setting(0, "Assets dealt to each player; 0 leaves it to the mode", ge=0, le=20)
    starting_hand: int = setting(5, "Assassin cards dealt to each player", ge=0, le=12)
    hand_limit: int = setting(5, "A turn ends by drawing, or discarding, to this many cards", ge=1, le=12)
    bonus_cards: Annotated[list[Amount], LISTED] = setting(
        [], "Extra cards dealt to each seat, as in 0,1,1,2", max_length=MAX_PLAYERS
    )
    frontline: int = setting(5, "Bases that a Frontline holds", ge=0, le=MAX_BASES)
    ambush_draw: int = setting(1, "Cards that a successful Ambush may draw", ge=0, le=5)
    same_turn_lock: bool = setting(True, "An Asset that is exposed, or survives an Ambush, is safe for that turn")
    breaking_news: bool = setting(True, "Breaking News goes back into the deck after the deal")
    ending: Literal["last-standing", "first-out"] = setting(
        "last-standing", "The game ends with one player left, or is won on Assets when the first goes out"
    )
    seconds_per_turn: float = setting(0, "If above 0, length is also given in minutes", ge=0, le=3600)
    max_turns: int = setting(1000, "A game that reaches this many turns stops as unfinished", ge=1, le=3000)
    play_order: Direction = setting("clockwise", "Which way turns pass", assumed=True)
    see_own_assets: bool = setting(True, "Players may look at their own concealed Assets", assumed=True)
    reshuffle: bool = setting(True, "An empty deck is remade from the discards, at most once a turn", assumed=True)
    news_returns: bool = setting(True, "Breaking News goes back in at a reshuffle", assumed=True)
    trade_in: Literal["instead", "after"] = setting(
        "instead", "Trading in comes instead of playing cards, or after it", assumed=True
    )
    strict_phases: bool = setting(True, "No attack may follow fortifying", assumed=True)
    layers_return: bool = setting(False, "Lost layers come back as their owner's turn starts", assumed=True)
    rehousing: bool = setting(True, "A housed Asset with no layer left may move to another Location", assumed=True)
    second_surveillance: Literal["strips", "forbidden", "opens"] = setting(
        "strips", "What a Surveillance does to a housed Asset that was exposed this turn", assumed=True
    )
    stripping_locks: bool = setting(False, "An Asset that loses a layer is safe for that turn", assumed=True)
    vehicles_carry: Literal["either", "exposed", "concealed"] = setting(
        "either", "Which Assets a Vehicle can move", assumed=True
    )
    vehicles_spent: bool = setting(True, "A stored Vehicle is discarded after use, like one from hand", assumed=True)
    store_fatalities: bool = setting(True, "Fatalities count as Weapons, and may be put in a Cache", assumed=True)
    replace_bases: bool = setting(True, "An empty base may be discarded from a full Frontline", assumed=True)
    counterstrike: Literal["before-ambush", "after-ambush"] = setting(
        "before-ambush", "When the defender may Counterstrike", assumed=True
    )
    cascade_bonus: bool = setting(False, "An Ambush also draws for rivals' Assets that fall in its wake", assumed=True)
    cascade_locks: bool = setting(True, "An Asset exposed by an effect is safe for that turn too", assumed=True)
    trigger_order: Direction = setting("counter-clockwise", "Which way a wave of triggers goes round")
    optional_triggers: bool = setting(False, "An Asset's owner may decline its trigger", assumed=True)
    all_fall: Literal["draw", "attacker-wins"] = setting(
        "draw", "The result when the last players go out in one cascade", assumed=True
    )


ASSUMED = (
    "Seat 1 goes first.",
    "A Surveillance works unless its own card gives it a chance to fail, or a Counterstrike cancels it.",
    "Breaking News is resolved when drawn, discarded, and replaced by another draw.",
    "Only card effects enlist Assets, and an eliminated Asset never comes back.",
    "A Location houses one Asset, and outlasts it. A housed Asset keeps its owner in the game.",
    "Stored cards lie face up, can be played from there, and count toward neither the hand nor the Frontline.",
    "An Ambush fails while the Asset still has a layer of protection.",
    "No Fatality may be played, or benched, against an exposed Asset that it does not match.",
    "Only exposure by Surveillance can be answered, by one Counterstrike, which cannot itself be answered.",
    "Triggers resolve in waves that start with the active player.",
    "An Asset cannot be concealed in the cascade that exposed it, so no trigger fires twice in one.",
    "Players go out only when a cascade is over, and then discard their hand and Frontline.",
)


class AssetRow(Row):
    copies: int = Field(1, ge=0, le=100)
    vulnerable: str = ""
    exposure: str = ""
    exposure_who: str = ""
    exposure_amount: Amount | None = None
    exposure_2: str = ""
    exposure_who_2: str = ""
    exposure_amount_2: Amount | None = None
    elimination: str = ""
    elimination_who: str = ""
    elimination_amount: Amount | None = None
    elimination_2: str = ""
    elimination_who_2: str = ""
    elimination_amount_2: Amount | None = None


class AssassinRow(Row):
    copies: int = Field(1, ge=0, le=100)
    kind: str
    method: str = ""
    fails: int | None = Field(None, ge=0, le=99)
    cost: int | None = Field(None, ge=0, le=10)
    layers: int | None = Field(None, ge=1, le=5)
    stores: int | None = Field(None, ge=0, le=MAX_STORED)
    hand_bonus: int | None = Field(None, ge=0, le=5)
    effect: str = ""
    who: str = ""
    amount: Amount | None = None
    effect_2: str = ""
    who_2: str = ""
    amount_2: Amount | None = None
