"""Card experiments: on the same deals, give a card to one seat, forbid or force one seat to use it, or take it out."""

from collections.abc import Sequence

from analyses.service.arms import Arm, paired_arm
from analyses.service.picks import picking_kinds
from analyses.service.scenarios import Scenario
from analyses.service.versions import edited
from simulator.engine.pairing import FORBID, FORCE, GIVE, REMOVE
from simulator.errors import InputError, Option, Problems
from simulator.language.game import TextGame
from simulator.language.layout import plays_what_is_gained
from simulator.loading.keys import Edit, Key
from simulator.names import fold, unknown
from simulator.storage.manifest import Experiment

_EXPERIMENTS = (GIVE, FORBID, REMOVE, FORCE)


def experiment_arms(root: Scenario, kinds: Sequence[str], cards: Sequence[str], actions: Sequence[str]) -> list[Arm]:
    """Naming only cards gives them, and naming actions forbids them. With neither named, every card is tried."""
    outline = root.loaded.outline
    kinds = list(dict.fromkeys(map(fold, kinds)))
    if cards and not kinds:
        kinds = [GIVE]
    on_cards = bool(set(kinds) - {FORBID} if actions else kinds)  # naming actions answers for forbid alone
    known = {fold(card.name): card.name for lineup in root.lineups.values() for card in lineup.components.cards}
    problems = Problems()
    for kind in kinds:
        if kind not in _EXPERIMENTS:
            problems.add(Option("experiments"), unknown("experiment", kind, _EXPERIMENTS))
    for card in cards:
        if fold(card) not in known:
            problems.add(Option("cards"), unknown("card", card, known.values()))
    for action in actions:
        if not outline.find_action(action):
            problems.add(Option("actions"), unknown("action", action, outline.actions))
    if on_cards and not known:
        words = f"{root.loaded.source.title} has no cards. Forbid an action, with "
        problems.add(Option("experiments"), words, Option("actions"), ".")
    if (kinds or actions) and not root.with_wins:
        words = "an experiment measures wins, and one player who plays for a score has none. Try `compare`."
        problems.add(Option("experiments"), words)
    problems.check()

    arms = [_action_arm(root, name) for name in dict.fromkeys(map(outline.find_action, actions)) if name]
    chosen = list(dict.fromkeys(known[fold(card)] for card in cards))
    if on_cards and not chosen:
        chosen = list(known.values())
    for kind in kinds:
        experiment = _forcing(root) if kind == FORCE else Experiment.model_validate({"kind": kind})
        for card in chosen:
            with problems.gather(Option("experiments", kind)):
                arms += _card_arms(root, experiment.model_copy(update={"card": card}), named=bool(cards))
    problems.check()
    if kinds and not arms:
        words = "no card of this game has a copies column, so none can be taken out."
        raise InputError.at(Option("experiments", REMOVE), words)
    return arms


def _forcing(root: Scenario) -> Experiment:
    """The seat picks the card at its first chance. If playing is a move apart from that, it then plays it at each."""
    kinds = picking_kinds(root, only_gains=False)
    if kinds is None:
        raise InputError.at(Option("experiments", FORCE), "nobody picks or plays a card in this game. Try give.")
    game = root.loaded.game
    plays_later = isinstance(game, TextGame) and game.program and plays_what_is_gained(game.program.tables)
    return Experiment(kind="force", kinds=kinds, action="play" if plays_later else "")


def _action_arm(root: Scenario, action: str) -> Arm:
    scenario = root.varied(experiment=Experiment(kind="forbid", action=action), players=root.with_wins)
    description = root.loaded.outline.actions[action]
    return paired_arm(root, scenario, name=f"forbid {action}", role="experiment", description=description)


def _card_arms(root: Scenario, experiment: Experiment, named: bool) -> list[Arm]:
    """One arm or, for a card that was not named and cannot be tried, none."""
    card = experiment.card
    counts = [n for n in root.with_wins if any(other.name == card for other in root.lineups[n].components.cards)]
    if not counts:
        return []
    rows = [(name, row) for name, sheet in root.loaded.design.sheets.items() for row in sheet.rows if row.name == card]
    if not named and any(getattr(row, "copies", 1) == 0 for _, row in rows):
        return []
    if experiment.kind != REMOVE:
        scenario = root.varied(experiment=experiment, players=counts)
    elif cuts := [Edit(Key(sheet, card, "copies"), 0) for sheet, row in rows if hasattr(row, "copies")]:
        scenario = edited(root, cuts, experiment=experiment, players=counts)
    elif named:
        raise InputError(f"{card} has no copies column, so it cannot be taken out. Try forbid.")
    else:
        return []
    return [paired_arm(root, scenario, name=f"{experiment.kind} {card}", role="experiment")]
