"""What Assassins & Assets bots notice. All of it is worked out from the cards' cells, so bots follow an edited card."""

from enum import IntEnum

from evenhand.kit import (
    NONE,
    Action,
    Features,
    Moves,
    Scales,
    cares,
    each,
    inline_rule,
    next_step,
    rule,
    scratch,
    weigh,
)
from evenhand.kit.advanced import unchecked
from simulator.games.assassins_and_assets import attack
from simulator.games.assassins_and_assets.records import Asset, Content, Move, Phase, Seat, Table, Task
from simulator.games.assassins_and_assets.targets import ANY, asset_card_of, base_card_of, group_of, slot_of

from .defeat import at_risk, defeats
from .worth import (
    CARD,
    EXPOSURE,
    Notes,
    Situation,
    base_worth,
    card_worth,
    kill_chance,
    play_worth,
    script_worth,
    study,
    survey_fatalities,
    survey_for_cards,
    survey_frontline,
    survey_standings,
)


class Feature(IntEnum):
    KILLS = 0
    EXPOSES = 1
    LEADER = 2
    WEAKEST = 3
    EFFECTS = 4
    TRIGGERS = 5
    SAFETY = 6
    BASES = 7
    STORES = 8
    CARDS = 9
    PLAYS = 10
    TRADES = 11
    FORFEITS = 12
    AMBUSH_TRIGGERS = 13
    DEFEAT = 14


@inline_rule
def weigh_victim(now: Situation, table: Table, rival: int, scales: Scales, move: int) -> None:
    """By Assets alone, never by seat, so that equal targets tie and chance decides."""
    if now.most > now.fewest:
        lead = (table.places[rival].alive - now.fewest) / (now.most - now.fewest)
        weigh(scales, move, Feature.LEADER, lead)
        weigh(scales, move, Feature.WEAKEST, 1 - lead)


@inline_rule
def ambush_chance(content: Content, notes: Notes, fatality: int, asset: Asset) -> float:
    """A Surveillance takes off a layer only if the Asset is already exposed."""
    return 0.0 if asset.layers > asset.exposed else kill_chance(content, notes, fatality, asset.card)


@inline_rule
def best_ambush(now: Situation, table: Table, content: Content, target: int) -> float:
    """The highest `ambush_chance` among the Fatalities that could be benched."""
    if slot_of(target) == ANY:
        return now.best_odds
    asset = table.places[group_of(target)].assets[slot_of(target)]
    methods = now.methods & attack.ambush_methods(table, content, asset)
    if not methods or asset.layers > asset.exposed:
        return 0.0
    if asset.card == NONE:
        return now.best_odds
    return 1.0 if methods & content.cards[asset.card].methods else 0.0


@rule
def last_act_worth(table: Table, content: Content, notes: Notes, victim: int, rival: int) -> float:
    """What the elimination trigger of a rival's Asset is worth to the attacker, or 0 if the Asset is unknown."""
    if victim == NONE:
        return 0.0
    return script_worth(table, content, notes, content.cards[victim].last_act, rival, table.active, table.active)


@rule
def weigh_attack(
    now: Situation, table: Table, content: Content, notes: Notes, action: Action, scales: Scales, move: int
) -> bool:
    """Weigh a Surveillance, a Fatality or a Weapon, and say whether it would do any good."""
    seat = table.active
    face = content.cards[action.card]
    rival = group_of(action.target)
    if action.kind == Move.USE:
        rival = action.target
    effects = play_worth(table, content, notes, action.card, rival)
    weigh(scales, move, Feature.EFFECTS, effects)
    weigh(scales, move, Feature.PLAYS, 1)
    if action.kind == Move.SURVEIL:
        works = 1 - face.fails / 100
        known = asset_card_of(action.target)
        kills = works * best_ambush(now, table, content, action.target)
        weigh(scales, move, Feature.KILLS, kills)
        if cares(scales, Feature.AMBUSH_TRIGGERS) and kills > 0:
            weigh(scales, move, Feature.AMBUSH_TRIGGERS, kills * last_act_worth(table, content, notes, known, rival))
        weigh(scales, move, Feature.EXPOSES, works)
        if known != NONE and not table.places[rival].assets[slot_of(action.target)].exposed:
            trigger = content.cards[known].script
            weigh(scales, move, Feature.TRIGGERS, script_worth(table, content, notes, trigger, rival, seat, seat))
    elif action.kind == Move.STRIKE:
        weigh(scales, move, Feature.KILLS, 1)
        weigh(scales, move, Feature.CARDS, -CARD * notes.odds[action.card])
        if cares(scales, Feature.TRIGGERS):
            trigger = content.cards[asset_card_of(action.target)].last_act
            weigh(scales, move, Feature.TRIGGERS, script_worth(table, content, notes, trigger, rival, seat, seat))
    elif effects <= 0:
        return False
    if rival != NONE:
        weigh_victim(now, table, rival, scales, move)
    return True


