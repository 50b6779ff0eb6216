"""Random weapons, abilities, drones and cards: anything that the sheets will accept."""

import random
from dataclasses import replace

from simulator.errors import InputError
from simulator.games.gundam_assemble.printed import Power
from simulator.games.gundam_assemble.settings import EFFECT_COLUMNS, SUFFIXES
from simulator.games.gundam_assemble.sheets import Bearer, read_effects
from simulator.games.gundam_assemble.vocabulary import VERBS, WHENS, Kind, Pool, Quantity, Verb, spelt
from tests.games.gundam.position import load

COUNTS = [
    spelt(quantity)
    + (" 2" if "WITHIN" in quantity.name else " Rex Claws" if quantity.name in ("USED", "USING") else "")
    for quantity in list(Quantity)[1:]
]
NEAR = ["", "", "", " within 1", " within 3", " by its drone", " by a drone", " on its way"]


def _effect(rng, verb):
    usage = VERBS[verb]
    pool = rng.choice(list(Pool))
    many = rng.choice(["one ", "every ", "up to one "]) if pool >= Pool.TARGET else ""
    return {
        "when": rng.choice([*WHENS, *[""] * 12]),
        "if": rng.choice(["", "no ", "2 "]) + rng.choice(COUNTS) if rng.random() < 0.2 else "",
        "effect": "attack with Bop Missile" if verb == Verb.ATTACK_WITH else spelt(verb),
        "amount": None if usage.least is None else rng.choice([1, 2, 3, 3, usage.least, usage.most]),
        "per": rng.choice(COUNTS) if rng.random() < 0.2 else "",
        "cap": None,
        "target": many + spelt(pool) + rng.choice(NEAR) if usage.acts_on else "",
    }


def random_edits(seed):
    """Edits that give every row new effects."""
    rng = random.Random(seed)
    sheets = load()[0].sheets
    edits = {}
    with_drones = {row.unit for row in sheets["drones"].rows}
    blank = {
        column + suffix: None if column in ("amount", "cap") else "" for suffix in SUFFIXES for column in EFFECT_COLUMNS
    }
    for name in ("weapons", "abilities", "drones", "tactics"):
        for row in sheets[name].rows:
            kind = getattr(row, "type", "attack" if name == "weapons" else "ongoing").upper().replace(" ", "_")
            bearer = Bearer(name == "drones", name != "drones" and getattr(row, "unit", "") in with_drones)
            cells = dict(blank)
            for suffix in SUFFIXES[: rng.randint(1, 3)]:
                for attempt in range(10_000):
                    if attempt % 8 == 0:
                        verb = rng.choice([verb for verb in Verb if verb != Verb.SPLASH])
                    tried = cells | {column + suffix: cell for column, cell in _effect(rng, verb).items()}
                    if _accepts(replace(sheets[name], rows=[row.model_copy(update=tried)]), Kind[kind], bearer):
                        cells = tried
                        break
            edits |= {f"{name}.{row.name}.{column}": "" if cell is None else cell for column, cell in cells.items()}
    return edits


def _accepts(sheet, kind, bearer):
    try:
        read_effects(sheet, 0, Power(kind=kind), bearer, {"Rex Claws": 0, "Bop Missile": 1})
    except InputError:
        return False
    return True
