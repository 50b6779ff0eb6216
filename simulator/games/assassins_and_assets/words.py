"""Cards, actions and scores in plain English."""

from collections.abc import Iterator, Mapping, Sequence

from evenhand.kit import NONE, Action, Components

from .records import Kind, Move, State, Task, Who
from .targets import ANY, asset_card_of, base_card_of, group_of, slot_of
from .vocabulary import Deed, Printed

_ACTIONS = {
    Move.SURVEIL: "plays {card} on {rivals_asset}",
    Move.STRIKE: "plays {card} on {rivals_asset}",
    Move.USE: "uses {card}{against}",
    Move.BUILD: "adds {card} to the Frontline{replacing}",
    Move.STORE: "stores {card} in {base}",
    Move.SHELTER: "moves {asset} by {card} to base {group}",
    Move.TRADE: "trades in {card}",
    Move.END_TURN: "ends the turn",
    Move.BENCH: "benches {card} behind it, as an Ambush",
    Move.COUNTER: "counterstrikes with {card}",
    Move.SPEND: "pays with the stored {card}",
    Move.DRAW: "takes the Ambush's bonus draw",
    Move.STASH: "puts the unused {card} in {base}",
    Move.ACTIVATE: "uses the trigger of {trigger}",
    Move.DISCARD: "discards {card}",
    Move.LOSE: "discards the stored {card}",
    Move.EXPOSE: "picks {asset} to be exposed",
    Move.CONCEAL: "turns {asset} face down",
    Move.ELIMINATE: "gives up {asset}",
    Move.ABANDON: "abandons {card}",
}
_PASSES = {
    Task.BENCH: "sets no Ambush",
    Task.COUNTER: "does not counterstrike",
    Task.BONUS: "declines the Ambush's bonus draw",
    Task.RECOVER: "does not store the unused Fatality",
    Task.EXPOSURE_TRIGGER: "declines an exposure trigger",
    Task.ELIMINATION_TRIGGER: "declines an elimination trigger",
}
_WHOM = {
    Who.YOU: "you",
    Who.OPPONENT: "the opponent",
    Who.LEFT: "the player on your left",
    Who.RIGHT: "the player on your right",
    Who.RIVALS: "each rival",
    Who.EVERYONE: "everyone",
    Who.LEADER: "whoever has most Assets",
    Who.WEAKEST: "whoever has fewest Assets",
}


def describe(action: Action, names: Sequence[str]) -> str:
    if action.kind == Move.PASS:
        return _PASSES[Task(action.target)]
    return _ACTIONS[Move(action.kind)].format_map(_Parts(action, names))


class _Parts:
    """The pieces of an action's wording. Each is worked out only if asked for, since a target means many things."""

    def __init__(self, action: Action, names: Sequence[str]) -> None:
        self.action = action
        self.names = names

    def __getitem__(self, part: str) -> str:
        target = self.action.target
        names = self.names
        match part:
            case "card":
                return names[self.action.card]
            case "trigger":
                return names[target]
            case "group":
                return str(group_of(target) + 1)
            case "base":
                return names[base_card_of(target)]
            case "against":
                return "" if target == NONE else f" against Seat {target + 1}"
            case "replacing":
                return "" if target == NONE else f" in place of {self['base']}"
            case "asset":
                return f"Asset {slot_of(target) + 1}" if asset_card_of(target) == NONE else names[asset_card_of(target)]
        if asset_card_of(target) != NONE:
            return f"Seat {self['group']}'s {self['asset']}"
        return f"a {'concealed' if slot_of(target) == ANY else 'concealed, housed'} Asset of Seat {self['group']}"


def itemise(game: State, components: Components, seat: int) -> list[tuple[str, int]]:
    """A point for each Asset that is left."""
    slots = zip(game.table.places[seat].assets, game.hidden.rosters[seat].cards, strict=True)
    return [(components.cards[card].name, 1) for asset, card in slots if asset.alive]


def card_text(card: Printed, idle: Mapping[str, str]) -> str:
    """A card, as it might be printed. `idle` has the parts of it that do nothing, and why."""
    parts = list(_asset_parts(card) if card.kind == Kind.ASSET else _assassin_parts(card))
    parts += [f"{part} does nothing: {reason}" for part, reason in idle.items()]
    return " · ".join(f"{part[0].upper()}{part[1:]}" for part in parts)


def _asset_parts(card: Printed) -> Iterator[str]:
    yield f"Vulnerable to {', '.join(card.methods)}"
    if card.script:
        yield f"Exposed: {_script_text(card.script)}"
    if card.last_act:
        yield f"Eliminated: {_script_text(card.last_act)}"


def _assassin_parts(card: Printed) -> Iterator[str]:
    yield card.sort.title
    if card.methods and card.methods != (card.name,):
        yield f"Counts as {' or '.join(card.methods)}"
    if card.fails:
        yield f"Fails {card.fails} times in 100"
    if card.cost:
        yield f"Costs {_many(card.cost, 'stored Weapon')}"
    if card.layers:
        yield f"Houses an Asset behind {_many(card.layers, 'layer')}"
    if card.stores:
        yield f"Stores {_many(card.stores, 'Vehicle' if card.sort.vehicles else 'Weapon')}"
    if card.hand_bonus:
        yield f"Hand limit +{card.hand_bonus}"
    if card.script:
        yield _script_text(card.script)


def _many(amount: int, noun: str) -> str:
    return f"1 {noun}" if amount == 1 else f"{amount} {noun}s"


def _script_text(script: Sequence[Deed]) -> str:
    return ", then ".join(map(_deed_text, script))


def _deed_text(deed: Deed) -> str:
    verb = deed.verb
    own = deed.who == Who.YOU
    text = verb.wording.format(
        s="" if own else "s", their="your" if own else "their", many=_many(deed.amount, verb.noun)
    )
    return text if verb.who is None else f"{_WHOM[deed.who]} {text}"
