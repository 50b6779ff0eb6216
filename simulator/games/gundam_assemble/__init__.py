"""Gundam Assemble: two squads of mobile suits fight over a hex map, taking turns by a Timeline."""

from evenhand.kit import Game, Rate

from . import content, flow, invariants, knowledge, rulings, seeing, settings, vocabulary, words
from .records import SIDES, Breakdown, Cause, Counter, Move, Role, State

GAME = Game(
    version=1,
    players=range(SIDES, SIDES + 1),
    state=State,
    setup=flow.setup,
    to_move=flow.to_move,
    legal=flow.legal,
    apply=flow.apply,
    finish=flow.finish,
    imagine=knowledge.imagine,
    describe=words.describe,
    build=content.build,
    itemise=words.itemise,
    pieces=words.pieces,
    invariants=invariants.invariants,
    view=seeing.view,
    secret_moves=seeing.SECRET_MOVES,
    secret_lines=seeing.SECRET_LINES,
    settings=settings.GundamSettings,
    sheets=settings.SHEETS,
    column_words=vocabulary.COLUMN_WORDS,
    counters={
        Counter.ATTACKS: "Attacks",
        Counter.CRITICALS: "Attacks with a critical hit",
        Counter.DEFEATS: "Units defeated",
        Counter.CARDS_PLAYED: "Tactics cards played",
        Counter.RESPONSES: "Responses made",
        Counter.CAPTURES: "Objectives and crates taken",
    },
    breakdowns={
        Breakdown.POINTS: "Victory points by source, both players together",
        Breakdown.WEAPON_USES: "Attacks with each weapon",
        Breakdown.WEAPON_DAMAGE: "Damage by each weapon",
        Breakdown.WEAPON_TL: "Timeline spent on each weapon",
        Breakdown.ABILITIES: "Uses of each ability",
        Breakdown.CARDS: "Plays of each Tactics card",
        Breakdown.FIELDED: "Times each unit is fielded",
        Breakdown.UNIT_POINTS: "Victory points earned by each unit, Objectives apart",
        Breakdown.UNIT_FALLS: "Defeats of each unit",
        Breakdown.FIGHTS: "Where units attack other units from",
        Breakdown.FALLS: "Where units fall",
    },
    rates=[
        Rate("Damage for each TL spent", Breakdown.WEAPON_DAMAGE, Breakdown.WEAPON_TL),
        Rate("VP that a unit earns in a game, Objectives apart", Breakdown.UNIT_POINTS, Breakdown.FIELDED),
        Rate("Times that a unit falls in a game", Breakdown.UNIT_FALLS, Breakdown.FIELDED),
    ],
    headlines=[Counter.DEFEATS],
    heat_maps=[Breakdown.FIGHTS, Breakdown.FALLS],
    flag_unused=[Breakdown.WEAPON_USES, Breakdown.ABILITIES, Breakdown.CARDS],
    roles={
        Role.BLUE: "Blue side of the map",
        Role.FIRST: "Going first",
        Role.WON_ROLL: "Winning the opening roll",
    },
    causes={Cause.POINTS: "One side has more victory points", Cause.TIE: "Victory points are tied"},
    actions={
        Move.DASH: "Dash",
        Move.RESCUE: "rescue a Garrison as its Primary Action",
        Move.COMMAND: "use Commands",
        Move.RESPOND: "use Responses",
    },
    assumed=rulings.ASSUMED,
    legs=SIDES,
    too_few="It has no solo rules.",
    length_unit="activations",
)
