"""Writing the replay pages that a report links to, while the game that was just played is still loaded.

A page takes up to a second or two, as its rules are played uncompiled. So only the shortlist's and one
typical game's are always written, and the rest for as long as is small beside the wait for the games themselves.
"""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analyses.inspect.replay import just_played
from analyses.measures.examples import UNFINISHED_GAME
from analyses.measures.results import Results
from analyses.measures.shortlist import UNFINISHED, Example
from analyses.service.scenarios import Scenario
from reports.overview import Overview
from reports.replay_links import home_of, replay_file

_LEAST_SECONDS = 2
_SHARE_OF_THE_WAIT = 0.05


class JustPlayed(NamedTuple):
    scenarios: Sequence[Scenario]  # the run's own, and then each arm's
    seconds: float


def write_example_pages(results: Results, overview: Overview, played: JustPlayed) -> None:
    """An unfinished game has none, as it can be thousands of moves long."""
    from reports.render.report_files import write_replay  # slow to import

    deadline = time.monotonic() + max(_LEAST_SECONDS, _SHARE_OF_THE_WAIT * played.seconds)
    scenarios = dict(zip((run.path for run in results.with_arms), played.scenarios, strict=True))
    shortlisted = [item.example for item in overview.shortlist if item.example and item.kind != UNFINISHED]
    for place, example in enumerate([*shortlisted, *_other_examples(results)]):
        if place > len(shortlisted) and time.monotonic() > deadline:
            return
        home = home_of(results, example)
        if home.path and not replay_file(results, example):
            write_replay(just_played(scenarios[home.path], home.manifest, example.players, example.game), home.path)


def _other_examples(results: Results) -> Iterator[Example]:
    """Each player count's typical game, from the largest count down, and then each one's next example, and so on."""
    tables = {count.players: count.tables["examples"] for count in reversed(results.counts)}
    for place in range(max(map(len, tables.values()))):
        for players, table in tables.items():
            if place < len(table) and table["example"][place] != UNFINISHED_GAME:
                yield Example(players, table["game"][place])
