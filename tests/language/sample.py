"""The sample game of the reference, as that page declares it, and running worked examples."""

import re
from pathlib import Path

from analyses.service.loaded_game import LoadedGame
from simulator.language.examples import run_example
from tests.support import ROOT

PAGE = (ROOT / "docs" / "rules.md").read_text("utf-8")
RULES, CARDS = re.findall(r"```(?:text|csv)\n(.*?)```", PAGE, re.DOTALL)[:2]


def write_game(rules=RULES, cards=CARDS, folder="sample"):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "game.rules").write_text(rules, "utf-8")
    Path(folder, "cards.csv").write_text(cards, "utf-8")
    return Path(folder)


def failed_examples(folder, variants=()):
    """How many examples a game has, and the faults of those that fail."""
    loaded = LoadedGame.open(folder, variants)[0]
    game = loaded.game.for_checking()
    built = {players: game.build(loaded.design, players) for players in {each.players for each in game.script.examples}}
    outcomes = [run_example(built[example.players], number) for number, example in enumerate(game.script.examples)]
    return len(outcomes), {outcome.example.title: outcome.faults for outcome in outcomes if outcome.faults}
