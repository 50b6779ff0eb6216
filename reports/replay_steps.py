"""A replay's steps: each is a move, what came of it, and the position that it left."""

from collections import Counter
from collections.abc import Iterator, Sequence

from analyses.inspect.replay import Story
from analyses.service.narrator import Line
from reports.blocks import Block, Bold, Group, Heading, Paragraph, Position, Preformatted, Quiet, Span, Step, Stepper
from reports.replay_text import move_lines, result_lines
from reports.words import capital, counted
from simulator.interface.board import Piece
from simulator.interface.seeing import Cards, Fact, Shown
from simulator.kit import NONE

_MOST_NAMED = 24  # different cards in a pile


def stepper(story: Story) -> Stepper:
    """It opens at any pick that was made for a seat."""
    panels: dict[str, tuple[int, Block]] = {}
    steps: list[Step] = []
    heading = ""
    told = start = 0
    for moment in story.moments:
        lines = [line for line in story.lines[told : moment.lines] if line.pieces is None]
        told = moment.lines
        if any(line.is_forced for line in lines):
            start = len(steps)
        blocks = [line_block(line) for line in lines]
        if moment is story.moments[-1]:
            blocks += [Heading("Result"), Preformatted("\n".join(result_lines(story)))]
        numbers = [panels.setdefault(key, (len(panels), panel))[0] for key, panel in _panels(story, moment.shown)]
        steps.append(Step(heading, blocks or ["The game starts."], numbers))
        heading = next((line.text for line in reversed(lines) if line.heading), heading)
    return Stepper(steps, [panel for _, panel in panels.values()], start)


def line_block(line: Line) -> Block:
    return Heading(line.text) if line.heading else Preformatted("\n".join(move_lines(line)))


def _panels(story: Story, shown: Sequence[Shown]) -> Iterator[tuple[str, Block]]:
    """The table, each seat, and the board. Two that look the same come with the same key."""
    things = [item for item in shown if not isinstance(item, Piece)]
    titles = {NONE: "Table"} | {seat.seat - 1: f"Seat {seat.seat} ({seat.strategy})" for seat in story.seats}
    for owner, title in titles.items():
        own = [item for item in things if item.seat == owner]
        panel = Group([Heading(title, level=4), *_entries(own)], "panel")
        yield repr(panel), panel
    if story.board:
        pieces = [item for item in shown if isinstance(item, Piece)]
        yield repr(pieces), Group([Position(story.board, pieces)], "panel")


def _entries(things: Sequence[Fact | Cards]) -> Iterator[Block]:
    """The counters together, and then each pile that has any cards."""
    counters: list[Span] = []
    for fact in (item for item in things if isinstance(item, Fact)):
        if "\n" in str(fact.value):
            yield Preformatted(str(fact.value))
        else:
            counters += [" · " if counters else "", f"{capital(fact.name)} ", Bold(str(fact.value))]
    if counters:
        yield Paragraph(counters)
    for pile in things:
        if isinstance(pile, Cards) and (pile.known or pile.unseen):
            yield Paragraph([Bold(f"{capital(pile.name)}: "), *_cards(pile)])


def _cards(pile: Cards) -> list[Span]:
    copies = Counter(pile.known)
    if not copies or len(copies) > _MOST_NAMED:
        return [Quiet(counted(len(pile.known) + pile.unseen, "card"))]
    named = ", ".join(name if many == 1 else f"{many} \N{MULTIPLICATION SIGN} {name}" for name, many in copies.items())
    return [named, Quiet(f", and {pile.unseen} unseen")] if pile.unseen else [named]
