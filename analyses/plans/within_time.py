"""`--time`: settling how many games a command has time for. The run then records only that number."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from analyses.service.arms import Plan
from analyses.service.picks import worth_experiment
from analyses.service.scenarios import Scenario
from analyses.service.service import Request
from analyses.service.specs import RunSpec
from analyses.service.timing import rounded
from simulator.errors import InputError, Option

Time = str | float | timedelta
_UNITS = {"s": 1, "m": 60, "h": 3600}
_PIECE = r"([0-9]{1,6}(?:\.[0-9]{1,3})?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?) ?"
_LONGEST = 7 * 24 * 3600


def seconds_in(time: Time) -> float:
    """Text needs a unit, as in 30s, 2m or 1h30m. A number is seconds."""
    seconds = time.total_seconds() if isinstance(time, timedelta) else time
    if isinstance(seconds, str):
        text = seconds.strip().lower()
        pieces = re.findall(_PIECE, text) if re.fullmatch(f"(?:{_PIECE}){{1,3}}", text) else []
        seconds = sum(float(amount) * _UNITS[unit[0]] for amount, unit in pieces)
    if not 1 <= seconds <= _LONGEST:
        words = "give from a second to a week, with its unit, as in 30s, 2m or 1h."
        raise InputError.at(Option("time", str(time)), words)
    return seconds


def spec_within(
    time: Time, spec: RunSpec, request: Request, plan: Callable[[RunSpec], Plan] | None, runs: float = 1
) -> RunSpec:
    """A command that plays or trains in order to make its `plan` gives none, but how many plain `runs` it is like."""
    seconds = seconds_in(time)
    if plan:
        rehearsed = plan(spec)
    else:
        root = Scenario.of(spec)
        rehearsed = Plan("run", root, worth=worth_experiment(root, spec.worth))
    games = rounded(request.games_within(seconds, rehearsed) / runs)
    request.progress.note(f"There is time for {games:,} games of each version at each player count.")
    return replace(spec, games=games)
