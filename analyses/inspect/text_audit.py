"""What `check` adds for a game that is written as text: worked examples, secrets, and sentences that never ran."""

from typing import Any

import numpy as np

from analyses.inspect.secrets import Secrets, compare_twins
from analyses.inspect.worked_examples import worked_examples
from analyses.service.scenarios import Scenario
from simulator.engine.batches import Batch
from simulator.kit import World, raw
from simulator.language.game import TextComponents, TextGame
from simulator.language.machine.records import COVERAGE, LEFT_THE_BOX
from simulator.language.reading.lines import Sentence, shortened

_DECISIONS = 24  # of each game that is set against its twins
_TWINS = 3
_ENOUGH = 25  # decisions compared at each player count
_MOST_GAMES = 30
_MOST_CARDS = 1_000  # in all the games played, as each costs more the more cards it has


class TextAudit:
    """`scenario` must have the game `for_checking`."""

    def __init__(self, scenario: Scenario) -> None:
        assert isinstance(scenario.loaded.game, TextGame)
        self._scenario = scenario
        self._game = scenario.loaded.game
        self._ran: set[int] = set()
        self._moved: set[int] = set()
        self._snags: dict[str, str] = {}
        self._secrets = Secrets()

    def _components(self, players: int) -> TextComponents:
        components = self._scenario.loaded.build(players)
        assert isinstance(components, TextComponents)
        return components

    def note_world(self, world: World) -> None:
        rows = raw(world.breakdowns)["rows"]
        self._ran.update(np.flatnonzero(rows[COVERAGE:]).tolist())
        self._moved.update(np.flatnonzero(rows[LEFT_THE_BOX]).tolist())

    def never_moved(self) -> list[str]:
        return [kind.name for number, kind in enumerate(self._game.script.deck.kinds) if number not in self._moved]

    def note_batch(self, batch: Batch, players: int, bots: str) -> None:
        assert self._game.program
        for number, snagged in batch.snags.items():
            which = f"in {snagged.games:,} of {batch.games:,} games of {bots} bots at {players} players"
            which += f", first in game {snagged.first}"
            self._snags.setdefault(self._game.program.tables.snags[number], which)

    @property
    def compared(self) -> int:
        return self._secrets.compared

    @property
    def notes(self) -> list[str]:
        snags = [f"{snag}, {which}." for snag, which in self._snags.items()]
        return [*snags, *dict.fromkeys(self._secrets.told_by_rules)]

    def examples(self) -> list[dict[str, Any]]:
        return worked_examples(self._game, self._scenario.loaded.design)

    def secrets(self, players: int) -> Secrets:
        components = self._components(players)
        wanted = self._secrets.compared + _ENOUGH
        for game in range(min(_MOST_GAMES, 1 + _MOST_CARDS // max(int(raw(components.content)["cards"]), 1))):
            compare_twins(components, self._scenario.seed + game, _DECISIONS, _TWINS, self._secrets)
            if self._secrets.faults or self._secrets.compared >= wanted:
                break
        return self._secrets

    def never_ran(self) -> dict[str, list[str]]:
        """A block that never ran is listed by its first sentence alone."""
        assert self._game.program
        script = self._game.script
        traced = self._game.program.tables.traced

        def idle(block: list[Sentence]) -> list[Sentence]:
            found: list[Sentence] = []
            for sentence in block:
                if traced.get(sentence) not in self._ran:
                    return (
                        [*found, sentence]
                        if sentence is block[0]
                        else [*found, sentence, *idle(block[block.index(sentence) + 1 :])]
                    )
                found += idle(sentence.body or [])
            return found

        blocks = [
            *script.sections.values(),
            *([trigger] for trigger in script.triggers),
            *(action.body for action in script.actions),
        ]
        lines = sorted((sentence for block in blocks for sentence in idle(block)), key=lambda each: each.place.row or 0)
        texts = [
            f'{script.deck.kinds[kind].name}, {column.name}: "{shortened(sentence.text)}"'
            for column in script.deck.columns.values()
            for kind, block in column.sentences.items()
            for each in ([block] if column in script.own_texts.values() else [[sentence] for sentence in block])
            for sentence in idle(each)
            if not sentence.text.isdigit()
        ]
        return {"lines": [f'{_line_of(each)}: "{shortened(each.text)}"' for each in lines], "card texts": texts}


def _line_of(sentence: Sentence) -> str:
    place = sentence.place
    return f"line {place.row}" if place.endswith(f" line {place.row}") else str(place)
