"""Pointing from a report to one of its games."""

from pathlib import Path

from analyses.measures.results import Results
from analyses.measures.shortlist import Example
from reports.blocks import Code, Link, Replay, Span
from simulator.shell import command_line
from simulator.storage.format_1 import REPLAYS


def page_name(players: int, game: int) -> str:
    """Within the run folder."""
    return f"{REPLAYS}/{players}-players-game-{game}.html"


def home_of(results: Results, example: Example) -> Results:
    """The run or the arm that holds the game."""
    return results.worth if example.random_pick and results.worth else results


def replay_command(results: Results, example: Example) -> str | None:
    """None for results that have no folder."""
    folder = home_of(results, example).path
    if folder is None:
        return None
    return command_line(["evenhand", "replay", folder, "--players", example.players, "--game", example.game])


def replay_file(results: Results, example: Example) -> Path | None:
    """Its page, if that has been written."""
    folder = home_of(results, example).path
    page = folder and folder / page_name(example.players, example.game)
    return page if page and page.is_file() else None


def replay_link(results: Results, example: Example, words: str) -> Span:
    return Replay(words, home_of(results, example).path, example, _page_or_command(results, example, words))


def _page_or_command(results: Results, example: Example, words: str) -> Span:
    """Writing a report plays no games. So where there is no page, this is the command that makes and opens it."""
    if results.path and (page := replay_file(results, example)):
        return Link(words, page.relative_to(results.path).as_posix())
    command = replay_command(results, example)
    return Code(f"{command} --open") if command else f"Game {example.game}"