@inline_rule
def danger(notes: Notes, card: int) -> float:
    """About 1 for an ordinary Asset, and more for one that many Fatalities kill."""
    return 1.0 if card == NONE else 0.6 + notes.odds[card]


@rule
def weigh_fortifying(
    now: Situation, table: Table, content: Content, notes: Notes, action: Action, scales: Scales, move: int
) -> None:
    seat = table.active
    weigh(scales, move, Feature.PLAYS, 1)
    if action.kind == Move.STORE:
        weigh(scales, move, Feature.STORES, 1)
        return
    weigh(scales, move, Feature.EFFECTS, play_worth(table, content, notes, action.card, NONE))
    if action.kind == Move.BUILD:
        survey_frontline(now, table.places[seat], content)
        lost = 0.0 if action.target == NONE else base_worth(now, content, base_card_of(action.target))
        weigh(scales, move, Feature.BASES, base_worth(now, content, action.card) - lost)
    else:
        place = table.places[seat]
        layers = content.cards[place.frontline[group_of(action.target)].card].layers
        urgency = 1.0 if place.assets[slot_of(action.target)].exposed else 0.7
        weigh(scales, move, Feature.SAFETY, EXPOSURE * layers * urgency * danger(notes, asset_card_of(action.target)))


@rule
def weigh_turn(
    now: Situation, table: Table, mine: Seat, content: Content, notes: Notes, moves: Moves, scales: Scales
) -> None:
    """The rules list attacks first, so by the other moves it is known whether they would give one up."""
    seat = table.active
    could_attack = False
    junk = -1.0
    if moves.actions[0].kind <= Move.USE:
        survey_fatalities(now, table.places[seat], mine, content, notes)
        if cares(scales, Feature.LEADER) or cares(scales, Feature.WEAKEST):
            survey_standings(now, table, content, seat)
    for move in range(moves.size):
        action = moves.actions[move]
        if action.kind <= Move.USE:
            could_attack |= weigh_attack(now, table, content, notes, action, scales, move)
            continue
        if action.kind <= Move.SHELTER:
            weigh_fortifying(now, table, content, notes, action, scales, move)
        elif action.kind == Move.TRADE:
            if junk < 0:
                junk = price_hand(now, table, mine, content, notes)
            gain = notes.swap_gains[action.card]
            opens_the_way = (gain > 0) & (table.phase != Phase.TRADE_IN)  # for the other poor cards
            weigh(scales, move, Feature.CARDS, junk if opens_the_way else gain)
            weigh(scales, move, Feature.TRADES, 1)
        if could_attack and (content.rules.strict_phases or action.kind > Move.SHELTER):
            weigh(scales, move, Feature.FORFEITS, 1)


@rule
def price_hand(now: Situation, table: Table, mine: Seat, content: Content, notes: Notes) -> float:
    """Fill in what swapping each card in hand for an unseen one would gain, and return the sum for the poor ones."""
    survey_for_cards(now, table, mine, content, table.active)
    total = 0.0
    for card in each(mine.hand):
        gain = notes.swap_gains[card] = CARD - card_worth(now, table, content, notes, table.active, card)
        total += max(gain, 0.0)
    return total


@inline_rule
def sheds_a_card(kind: int) -> bool:
    return kind == Move.DISCARD or kind == Move.LOSE or kind == Move.SPEND


