"""Running the worked examples of a game that is written as text."""

from typing import Any

from simulator.interface.design import Design
from simulator.language.examples import run_example
from simulator.language.game import TextComponents, TextGame

_LAST_LINES = 12


def worked_examples(game: TextGame, design: Design) -> list[dict[str, Any]]:
    """What came of each. One that failed has its `faults`, and the lines that came `before` them."""
    examples = game.script.examples
    if examples and not game.is_checking:
        game = game.for_checking()
    built = {players: game.build(design, players) for players in {example.players for example in examples}}
    found = []
    for number, example in enumerate(examples):
        components = built[example.players]
        assert isinstance(components, TextComponents)
        outcome = run_example(components, number)
        told = outcome.told[-_LAST_LINES:] if outcome.faults else []
        place = str(example.line.place)
        found.append({"title": example.title, "place": place, "faults": outcome.faults, "before": told})
    return found
