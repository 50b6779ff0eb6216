"""Laying the cards and settings out as the arrays that the compiled rules read."""

from collections.abc import Sequence

from evenhand.kit import NONE, Card, CardGroup, Components, Design, add
from evenhand.kit.reading import fold, from_settings
from evenhand.kit.sets import only

from . import limits
from .idle import IdleParts
from .records import EVERY_METHOD, MAX_DEPTH, Breakdown, Content, Effect, Face, Kind, Rules, Script, Who
from .settings import AssassinsSettings
from .sheets import read_cards
from .vocabulary import ANY_METHOD, Deed, Printed
from .words import card_text

ASSETS = CardGroup("Assets", "Asset", "being dealt it")
ASSASSINS = CardGroup("Assassin cards", "Assassin card", "starting with it in hand", played=True)
NEWS = CardGroup("Breaking News", "Breaking News card", "turning it up")


def build(design: Design, players: int) -> Components:
    rules = design.rules
    cards = read_cards(design)
    content = Content(players=players)
    limits.check_cards(cards, design, players)
    content.rules = _rules(rules, players)
    _set_decks(content, cards, design)
    methods = limits.method_names(cards)
    fatalities = [card for card in cards if card.kind == Kind.FATALITY]
    for face, card in zip(content.cards, cards, strict=False):
        _set_face(face, card, methods)
        face.storable = _storable(card, rules)
        face.kill_row = fatalities.index(card) if card.kind == Kind.FATALITY else len(fatalities)
    seats = [f"Seat {seat + 1}" for seat in range(players)]
    assassins = cards[content.first_assassin :]
    rows = {
        Breakdown.DEPTHS: ["1 wave", *(f"{depth} waves" for depth in range(2, MAX_DEPTH)), f"{MAX_DEPTH} or more"],
        Breakdown.FIRST_OUT: seats,
        Breakdown.ATTACKED: seats,
        Breakdown.KILLS: [*(card.name for card in fatalities), "Other cards and triggers"],
        Breakdown.DRAWN: [card.name for card in assassins],
        Breakdown.HELD_OVER: [card.name for card in assassins],
    }
    groups = {Kind.ASSET: ASSETS, Kind.NEWS: NEWS}
    idle = IdleParts(cards, rules, players)
    return Components(
        content,
        [Card(card.name, card_text(card, idle.of(card)), groups.get(card.kind, ASSASSINS)) for card in cards],
        rows,
        [*limits.likely_slips(cards), *idle.warnings()],
        seconds_per_unit=rules.seconds_per_turn or None,
    )


def _rules(rules: AssassinsSettings, players: int) -> Rules:
    return from_settings(
        Rules,
        rules,
        assets_each=limits.assets_each(rules, players),
        play_direction=1 if rules.play_order == "clockwise" else -1,
        trigger_direction=1 if rules.trigger_order == "clockwise" else -1,
        ends_at_first_out=rules.ending == "first-out",
        trade_after_playing=rules.trade_in == "after",
        may_strip_when_locked=rules.second_surveillance != "forbidden",
        stripping_unlocks=rules.second_surveillance == "opens",
        shelter_exposed=rules.vehicles_carry != "concealed",
        shelter_concealed=rules.vehicles_carry != "exposed",
        counter_first=rules.counterstrike == "before-ambush",
        attacker_wins_draws=rules.all_fall == "attacker-wins",
    )


def _set_decks(content: Content, cards: Sequence[Printed], design: Design) -> None:
    content.first_assassin = len(design.sheets["assets"].rows)
    for slot in design.sheets["assets"].deck():
        add(content.asset_slots, slot)
        if slot != NONE:
            add(content.assets, slot)
    for slot in design.sheets["assassins"].deck():
        card = content.first_assassin + slot
        if slot == NONE:
            add(content.assassin_slots, NONE)
        elif cards[card].kind != Kind.NEWS:
            add(content.assassin_slots, card)
            add(content.assassins, card)
        elif content.rules.breaking_news:
            add(content.news, card)
            add(content.assassins, card)


def _set_face(face: Face, card: Printed, methods: list[str]) -> None:
    names = [fold(method) for method in card.methods]
    face.methods = EVERY_METHOD if ANY_METHOD in names else sum(1 << methods.index(name) for name in names)
    face.kind = card.kind
    face.fails = card.fails
    face.cost = card.cost
    face.hand_bonus = card.hand_bonus
    face.layers = card.layers
    face.stores = card.stores
    face.takes_weapons = card.sort.weapons
    face.takes_vehicles = card.sort.vehicles
    face.aimed = any(deed.who == Who.OPPONENT for deed in card.script)
    _set_script(face.script, card.script)
    _set_script(face.last_act, card.last_act)


def _storable(card: Printed, rules: AssassinsSettings) -> int:
    kinds = only(Kind.VEHICLE) if card.sort.vehicles else 0
    if card.sort.weapons:
        kinds |= only(Kind.WEAPON)
        if rules.store_fatalities:
            kinds |= only(Kind.FATALITY)
    return kinds


def _set_script(script: Script, deeds: Sequence[Deed]) -> None:
    script.size = len(deeds)
    for number, deed in enumerate(deeds):
        script.effects[number] = Effect(task=deed.verb.task, who=deed.who, amount=deed.amount)
