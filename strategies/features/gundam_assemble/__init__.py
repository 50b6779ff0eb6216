"""What Gundam Assemble's bots notice. It is all worked out from the sheets, so bots follow an edited unit or card."""

from evenhand.kit import Features, Moves, Scales, rule, scratch
from simulator.games.gundam_assemble.pieces import top_task
from simulator.games.gundam_assemble.printed import Content
from simulator.games.gundam_assemble.records import Job, Move, Seat, Table

from .activation import weigh_actions, weigh_deployments
from .choices import best_choice
from .mind import Bot, Feature, Mind, wake
from .notes import Notes, study
from .powers import pick_worth, power_worth


@rule
def assess(table: Table, mine: Seat, content: Content, notes: Notes, seat: int, moves: Moves, scales: Scales) -> None:
    bot = Bot(table, content, notes, scales, scratch(Mind), notes.work.plan)
    task = top_task(table)
    wake(bot, seat)
    if task.job == Job.ACT or task.job == Job.ADVANCE_OFF:
        weigh_actions(bot, mine, task.bearer, moves)
    elif task.job == Job.DEPLOY:
        weigh_deployments(bot, mine, task.bearer, moves)
    elif task.job == Job.DETAIL:
        best_choice(bot, mine, task, moves, True)
    else:
        for move in range(moves.size):
            action = moves.actions[move]
            if action.kind == Move.RESPOND:
                scales.totals[move] = power_worth(bot, mine, table.occupant[action.target], action.card, task.subject)
            elif action.kind == Move.PICK:
                scales.totals[move] = pick_worth(bot, mine, task, table.occupant[action.target])


FEATURES = Features(
    meanings={
        Feature.DAMAGE: "Expected damage to enemy units, as a share of their VP",
        Feature.DEFEATS: "The chance of defeating an enemy unit now, times its VP",
        Feature.GARRISONS: "VP from rescuing Garrisons, and from destroying Garrisons and drones",
        Feature.OBJECTIVES: "VP that Objectives and crates taken, denied or guarded are likely to pay",
        Feature.TIME: "TL spent, or taken from an enemy; give it a negative weight",
        Feature.INJURY: "Damage to its own units, as a share of their VP; give it a negative weight",
        Feature.THREAT: "Damage that enemies could do where the unit ends up, in VP; give it a negative weight",
        Feature.HEIGHT: "The level of the hex where the unit ends up",
        Feature.STATUSES: "Statuses put on enemies, and well-placed drones and charges",
        Feature.UPGRADES: "Upgrades gained, or taken from enemies",
        Feature.ENERGY: "Energy gained or spent",
        Feature.CARDS: "Tactics cards kept in hand",
        Feature.NEAR_OBJECTIVES: "Ending up near an Objective or a crate that it does not hold",
        Feature.NEAR_GARRISONS: "Ending up near a Garrison of either side",
        Feature.NEAR_ENEMIES: "Ending up near an enemy unit, above all a damaged one",
        Feature.NEAR_TOKENS: "Ending up near an upgrade, an Energy token or a cache",
        Feature.DRONE_RISK: "The VP of a drone that it leaves within enemies' reach; give it a negative weight",
    },
    assess=assess,
    study=study,
)
