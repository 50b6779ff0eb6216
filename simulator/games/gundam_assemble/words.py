"""Units, cards, actions and the board in plain English."""

import re
from collections.abc import Sequence
from typing import Any

from evenhand.kit import NONE, Action, Components, Design, Piece, raw
from evenhand.kit.hexes import COMPASS, hex_name
from evenhand.kit.reading import Sheet, fold
from evenhand.kit.sets import has, members

from .pieces import hp_left, is_drone, is_unit
from .printed import Content
from .records import FACINGS, MAX_SQUAD, SIDES, Move, State, Token
from .sheets import Written, written_effects
from .vocabulary import VERBS, Pool

SOURCES = ("Units defeated", "Garrisons destroyed", "Garrisons rescued", "Objectives", "Drones destroyed")
UPGRADES = ("Shield", "Strength", "Speed")
_TOKENS = {Token.ENERGY: "E", Token.UPGRADE: "?", Token.CACHE: "C"}
KEY = {"G": "Garrison", "?": "face-down upgrade", "E": "Energy", "C": "cache", "!": "charge", "d1": "unit 1's drone"}
_USUAL = {Pool.ITSELF: "itself", Pool.TARGET: "every target", Pool.ENEMY: "an enemy"}
_ACTIONS = {
    Move.STACK: "stacks {card} next on the Timeline",
    Move.DEPLOY: "deploys {card} at {hex}",
    Move.ADVANCE: "advances to {hex}",
    Move.DASH: "dashes to {hex}",
    Move.ATTACK: "attacks {hex} with {card}",
    Move.AREA_ATTACK: "attacks with {card}, its pattern on {hex} and facing {facing}",
    Move.ENERGIZE: "energizes",
    Move.RESCUE: "makes a Rescue at {hex}",
    Move.COMMAND: "uses {card}",
    Move.RESPOND: "responds with {card} from {hex}",
    Move.DROP: "lets go of the crate",
    Move.END: "ends the activation",
    Move.PASS: "passes",
    Move.PICK: "picks {card} on {hex}",
    Move.MOVE: "moves to {hex}",
    Move.SHOVE: "forces {card} toward {hex}",
    Move.PLACE: "places {card} on {hex}",
    Move.GAIN: "chooses a {upgrade} upgrade",
    Move.STRIP: "removes a {upgrade} upgrade",
    Move.TAKE: "takes a {upgrade} upgrade",
    Move.GIVE: "gives a {upgrade} upgrade",
}


def listed(cell: str) -> list[str]:
    """The names in a cell such as `Epyon + Pharact`."""
    return [name.strip() for name in cell.split("+") if name.strip()]


def describe(action: Action, names: Sequence[str]) -> str:
    place, facing = divmod(action.target, FACINGS) if action.kind == Move.AREA_ATTACK else (action.target, 0)
    return _ACTIONS[Move(action.kind)].format(
        card=names[action.card],
        hex=hex_name(place),
        facing=list(COMPASS)[facing],
        upgrade=UPGRADES[action.target % len(UPGRADES)],
    )


def unit_text(row: Any, design: Design) -> str:
    owned = [
        other.name
        for sheet in ("weapons", "abilities")
        for other in design.sheets[sheet].rows
        if fold(row.name) in map(fold, listed(other.unit))
    ]
    figures = f"{row.hp} HP, {row.vp} VP, starts at TL {row.start_tl}"
    return " · ".join(filter(None, [figures, ", ".join(name.removesuffix(f" ({row.name})") for name in owned)]))


def power_text(sheet: Sheet[Any], number: int) -> str:
    """A Tactics card in Evenhand's own words."""
    row = sheet.rows[number]
    marks = [row.type.capitalize(), row.signature, f"{row.faction} only" if row.faction_only else row.faction]
    if row.type == "attack":
        aim = row.area or f"range {row.range}"
        if row.on_target:
            aim += " on a target"
        marks.append(f"{row.tl} TL, {aim}, Strength {row.strength}")
    sentences = []
    before = ""
    for written in written_effects(sheet, number):
        opening = []
        if written.when not in (before, "always"):
            opening.append(written.when)
        before = written.when
        if written.cells["if"]:
            opening.append(f"with {written.cells['if']}")
        text = f"{', '.join(opening)}: {_effect_text(written)}" if opening else _effect_text(written)
        sentences.append(f"{text[0].upper()}{text[1:]}.")
    return " · ".join(filter(None, [*marks, " ".join(sentences)]))


def _effect_text(written: Written) -> str:
    cells = written.cells
    usage = VERBS[written.verb]
    whom = cells["target"] or _USUAL.get(usage.usual or Pool.ITSELF)
    text = usage.wording.format(n=cells["amount"], whom=whom, weapon=written.weapon)
    text = re.sub(" up to 99$", " anywhere", text).replace("up to 99", "all")
    if cells["per"]:
        text += f", multiplied by {cells['per']}" + (f" ({cells['cap']} at most)" if cells["cap"] else "")
    return text


def itemise(game: State, components: Components, seat: int) -> list[tuple[str, int]]:
    return [(label, points) for label, points in zip(SOURCES, game.table.sides[seat].points, strict=True) if points]


def pieces(game: State, components: Components) -> list[Piece]:
    """Units are numbered, which tells copies apart. A face-down upgrade shows only its back."""
    table = game.table
    names = [*(card.name for card in components.cards), *components.terms]
    content: Content = components.content  # type: ignore[assignment]
    space = raw(content.map.hexes)["space"].tolist()
    shown = []
    for piece in members(table.sides[0].pieces | table.sides[1].pieces):
        it = table.pieces[piece]
        at = NONE if it.hex == NONE else space[it.hex]
        if is_unit(piece):
            shown.append(Piece(at, str(piece % MAX_SQUAD + 1), it.seat, _unit_note(game, content, names, piece)))
        elif at != NONE:
            shown.append(Piece(at, f"d{piece % MAX_SQUAD + 1}" if is_drone(piece) else "G", it.seat))
    for place, (token, charges) in enumerate(zip(raw(table.tokens).tolist(), raw(table.charges).tolist(), strict=True)):
        shown += [Piece(space[place], _TOKENS[token])] if token else []
        shown += [Piece(space[place], "!", seat) for seat in range(SIDES) if has(charges, seat)]
    for number in range(content.map.objectives):
        objective = table.objectives[number]
        vp = content.map.goals[number].vp
        place = objective.hex if objective.carrier == NONE else table.pieces[objective.carrier].hex
        shown.append(Piece(space[place], f"{vp}VP", objective.holder))
    if not table.activations:
        shown += [Piece(NONE, label, NONE, meaning) for label, meaning in KEY.items()]
    return shown + [Piece(NONE, "VP", seat, str(table.sides[seat].score)) for seat in range(SIDES)]


def _unit_note(game: State, content: Content, names: Sequence[str], unit: int) -> str:
    it = game.table.pieces[unit]
    facts = [
        "in Reserve" if it.hex == NONE else f"{hp_left(game.table, content, unit)} HP on {hex_name(it.hex)}",
        f"acts in round {it.time}",
        *(
            f"{amount} {kind}"
            for kind, amount in zip(("Energy", *UPGRADES), (it.energy, *it.upgrades), strict=True)
            if amount
        ),
        *(status for status in ("Fractured", "Disarmed", "Slowed") if getattr(it, status.lower())),
    ]
    return f"{names[it.name]}: {', '.join(facts)}"
