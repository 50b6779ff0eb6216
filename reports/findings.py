"""Findings: plain sentences, with the most important first. Here are those that every kind of report has."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analyses.measures import targets
from analyses.measures.precision import widest
from analyses.measures.results import Results
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from reports.words import counted, listed, player_games
from simulator.interface.source import Source
from simulator.shell import command_line
from simulator.storage.manifest import Strategy

WARNING, ANSWER, NOTE = "warning", "answer", "note"
LABELS = {WARNING: "Warning", ANSWER: "Answer", MATTERS: "Matters", UNDECIDED: "Undecided", NEGLIGIBLE: "Fine"}
LABELS |= {NOTE: "Note", targets.MET: "Met", targets.MISSED: "Missed"}
# A seat's edge touches every game, and a card's only some, so among equals seats come first.
_TOPICS = ("run", "seats", "strategies", "matchups", "cards", "pairs")


@dataclass(frozen=True)
class Finding:
    kind: str  # a verdict, a warning, the answer to what was asked, or a note
    topic: str  # the report's section
    players: int | None
    text: str
    size: float = 0  # as a share, to order findings of one kind


def in_order(found: Iterable[Finding]) -> list[Finding]:
    def place(finding: Finding) -> tuple[int, int, float]:
        topic = _TOPICS.index(finding.topic) if finding.topic in _TOPICS else len(_TOPICS)
        return list(LABELS).index(finding.kind), topic, -finding.size

    return sorted(found, key=place)


def stand_in_line(source: Source) -> str | None:
    called = list(dict.fromkeys(sheet.called for sheet in source.sheets.values() if sheet.stand_in))
    if not called:
        return None
    return f"The {listed(called)} {'are stand-ins' if len(called) > 1 or called[0].endswith('s') else 'is a stand-in'}"


def content_line(source: Source) -> str | None:
    """Says which content is invented and how to enter the real thing, and gives the game's own notice."""
    files = listed([sheet.name for sheet in source.sheets.values() if sheet.stand_in])
    if not files:
        return source.notice or None
    how = f"Enter your own in {files}, then set `stand_in = false` in game.toml."
    if source.shipped:
        command = command_line(["evenhand", "init", source.name, "my-game"])
        how = f"To enter your own, run `{command}` and edit {files} there."
    origin = (
        "invented for testing" if source.code.endswith(".py") else f"not from the published {source.title.rstrip('!')}"
    )
    return f"{stand_in_line(source)}, {origin}. {how} {source.notice}".strip()


def bots_line(strategies: Sequence[Strategy]) -> str:
    names = [strategy.name for strategy in strategies]
    return f"These are facts about {listed(names, 8)} bots playing this content. People may play differently."


def to_settle(row: Mapping[str, Any]) -> str:
    if row["games_to_settle"] is None or row["games_to_settle"] > 10**9:
        return "It is too near the tolerance for more games to settle it."
    return f"About {row['games_to_settle']:,} games would settle it."


def warnings(results: Results) -> Iterator[Finding]:
    if results.partial:
        text = f"This run is partial: it holds {results.games:,} of its {results.games_planned:,} games"
        if results.damaged_parts:
            text += f", leaving out {counted(results.damaged_parts, 'damaged part')}"
        finish = command_line(["evenhand", "run", "--resume", results.path])
        yield Finding(WARNING, "run", None, f"{text}. To finish it: {finish}", 1)
    if results.foreign_parts:
        text = f"Left out: {counted(results.foreign_parts, 'part')} in this folder that another run wrote."
        yield Finding(WARNING, "run", None, text, 1)
    if results.lost_arms:
        yield Finding(WARNING, "run", None, f"Left out, as their folders are gone: {listed(results.lost_arms)}.", 1)
    if results.seats_confounded:
        text = "Unlike strategies sat in fixed seats, so seat and strategy cannot be told apart."
        yield Finding(WARNING, "run", None, text)
    yield from (Finding(WARNING, "run", None, text) for text in results.manifest.warnings)
    yield from (Finding(NOTE, "run", None, text) for text in results.manifest.notes)
    for count in results.counts:
        if asked := results.manifest.precision:
            width, games = widest(results, count), f"{count.games:,} {player_games(count.players)}"
            text = f"After {games}, every headline interval is within {width:.2f} wins in 100 either way"
            more = f", short of the {asked:g} asked for. Allow more --games." if width > asked else "."
            yield Finding(WARNING if width > asked else NOTE, "run", count.players, text + more)
        if count.unfinished:
            text = f"{count.unfinished:,} of {count.games:,} {player_games(count.players)} were stopped unfinished"
            weight = "enough to change a finding" if count.fragile else "too few to change a finding"
            kind = WARNING if count.fragile else NOTE
            yield Finding(kind, "run", count.players, f"{text}, and are left out. That is {weight}.")