@rule
def weigh_answer(
    now: Situation, table: Table, content: Content, notes: Notes, seat: int, action: Action, scales: Scales, move: int
) -> None:
    kind = action.kind
    if kind == Move.BENCH:
        asset = attack.watched(table)
        kills = ambush_chance(content, notes, action.card, asset)
        weigh(scales, move, Feature.KILLS, kills)
        if cares(scales, Feature.AMBUSH_TRIGGERS):
            last_act = last_act_worth(table, content, notes, asset.card, table.attack.defender)
            weigh(scales, move, Feature.AMBUSH_TRIGGERS, kills * last_act)
    elif kind == Move.COUNTER:
        face = content.cards[action.card]
        weigh(scales, move, Feature.EFFECTS, script_worth(table, content, notes, face.script, seat, table.active, seat))
        weigh(scales, move, Feature.CARDS, -CARD / 2 * (1 + face.cost))
    elif kind == Move.DRAW:
        weigh(scales, move, Feature.CARDS, CARD * attack.bonus_cards(table, content))
    elif kind == Move.STASH:
        weigh(scales, move, Feature.STORES, 1)
    elif kind == Move.ACTIVATE:
        step = next_step(table.pending)
        face = content.cards[action.target]
        trigger = face.script if step.kind == Task.EXPOSURE_TRIGGER else face.last_act
        weigh(scales, move, Feature.EFFECTS, script_worth(table, content, notes, trigger, seat, step.target, seat))
    elif sheds_a_card(kind):
        weigh(scales, move, Feature.CARDS, -card_worth(now, table, content, notes, seat, action.card))
    elif kind == Move.ABANDON:
        survey_frontline(now, table.places[seat], content)
        base = table.places[seat].frontline[action.target]
        weigh(scales, move, Feature.BASES, -base_worth(now, content, base.card) - CARD * base.stored.size)
        if base.occupant != NONE:
            weigh(scales, move, Feature.SAFETY, -EXPOSURE * table.places[seat].assets[base.occupant].layers)
    elif kind != Move.PASS:
        weigh_own_asset(table, content, notes, seat, action, scales, move)


@rule
def weigh_own_asset(
    table: Table, content: Content, notes: Notes, seat: int, action: Action, scales: Scales, move: int
) -> None:
    """An effect makes the seat pick one of its own Assets to expose, conceal or give up."""
    card = asset_card_of(action.target)
    asset = table.places[seat].assets[slot_of(action.target)]
    risk = EXPOSURE * danger(notes, card) * (0.8 if asset.layers else 1.0)
    weigh(scales, move, Feature.SAFETY, -risk if action.kind == Move.EXPOSE else risk)
    if card != NONE and action.kind != Move.CONCEAL:
        trigger = content.cards[card].script if action.kind == Move.EXPOSE else content.cards[card].last_act
        culprit = next_step(table.pending).target
        weigh(scales, move, Feature.TRIGGERS, script_worth(table, content, notes, trigger, seat, culprit, seat))


@unchecked
@rule
def assess(table: Table, mine: Seat, content: Content, notes: Notes, seat: int, moves: Moves, scales: Scales) -> None:
    now = scratch(Situation)
    if cares(scales, Feature.DEFEAT) and at_risk(table, mine, content, notes, seat):
        for move in range(moves.size):
            weigh(scales, move, Feature.DEFEAT, defeats(table, content, seat, moves.actions[move]))
    if table.pending.size == 0:
        weigh_turn(now, table, mine, content, notes, moves, scales)
        return
    if sheds_a_card(moves.actions[0].kind):  # if one answer does, they all do
        survey_for_cards(now, table, mine, content, seat)
    for move in range(moves.size):
        weigh_answer(now, table, content, notes, seat, moves.actions[move], scales, move)


FEATURES = Features(
    {
        Feature.KILLS: "The chance of eliminating a rival's Asset; for a Surveillance, with the best Ambush at hand",
        Feature.EXPOSES: "The chance of exposing a rival's Asset, or of stripping a layer from it",
        Feature.LEADER: "For an attack: 1 on the rival with most Assets, down to 0 on the one with fewest",
        Feature.WEAKEST: "For an attack: 1 on the rival with fewest Assets, down to 0 on the one with most",
        Feature.EFFECTS: "The worth, in Assets, of the effects on the card played",
        Feature.TRIGGERS: "The worth, in Assets, of the known trigger that the move sets off",
        Feature.SAFETY: "Protection gained or lost by the player's own Assets, in Assets",
        Feature.BASES: "The worth, in Assets, of bases laid, less those given up",
        Feature.STORES: "1 for putting a card into storage",
        Feature.CARDS: "The worth, in Assets, of cards drawn, less those given up",
        Feature.PLAYS: "1 for playing a card in one's own turn, which the refill will replace",
        Feature.TRADES: "1 for trading in a card",
        Feature.FORFEITS: "1 for leaving the attack phase while a useful attack is still possible",
        Feature.AMBUSH_TRIGGERS: "The worth, in Assets, of the known elimination trigger that an Ambush would set off",
        Feature.DEFEAT: "1 for a move whose known effects and triggers would put the player out",
    },
    assess,
    study,
)
