"""Folders with other cards than the shipped ones, and random decks and settings that use the whole vocabulary."""

import shutil

import evenhand
from simulator.games.assassins_and_assets.vocabulary import SORTS, VERBS, WHO
from tests.support import ROOT, write_sheet

NAME = "assassins-and-assets"
SHIPPED = ROOT / "configs" / NAME
METHODS = ("Poison", "Rifle", "Bomb")
CHOICES = {
    "ending": ("last-standing", "last-standing", "first-out"),
    "play_order": ("clockwise", "counter-clockwise"),
    "trigger_order": ("clockwise", "counter-clockwise"),
    "trade_in": ("instead", "after"),
    "second_surveillance": ("strips", "forbidden", "opens"),
    "vehicles_carry": ("either", "either", "exposed", "concealed"),
    "counterstrike": ("before-ambush", "after-ambush"),
    "all_fall": ("draw", "attacker-wins"),
    "reshuffle": (True, True, True, False),
    "assets_each": (1, 2, 3, 4),
    "starting_hand": (0, 3, 5),
    "hand_limit": (3, 5, 7),
    "bonus_cards": ([0], [0, 1, 2]),
    "frontline": (1, 3, 5),
    "ambush_draw": (0, 1, 2),
    "max_turns": (40,),
} | dict.fromkeys(
    (
        "same_turn_lock", "breaking_news", "see_own_assets", "news_returns", "strict_phases", "layers_return",
        "rehousing", "stripping_locks", "vehicles_spent", "store_fatalities", "replace_bases", "cascade_bonus",
        "cascade_locks", "optional_triggers",
    ),
    (True, False),
)  # fmt: skip


def own_game(assets, assassins, folder="own"):
    shutil.rmtree(folder, ignore_errors=True)
    folder = evenhand.init(NAME, folder)
    write_sheet(folder / "assets.csv", assets)
    write_sheet(folder / "assassins.csv", assassins)
    return folder


def as_edits(settings):
    return {f"rules.{key}": value for key, value in settings.items()}


def random_settings(rng):
    return {name: rng.choice(values) for name, values in CHOICES.items()}


def random_effects(rng, columns, kind):
    cells = {}
    for suffix in ("", "_2")[: rng.choice((0, 1, 1, 2))]:
        word = rng.choice([word for word, verb in VERBS.items() if verb.who is not None or kind == "counterstrike"])
        barred = {"opponent"} if kind in SORTS and not SORTS[kind].has_opponent else set()
        barred |= {"you"} if word == "steal" else set()
        who = "" if VERBS[word].who is None else rng.choice([who for who in WHO if who not in barred])
        amount = rng.choice((1, 1, 2)) if VERBS[word].noun else ""
        cells |= {column + suffix: cell for column, cell in zip(columns, (word, who, amount), strict=True)}
    return cells


def random_deck(rng):
    """A small deck, so that it is reshuffled often and sometimes runs dry."""
    assets = [
        {"name": f"Asset {number}", "copies": 2, "vulnerable": " + ".join(rng.sample([*METHODS, "any"], 2))}
        | random_effects(rng, ("exposure", "exposure_who", "exposure_amount"), "asset")
        | random_effects(rng, ("elimination", "elimination_who", "elimination_amount"), "asset")
        for number in range(14)
    ]
    assassins = [{"name": method, "kind": "fatality", "copies": 2} for method in METHODS]
    for number, kind in enumerate([*SORTS, *["surveillance", "counterstrike", "vehicle", "fatality"] * 2]):
        row = {"name": f"Card {number}", "kind": kind, "copies": 3 if kind == "surveillance" else rng.choice((1, 2))}
        figures = {"fails": (0, 30), "cost": (0, 1, 2), "layers": (1, 2), "stores": (1, 3), "hand_bonus": (0, 1)}
        figures["method"] = ("any", "Poison + Bomb")
        row |= {column: rng.choice(values) for column, values in figures.items() if column in SORTS[kind].takes}
        assassins.append(row | random_effects(rng, ("effect", "who", "amount"), kind))
    return assets, assassins
