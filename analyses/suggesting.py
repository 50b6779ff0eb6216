"""`suggest`: the fewest, smallest edits that meet the targets, confirmed on fresh deals and with a second bot."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from analyses.knobs import Knob, knob_options, read_knobs
from analyses.limits import check_range
from analyses.remedies import Search
from analyses.requests import Request, Running, name_of, set_up
from analyses.setups import Arms, Setup
from analyses.simulation import simulate
from analyses.targets import read_targets
from analyses.tournaments import games_at_cost
from analyses.versions import edited, paired_arm, skill_arms
from simulator.errors import InputError
from simulator.folders import named_documents
from simulator.manifest import ArmEntry, Strategy
from simulator.run_folder import RunFolder
from simulator.seating import whole_deals
from strategies.files import Named

SUGGESTED = "the suggested edits"


def suggest(
    request: Request, running: Running, asked: Sequence[tuple[str, Any]], most_edits: int, second_bot: Named | None
) -> RunFolder:
    """With no targets, the seats and the cards are held to the tolerance."""
    check_range("--max-edits", most_edits, 1, 100)
    more = ["--max-edits", str(most_edits), *(["--second-bot", name_of(second_bot)] if second_bot else [])]
    root = set_up(request, request.command("suggest", *knob_options(asked), *more))
    if not any(read_targets(root.study.source, list(root.tables)).values()):
        root.study.source.targets = dict.fromkeys(("seat_advantage", "card_effect"), root.terms.tolerance)
    knobs = [knob for key, values in asked for knob in _checked(read_knobs(key, values, root.study), root)]
    if not knobs:
        raise InputError('--knob: say which numbers may move, as in --knob "SHEET.*.COLUMN=0..12" or rules.KEY=1..5.')
    second = root.study.reader().read(second_bot) if second_bot else _another_bot(root)
    with running.pool() as pool:
        search = Search(root, knobs, pool)
        edits = list(search.run(most_edits).items())
        steps = [edited(root, edits[:made]) for made in range(1, len(edits) + 1)]
        arms: Arms = [paired_arm(root, step, name=f"edit {n}", role="point") for n, step in enumerate(steps[:-1], 1)]
        final = [paired_arm(root, step, name=SUGGESTED, role="variant") for step in steps[-1:]]
        games = whole_deals(games_at_cost(request.games, [second], max(root.tables)), root.study.game.legs)
        for name, setup in zip(("before", "after"), [root, *steps[-1:]], strict=False):
            arms.append((ArmEntry(name=name, role="field"), setup.varied(seated=[second], games=games)))
        details = {
            "edits": [{"key": key, "from": search.knobs[key].now, "to": value} for key, value in edits],
            "curves": search.curves,
            "most_edits": most_edits,
            "based_on": [str(Path(name).resolve()) if Path(name).is_file() else name for name in request.variants],
        }
        return simulate(root, [*final, *arms, *skill_arms(root, final)], running, pool, kind="suggest", details=details)


def _checked(knobs: Sequence[Knob], root: Setup) -> list[Knob]:
    """A `*` passes over rows whose cell is blank."""
    whole = [knob for knob in knobs if isinstance(knob.now, int) and not isinstance(knob.now, bool)]
    first = (whole or knobs)[0]
    if not whole or not all(re.fullmatch("-?[0-9]+", value) for value in first.values):
        raise InputError(f"--knob {first.key}: suggest moves whole numbers, over a range such as 0..12. Try `sweep`.")
    for value in (first.values[0], first.values[-1]):
        try:
            edited(root, [(first.key, value)])
        except InputError as error:
            raise InputError(*(problem.replace("--set", "--knob", 1) for problem in error.problems)) from None
    return whole


def _another_bot(root: Setup) -> Strategy:
    """The first of the game's own styles that is not at the table, or else a search."""
    reader, playing = root.study.reader(), {bot.name for bot in root.terms.strategies}
    own = [name for name in named_documents(root.study.source, "strategies") if name not in {*playing, "search"}]
    return reader.read("heuristic" if "heuristic" not in playing else next(iter(own), "search:30"))


def crossing(curve: dict[str, Any]) -> float | None:
    """The knob's value at which a curve meets 0, nearest its value today."""
    pairs = itertools.pairwise(curve["points"])
    zeros = [a + (b - a) * y / (y - z) for (a, y, _), (b, z, _) in pairs if y * z <= 0 and y != z]
    return min(zeros, key=lambda zero: abs(zero - curve["now"]), default=None)
