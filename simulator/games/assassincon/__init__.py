"""AssassinCon: hunt one secret colour round a convention, and work out which colour is hunting you."""

from evenhand.kit import Game, Rate

from . import content, drawing, knowledge, rounds, seeing, settings, turns, words
from .invariants import invariants
from .records import COLOURS, FEWEST_PLAYERS, Breakdown, Counter, Move, Role, State

CALLS_A_ROUND = Rate("Guards calls a round", of=Counter.CALLS, per=Counter.ROUNDS)
ACCURACY = Rate("Guards calls that are right", of=Counter.RIGHT_CALLS, per=Counter.CALLS, share=True)
FROM_CALLS = Rate("Points that come from calls, not kills", of=Counter.CALL_POINTS, per=Counter.POINTS, share=True)
FROM_AFAR = Rate("Kills that need a special room", of=Counter.DISTANT_KILLS, per=Counter.KILLS, share=True)

GAME = Game(
    version=1,
    players=range(FEWEST_PLAYERS, COLOURS + 1),
    state=State,
    setup=rounds.setup,
    to_move=turns.to_move,
    legal=turns.legal,
    apply=turns.apply,
    finish=rounds.finish,
    imagine=knowledge.imagine,
    describe=words.describe,
    build=content.build,
    itemise=words.itemise,
    pieces=drawing.pieces,
    invariants=invariants,
    view=seeing.view,
    secret_moves=seeing.SECRET_MOVES,
    secret_lines=seeing.secret_lines,
    settings=settings.AssassinConSettings,
    sheets={"board": settings.RoomRow},
    counters={
        Counter.ROUNDS: "Rounds",
        Counter.TURNS: "Turns",
        Counter.OVERTIME: "Overtime",
        Counter.CHANCES: "Chances to strike",
        Counter.KILLS: "Kills",
        Counter.DISTANT_KILLS: "Kills in another room",
        Counter.SLIPS: "Failed attempts",
        Counter.CALLS: "Guards calls heard",
        Counter.RIGHT_CALLS: "Right calls",
        Counter.BLUFFED_CALLS: "Calls on an eliminated player",
        Counter.CLASHES: "Turns with several calls",
        Counter.POINTS: "Points, all players together",
        Counter.CALL_POINTS: "Points from calls",
        Counter.KILL_POINTS: "Points from kills",
    },
    breakdowns={
        Breakdown.KILLS_IN: "Kills, by the victim's room",
        Breakdown.KILLS_FROM: "Kills, by the attacker's room",
        Breakdown.TURNS_IN: "Turns that active players end in each room",
        Breakdown.STARTS: "Rounds started in each room",
        Breakdown.POINTS_BY_START: "Points, by the room in which the round was started",
        Breakdown.POINTS_BY_SOURCE: "Points by source, all players together",
        Breakdown.ENDINGS: "How rounds end",
        Breakdown.CALLS_BY_SUSPECTS: "Calls, by how many colours a blind guess would choose from",
        Breakdown.RIGHT_BY_SUSPECTS: "Right calls, by how many colours a blind guess would choose from",
    },
    rates=[
        CALLS_A_ROUND,
        ACCURACY,
        Rate("Guards calls that name an eliminated player", of=Counter.BLUFFED_CALLS, per=Counter.CALLS, share=True),
        FROM_CALLS,
        Rate("Turns a round", of=Counter.TURNS, per=Counter.ROUNDS),
        Rate("Kills a round", of=Counter.KILLS, per=Counter.ROUNDS),
        Rate("Chances to strike that are taken", of=Counter.KILLS, per=Counter.CHANCES, share=True),
        FROM_AFAR,
        Rate("Kills made for each turn in a room", of=Breakdown.KILLS_FROM, per=Breakdown.TURNS_IN),
        Rate("Deaths for each turn in a room", of=Breakdown.KILLS_IN, per=Breakdown.TURNS_IN),
        Rate("Points in a round, by starting room", of=Breakdown.POINTS_BY_START, per=Breakdown.STARTS),
        Rate(
            "Calls that are right, by how many colours a blind guess would choose from",
            of=Breakdown.RIGHT_BY_SUSPECTS,
            per=Breakdown.CALLS_BY_SUSPECTS,
            share=True,
        ),
    ],
    headlines=[CALLS_A_ROUND, ACCURACY, FROM_CALLS, FROM_AFAR, Counter.OVERTIME],
    heat_maps=[Breakdown.KILLS_IN, Breakdown.KILLS_FROM],
    roles={Role.FIRST_LEAD: "First Lead"},
    causes=words.ENDINGS,
    actions={Move.CALL: "call Guards", Move.STRIKE: "strike", Move.HOLD: "hold back a strike"},
    assumed=settings.ASSUMED,
    length_unit="rounds",
    too_few="With fewer, the first elimination would end the round.",
)
