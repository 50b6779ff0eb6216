"""Findings: plain sentences, with the most important first, and the lines that go with them in every report."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from analyses.measures import targets
from analyses.measures.results import Results, Row
from analyses.measures.statistics import (
    BORDERLINE,
    LUCK_OF_TRAINING,
    MATTERS,
    NEGLIGIBLE,
    TOO_FEW,
    UNDECIDED,
    UNFINISHED,
    can_be_settled,
)
from reports.words import listed
from simulator.interface.source import Source
from simulator.shell import command_line
from simulator.storage.manifest import Strategy

WARNING, ANSWER, NOTE = "warning", "answer", "note"
LABELS = {WARNING: "Warning", ANSWER: "Answer", MATTERS: "Matters", UNDECIDED: "Undecided", NEGLIGIBLE: "Fine"}
LABELS |= {NOTE: "Note", targets.MET: "Met", targets.MISSED: "Missed"}
# A seat's edge touches every game, and a card's only some, so among equals seats come first.
_TOPICS = ("run", "seats", "strategies", "matchups", "choices", "cards", "pairs")
_DOUBTS = {
    TOO_FEW: "There are too few games to say.",
    BORDERLINE: "It is borderline: it sits on the tolerance.",
    LUCK_OF_TRAINING: (
        "It varies with the luck of the bots' training, so more games would not settle it. Longer training may."
    ),
    UNFINISHED: "Too many games were unfinished to say.",
}


@dataclass(frozen=True)
class Finding:
    kind: str  # a verdict, a warning, the answer to what was asked, or a note
    topic: str  # the report's section
    players: int | None
    text: str
    size: float = 0  # as a share, to order findings of one kind
    about_input: bool = False  # a note of what was guessed, dropped or played as a blank

    @property
    def is_urgent(self) -> bool:
        """Whether it puts the rest in doubt, and so comes before them and is never cut."""
        return self.kind == WARNING or self.about_input

    @property
    def anchor(self) -> str:
        """Where a page has its details, if it has any."""
        if self.topic == "run":
            return ""
        return f"{self.topic}-{self.players}" if self.players else self.topic


def in_order(found: Iterable[Finding]) -> list[Finding]:
    def place(finding: Finding) -> tuple[bool, int, int, float]:
        topic = _TOPICS.index(finding.topic) if finding.topic in _TOPICS else len(_TOPICS)
        return not finding.is_urgent, list(LABELS).index(finding.kind), topic, -finding.size

    return sorted(found, key=place)


def stand_in_line(source: Source) -> str | None:
    called = list(dict.fromkeys(sheet.called for sheet in source.sheets.values() if sheet.stand_in))
    if not called:
        return None
    if len(called) > 1 or called[0].endswith("s"):
        return f"The {listed(called)} are stand-ins"
    return f"The {called[0]} is a stand-in"


def content_line(source: Source) -> str | None:
    """Says which content is invented and how to enter the real thing, and gives the game's own notice."""
    files = listed([sheet.name for sheet in source.sheets.values() if sheet.stand_in])
    if not files:
        return source.notice or None
    how = f"Enter your own in {files}, then set `stand_in = false` in game.toml."
    if source.shipped:
        command = command_line(["evenhand", "init", source.name, "my-game"])
        how = f"To enter your own, run `{command}` and edit {files} there."
    origin = f"not from the published {source.title.rstrip('!')}"
    if source.code.endswith(".py") or source.is_text or not source.shipped:
        origin = "invented for testing"
    return f"{stand_in_line(source)}, {origin}. {how} {source.notice}".strip()


def bots_line(strategies: Sequence[Strategy]) -> str:
    names = [strategy.name for strategy in strategies]
    return f"These are facts about {listed(names, 8)} bots playing this content. People may play differently."


def to_settle(row: Row) -> str:
    if can_be_settled(row["games_to_settle"]):
        return f"About {row['games_to_settle']:,} games would settle it."
    return _DOUBTS.get(row["doubt"], "It would take a great many more games to settle it.")


def games_asked(results: Results) -> str:
    """Where a run has more games than `--games`, what that was, as advice to play more is in those terms."""
    asked = results.manifest.games
    if results.games <= asked or results.manifest.precision:
        return ""
    return f"--games {asked:,}" + (", and more for tests" if results.planned("choices") else "")
