"""`suggest`: the fewest, smallest edits that meet the targets, confirmed on fresh deals and with a second bot."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from analyses.measures.targets import applies, read_targets
from analyses.plans.edit_search import EditSearch
from analyses.plans.knobs import Knob, KnobSpec, read_knobs
from analyses.plans.result_files import swapped_sheets
from analyses.service.arms import Arm, Plan, games_at_cost, paired_arm, skill_arms
from analyses.service.limits import check_range
from analyses.service.picks import worth_experiment
from analyses.service.scenarios import Scenario
from analyses.service.service import Request
from analyses.service.specs import RunSpec
from analyses.service.versions import edited
from simulator.engine.seating import whole_deals
from simulator.errors import InputError, Option, Place
from simulator.language.game import TextGame
from simulator.names import column_name, fold, unknown
from simulator.paths import is_file
from simulator.storage.manifest import ArmEntry, Strategy
from strategies.files import Named
from strategies.search import QUICK_SEARCH

_SUGGESTED = "the suggested edits"


def plan_suggest(
    spec: RunSpec, request: Request, asked: Sequence[KnobSpec], most_edits: int, second_bot: Named | None,
    leave_alone: Sequence[str] = (),
) -> Plan:  # fmt: skip
    """With no targets, the seats and the cards are held to the tolerance."""
    check_range("max_edits", most_edits, 1, 100)
    root = Scenario.of(
        spec, spec.asked(knobs=asked, max_edits=most_edits, second_bot=second_bot, leave_alone=leave_alone)
    )
    alone = _leave_alone(root, leave_alone)
    if not any(read_targets(root.loaded.source, root.players).values()):
        usual = [name for name in ("seat_advantage", "card_effect") if _can_be_held_to(root, name)]
        root.loaded.source.targets |= dict.fromkeys(usual, root.tolerance)
    _check_there_is_an_aim(root)
    knobs = [knob for each in asked for knob in _checked(read_knobs(each, root.loaded), root)]
    if not knobs:
        examples = (Option("knobs", "SHEET.*.COLUMN=0..12"), " or ", Option("knobs", "rules.KEY=1..5"))
        raise InputError.at(Option("knobs"), "say which numbers may move, as in ", *examples, ".")
    knobs = [knob for knob in knobs if fold(knob.key.card) not in alone]
    if not knobs:
        raise InputError.at(Option("knobs"), "these are all on cards that are to be left alone. Name another.")
    second = root.loaded.reader().read(second_bot) if second_bot else _another_bot(root)

    root = request.teacher.scenario(root)
    worth = worth_experiment(root, spec.worth)
    search = EditSearch(root, knobs, request, worth)
    values = search.run(most_edits)
    edits = [search.knobs[key].set_to(value) for key, value in values.items()]
    steps = [edited(root, edits[:made]) for made in range(1, len(edits) + 1)]
    arms = [paired_arm(root, step, name=f"edit {made}", role="point") for made, step in enumerate(steps[:-1], 1)]
    final = [paired_arm(root, step, name=_SUGGESTED, role="variant") for step in steps[-1:]]
    games = whole_deals(games_at_cost(spec.games, [second], max(root.players)), root.loaded.outline.legs)
    for name, scenario in zip(("before", "after"), [root, *steps[-1:]], strict=False):
        arms.append(Arm(ArmEntry(name=name, role="field"), scenario.varied(seated=[second], games=games)))
    details = {
        "edits": [{"key": key, "from": search.knobs[key].now, "to": value} for key, value in values.items()],
        "dropped": [{"key": key, "from": search.knobs[key].now, "to": value} for key, value in search.dropped.items()],
        "curves": search.curves,
        "most_edits": most_edits,
        "based_on": [str(Path(name).resolve()) if is_file(name) else name for name in spec.variants],
        "sheets": swapped_sheets(root),
    }
    return Plan("suggest", root, [*final, *arms, *skill_arms(root, final)], details, worth=worth)


def _leave_alone(root: Scenario, names: Sequence[str]) -> set[str]:
    """Adds some cards to those that the targets leave alone, and returns them all."""
    source = root.loaded.source
    known = {fold(row.name): row.name for sheet in root.loaded.design.sheets.values() for row in sheet.rows}
    for name in names:
        if fold(name) not in known:
            raise InputError.at(Option("leave_alone"), unknown("card", name, known.values()))
    alone = [*(name for targets in read_targets(source, root.players).values() for name in targets.leave_alone), *names]
    if names:
        source.targets["leave_alone"] = list(dict.fromkeys(alone))
    return set(map(fold, alone))


def _can_be_held_to(root: Scenario, target: str) -> bool:
    return any(applies(target, lineup.rivalry) for lineup in root.lineups.values())


def _check_there_is_an_aim(root: Scenario) -> None:
    targets = read_targets(root.loaded.source, root.players)
    for players, lineup in root.lineups.items():
        names = targets[players].held_to(lineup.rivalry).names
        if lineup.rivalry.competitive and names:
            return
        if any(name not in ("card_effect", "pick_rate") or lineup.components.cards for name in names):
            return
    example = "win_rate = [40, 60]" if _can_be_held_to(root, "win_rate") else "length = [8, 12]"
    words = f"no target applies to these games, so there is nothing to aim at. Add one, such as {example}."
    raise InputError.at(Place.in_file(root.loaded.source.file, note="[targets]"), words)


def _at_counts_played(knob: Knob, root: Scenario) -> Knob:
    """A text game's setting that goes by player count is one number, if it is the same at each count played."""
    game = root.loaded.game
    if not isinstance(game, TextGame) or not isinstance(knob.now, list):
        return knob
    if len(knob.now) == 1:
        return replace(knob, now=knob.now[0])
    counts = next(each.counts for each in game.script.declared.settings if column_name(each.name) == knob.key.column)
    values = {value for count, value in zip(counts, knob.now, strict=True) if count in root.players}
    if len(values) != 1:
        words = "this differs by player count. Suggest for one count at a time, with "
        raise InputError.at(Option("knobs", str(knob.key)), words, Option("players"), ".")
    return replace(knob, now=values.pop())


def _checked(knobs: Sequence[Knob], root: Scenario) -> list[Knob]:
    """A `*` passes over rows whose cell is blank."""
    knobs = [_at_counts_played(knob, root) for knob in knobs]
    whole = [knob for knob in knobs if isinstance(knob.now, int) and not isinstance(knob.now, bool)]
    first = (whole or knobs)[0]
    if not whole or not all(re.fullmatch("-?[0-9]+", value) for value in first.values):
        words = "suggest moves whole numbers, over a range such as 0..12. Try `sweep`."
        raise InputError.at(Option("knobs", str(first.key)), words)
    for value in (first.values[0], first.values[-1]):
        edited(root, [first.set_to(value)])  # which refuses a value that the game cannot take
    return whole


def _another_bot(root: Scenario) -> Strategy:
    """The first of the game's own styles that is not playing, or else a search."""
    playing = {bot.name for bot in root.strategies}
    reader = root.loaded.reader()
    usual = reader.read("heuristic")
    if usual.name not in playing:
        return usual
    for name in reader.styles():
        if name not in playing and (style := reader.read(name)).name not in playing:
            return style
    return reader.read(QUICK_SEARCH)
