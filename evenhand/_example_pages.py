"""Writing the replay pages that a report links to, while the game that was just played is still loaded."""

from collections.abc import Iterator, Sequence

from analyses.inspect.replay import just_played
from analyses.measures.shortlist import Example
from analyses.service.scenarios import Scenario
from reports.render.report_files import write_replay
from reports.replay_links import home_of, replay_file
from reports.report import Report


def write_example_pages(report: Report, scenarios: Sequence[Scenario]) -> None:
    """`scenarios` are the run's own, and then each arm's."""
    results = report.results
    by_folder = dict(zip((run.path for run in results.with_arms), scenarios, strict=True))
    for example in _examples(report):
        home = home_of(results, example)
        if home.path and not replay_file(results, example):
            story = just_played(by_folder[home.path], home.manifest, example.players, example.game)
            write_replay(story, home.path)


def _examples(report: Report) -> Iterator[Example]:
    if not report.overview:
        return
    yield from (item.example for item in report.overview.shortlist if item.example)
    for count in report.results.counts:
        yield from (Example(count.players, game) for game in count.tables["examples"]["game"])
