"""Random decks and settings that use the whole vocabulary."""

INSIGNIAS, ICONS = ["Red", "Blue", "Gold"], ["Sun", "Moon", "Star"]
HEROES = [f"Hero {number}" for number in range(40)]
SCORING = ["per", "per set", "at least", "at most", "exactly", "with", "without", "ladder"]
SCORING += ["most", "fewest", "per left", "per right"]
SPECIAL = ["multiply", "copy best", "ignore penalties", "multiply team", "win ties"]
ABILITIES = ["take token", "redraw", "salvage", "reveal"]
SWITCHES = ["paragon", "uno", "token_passes", "uno_once_a_round", "holder_may_take_uno", "uno_in_last_round"]
SWITCHES += ["take_back_offer", "offer_recruits", "offer_public", "public_when_drawn", "remember_picks"]


def random_settings(rng):
    return {name: rng.random() < 0.6 for name in [*SWITCHES, "negative_totals"]} | {
        "rounds": rng.randint(1, 8),
        "starting_hand": rng.randint(0, 2),
        "row_size": rng.randint(0, 3),
        "seat_bonus": [rng.randint(-2, 2) for _ in range(rng.randint(0, 4))],
        "uno_points": rng.randint(-1, 1),
        "reshuffle": True,
        "recruit_order": rng.choice(["clockwise", "counter-clockwise", "alternating"]),
        "team_scores": rng.choice(["once", "per-hero"]),
        "majority_ties": rng.choice(["all", "none"]),
        "tiebreak": rng.choice(["different", "exactly-once", "none"]),
        "final_tie": rng.choice(["shared", "later-seat"]),
    }


def random_deck(rng, words=SCORING + SPECIAL + ABILITIES, wilds=True, conditions=True):
    """Rows for the two sheets."""
    heroes = []
    for number, name in enumerate(HEROES):
        wild = wilds and number in (10, 11, 12)
        insignias = rng.sample(INSIGNIAS, rng.choice([0, 1, 1, 1, 2])) if number > 2 else [INSIGNIAS[number]]
        icons = rng.choices(ICONS, k=rng.randint(0, 3)) if number > 2 else [ICONS[number]]
        hero = {
            "name": name,
            "copies": rng.choice([1, 1, 2, 3]) if not wild else 1,
            "points": rng.randint(-3, 4),
            "insignia": "wild" if wild and number != 10 else " + ".join(insignias),
            "icons": " + ".join([*icons, "wild"] if wild and number != 11 else icons),
            "power": rng.randint(0, 9),
            "public": rng.choice(["yes", "", ""]),
        }
        for suffix in ("", "_2", "_3")[: rng.choice([0, 1, 1, 2, 3])]:
            effect = _effect(rng, rng.choice(words), others=not wild, conditions=conditions)
            hero |= {column + suffix: cell for column, cell in effect.items()}
        heroes.append(hero)
    teams = [
        {
            "name": f"Team {number}",
            "insignia": rng.choice([*INSIGNIAS, ""]),
            "paid": rng.choice(["", "once", "per-hero"]),
        }
        | _effect(rng, rng.choice(SCORING), others=False, conditions=conditions)
        for number in range(4)
    ]
    for team in teams:
        if team["insignia"] and team["effect"] != "per set" and rng.random() < 0.5:
            team["of"] = ""
    return tuple([{column: str(cell) for column, cell in row.items()} for row in rows] for rows in (heroes, teams))


def _part(rng):
    things = [*INSIGNIAS, *ICONS] * 3 + [*HEROES[:3], "heroes", "public heroes", "power", "power 2-5"]
    return rng.choice(things) if rng.random() < 0.85 else " or ".join(rng.sample(ICONS + INSIGNIAS[:1], 2))


def _subject(rng, others):
    kind = rng.random()
    if kind < 0.15:
        return rng.choice(["different insignias", "different icons", "largest group"])
    if kind < 0.25:
        return _set(rng)
    part = _part(rng)
    return f"other {part}" if others and kind > 0.8 else part


def _set(rng):
    return rng.choice(["Sun + Moon", "Red + Star + Moon", "Sun or Star + Blue"])


def _effect(rng, word, others, conditions):
    cells = {"effect": word}
    if word in SCORING:
        cells["of"] = (
            _set(rng) if word == "per set" else _subject(rng, others and word not in ("per left", "per right"))
        )
        cells["amount"] = "1 -2 5" if word == "ladder" else rng.randint(-3, 4)
    if word in ("at least", "at most", "exactly") or (word.startswith("per") and rng.random() < 0.3):
        cells["count"] = rng.randint(1, 3)
    if word in SPECIAL[:4] and rng.random() < 0.7:
        cells["of"] = rng.choice(INSIGNIAS) if word == "multiply team" else _part(rng)
    if word in ("multiply", "multiply team", "redraw", "reveal"):
        cells["amount"] = rng.randint(0, 3) if word.startswith("multiply") else rng.choice([1, 1, 2])
    if conditions and word in SCORING + SPECIAL[:4] and rng.random() < 0.2:
        cells["if"] = rng.choice(["", "no ", "2 "]) + _subject(rng, others)
    return cells
