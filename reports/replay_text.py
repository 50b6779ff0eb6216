"""A replay as text."""

from collections.abc import Iterable, Iterator

from analyses.inspect.replay import Story
from analyses.measures.shape import won_on_tiebreak
from analyses.service.narrator import Line
from reports.findings import stand_in_line
from reports.words import listed


def replay_text(story: Story) -> str:
    told = [line for line in story.lines if line.pieces is None]
    lines = opening(story)
    if not told or not told[0].heading:
        lines.append("")
    for line in told:
        lines += ["", line.text] if line.heading else _indented(move_lines(line))
    return "\n".join([*lines, "", "Result", *_indented(result_lines(story))])


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def opening(story: Story) -> list[str]:
    source = story.manifest.source
    lines = [f"{source.title}: game {story.number}, {story.players} players, seed {story.manifest.seed}"]
    if stand_in := stand_in_line(source):
        lines.append(f"{stand_in}.")
    if story.note:
        lines.append(story.note)
    lines.append(", ".join(f"Seat {seat.seat}: {seat.strategy}" for seat in story.seats))
    return lines


def move_lines(line: Line) -> Iterator[str]:
    """What happened and, if it was asked for, what else the bot weighed."""
    yield line.text
    if line.at_random:
        yield "    This move was picked at random."
    if any(option.reasons for option in line.options):
        for option in line.options:
            words = f"    {'>' if option.chosen else ' '} {option.weight:+7.2f}  {option.words}"
            why = ", ".join(f"{feature} {value:+.2f}" for feature, value in option.reasons.items())
            yield f"{words}  ({why})" if why else words
    elif line.options:
        yield f"    It could also have: {'; '.join(option.words for option in line.options if not option.chosen)}."


def result_lines(story: Story) -> Iterator[str]:
    if story.failure:
        yield f"The game failed here: {story.failure}."
        return
    if story.manifest.scored:
        for seat in story.seats:
            yield f"Seat {seat.seat} ({seat.strategy}) scores {seat.score}"
            for label, points in seat.items:
                yield f"  {points:>4}  {label}"
    yield _outcome(story)


def _outcome(story: Story) -> str:
    winners = [str(seat.seat) for seat in story.seats if seat.rank == 1]
    if not winners:
        return f"The game was stopped unfinished after {story.moves:,} moves."
    cause = f" {story.cause}." if story.cause else ""
    if len(winners) > 1:
        return f"Seats {listed(winners, 8)} share the win.{cause}"
    ranks = [seat.rank for seat in story.seats]
    if story.manifest.scored and won_on_tiebreak(ranks, [seat.score for seat in story.seats]):
        return f"Seat {winners[0]} wins on the tiebreak.{cause}"
    return f"Seat {winners[0]} wins.{cause}"
