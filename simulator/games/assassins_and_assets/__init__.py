"""Assassins & Assets: expose and eliminate your rivals' Assets, and be the last player with any left."""

from evenhand.kit import Game, Rate

from . import content, ending, knowledge, seeing, settings, turns, vocabulary, words
from .invariants import invariants
from .records import MAX_PLAYERS, Breakdown, Cause, Counter, Move, State

_DEPTH = Rate("Waves of triggers in a cascade", of=Counter.WAVES, per=Counter.CASCADES)

GAME = Game(
    version=1,
    players=range(2, MAX_PLAYERS + 1),
    too_few="The rulebook has no solo rules.",
    state=State,
    setup=turns.setup,
    to_move=turns.to_move,
    legal=turns.legal,
    apply=turns.apply,
    finish=ending.finish,
    imagine=knowledge.imagine,
    describe=words.describe,
    build=content.build,
    itemise=words.itemise,
    invariants=invariants,
    view=seeing.view,
    secret_moves=seeing.SECRET_MOVES,
    secret_lines=seeing.secret_lines,
    settings=settings.AssassinsSettings,
    sheets={"assets": settings.AssetRow, "assassins": settings.AssassinRow},
    column_words=vocabulary.COLUMN_WORDS,
    counters={
        Counter.TURNS: "Turns played",
        Counter.FIRST_OUT: "Turns until the first player is out",
        Counter.WAIT: "Turns that the first player out then waits",
        Counter.CASCADES: "Cascades, of one trigger or more",
        Counter.WAVES: "Waves of triggers",
        Counter.CHAINS: "Cascades in which a trigger sets off another",
        Counter.DEEPEST: "Waves in the game's deepest cascade",
        Counter.TRIGGERS: "Triggers fired",
        Counter.RESHUFFLES: "Reshuffles",
        Counter.NEWS: "Breaking News turned up",
        Counter.SURVEILLANCE: "Surveillance played",
        Counter.AMBUSHES: "Ambushes set",
        Counter.AMBUSH_KILLS: "Assets eliminated by Ambush",
        Counter.ELIMINATED: "Assets eliminated",
        Counter.COUNTERSTRIKES: "Counterstrikes",
        Counter.SHELTERED: "Assets moved to a Location",
        Counter.TRADE_INS: "Turns with a trade-in",
    },
    breakdowns={
        Breakdown.DEPTHS: "Cascades, by depth",
        Breakdown.FIRST_OUT: "Who goes out first",
        Breakdown.ATTACKED: "Surveillance and Fatalities played against each seat",
        Breakdown.KILLS: "Assets eliminated, by card",
        Breakdown.DRAWN: "Assassin cards that reach a hand",
        Breakdown.HELD_OVER: "Assassin cards still in hand as their owner ends a turn",
    },
    rates=[
        Rate("Part of the game that the first player out sits through", Counter.WAIT, Counter.TURNS, share=True),
        _DEPTH,
        Rate("Ambushes that work", Counter.AMBUSH_KILLS, Counter.AMBUSHES, share=True),
        Rate("Turns that a card sits in hand unplayed", Breakdown.HELD_OVER, Breakdown.DRAWN),
    ],
    headlines=[Counter.TURNS, Counter.FIRST_OUT, Counter.WAIT, Counter.RESHUFFLES, _DEPTH],
    causes={
        Cause.LAST_STANDING: "One player is left with Assets",
        Cause.ALL_FELL: "The last players fell in one cascade",
        Cause.FIRST_OUT: "The first player went out",
    },
    actions={
        Move.BENCH: "set an Ambush",
        Move.COUNTER: "counterstrike",
        Move.USE: "use a Weapon or Tech",
        Move.BUILD: "lay a base",
        Move.STORE: "store a card",
        Move.SHELTER: "move an Asset by Vehicle",
        Move.TRADE: "trade in",
    },
    sheds=(Move.TRADE, Move.DISCARD, Move.LOSE, Move.SPEND, Move.ABANDON),
    assumed=settings.ASSUMED,
    length_unit="turns",
)
