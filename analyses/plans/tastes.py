"""What a learned bot does: how often it makes each sort of move when it can, at each stage of a game."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from analyses.service.practice import Taping
from analyses.service.scenarios import Scenario
from simulator.engine.batches import Stop
from simulator.kit import NONE, raw
from strategies.learned.tape import Tape

_DECISIONS = 60_000
_MOST_BATCHES = 120
_WHOLE = 720_720  # so that chances add up exactly
_STAGES = ("early", "middle", "late")


def tastes_of(scenario: Scenario, stop: Stop) -> list[dict[str, Any]]:
    """A row for each action, card and stage, at the largest player count. Only real choices count.

    `by_chance` is how often random play would have taken it.
    A stage is a third of a seat's decisions in a game. Its first decision is also its `opening`.
    """
    players = scenario.players[-1]
    playable = scenario.playable(players)
    tape = Tape()
    taping = Taping(playable.factory.kernel(), playable.input, tape)
    batches: list[pl.DataFrame] = []
    decisions = 0
    while decisions < _DECISIONS and len(batches) < _MOST_BATCHES:
        taping.play(stop)
        batches.append(_options_on(tape, decisions))
        decisions += tape.size
    options = pl.concat(batches)
    place = pl.col("decision").rank("dense").over("game", "seat").cast(pl.Int64) - 1
    third = place * len(_STAGES) // (place.max().over("game", "seat") + 1)
    options = options.with_columns(third=third, place=place)
    staged = options.with_columns(stage=pl.lit(pl.Series(_STAGES)).gather(pl.col("third")))
    staged = pl.concat([staged, staged.filter(place=0).with_columns(stage=pl.lit("opening"))])
    counts = staged.group_by("kind", "card", "stage").agg(
        offered=pl.col("decision").n_unique(), taken=pl.sum("taken"), by_chance=pl.sum("by_chance") / _WHOLE
    )
    actions = _action_names(scenario.loaded.game.actions)
    names = dict(enumerate(scenario.lineups[players].names))
    return [
        {
            "action": actions.get(row["kind"], f"make a move of kind {row['kind']}"),
            "card": "" if row["card"] == NONE else names.get(row["card"], str(row["card"])),
            "stage": row["stage"],
            "offered": row["offered"],
            "taken": row["taken"],
            "by_chance": row["by_chance"],
        }
        for row in counts.sort("kind", "card", "stage").to_dicts()
    ]


def _action_names(worded: Mapping[Any, str]) -> dict[int, str]:
    """The game's own words for a kind of action or, failing those, its name in the rules."""
    members = [member for kinds in {type(member) for member in worded} for member in kinds]
    return {int(member): worded.get(member) or member.name.lower().replace("_", " ") for member in members}


def _options_on(tape: Tape, first: int) -> pl.DataFrame:
    decisions = raw(tape.decisions)[: tape.size]
    options = raw(tape.options)[: tape.options_used]
    whose = np.repeat(np.arange(tape.size), decisions["options"])
    taken = np.zeros(len(options), np.int64)
    taken[decisions["first_option"] + decisions["chosen"]] = 1
    columns = {"game": decisions["game"][whose], "seat": decisions["seat"][whose], "decision": whose + first}
    columns["by_chance"] = _WHOLE // decisions["options"][whose].astype(np.int64)
    return pl.DataFrame(columns | {"kind": options["kind"].copy(), "card": options["card"].copy(), "taken": taken})
