"""A replay as text."""

from collections.abc import Iterator

from analyses.inspect.replay import Finish, Story
from analyses.service.narrator import Line
from reports.findings import stand_in_line
from reports.words import listed


def story_text(story: Story) -> str:
    told = [line for line in story.lines if line.pieces is None]
    lines = opening(story) + [""] * (not told or not told[0].heading)
    for line in told:
        lines += ["", line.text] if line.heading else move_lines(line)
    return "\n".join([*lines, "", "Result", *result_lines(story)])


def opening(story: Story) -> list[str]:
    source = story.manifest.source
    lines = [f"{source.title}: game {story.number}, {story.players} players, seed {story.manifest.seed}"]
    if stand_in := stand_in_line(source):
        lines.append(f"{stand_in}.")
    return [
        *lines,
        *filter(None, [story.note]),
        ", ".join(f"Seat {seat.seat}: {seat.strategy}" for seat in story.seats),
    ]


def move_lines(line: Line) -> list[str]:
    return [f"  {line.text}", *_options(line)]


def result_lines(story: Story) -> list[str]:
    if story.failure:
        return [f"  The game failed here: {story.failure}."]
    lines = []
    for seat in story.seats if story.manifest.scored else []:
        lines.append(f"  Seat {seat.seat} ({seat.strategy}) scores {seat.score}")
        lines += [f"    {points:>4}  {label}" for label, points in seat.items]
    return [*lines, f"  {_outcome(story)}"]


def _options(line: Line) -> Iterator[str]:
    if line.at_random:
        yield "      This move was picked at random."
    if any(option.reasons for option in line.options):
        for option in line.options:
            why = ", ".join(f"{feature} {value:+.2f}" for feature, value in option.reasons.items())
            yield f"      {'>' if option.chosen else ' '} {option.weight:+7.2f}  {option.words}" + f"  ({why})" * bool(
                why
            )
    elif line.options:
        yield f"      It could also have: {'; '.join(option.words for option in line.options if not option.chosen)}."


def _outcome(story: Story) -> str:
    winners: list[Finish] = [seat for seat in story.seats if seat.rank == 1]
    if not winners:
        return f"The game was stopped unfinished after {story.moves:,} moves."
    cause = f" {story.cause}." if story.cause else ""
    if len(winners) > 1:
        return f"Seats {listed([str(seat.seat) for seat in winners], 8)} share the win.{cause}"
    tied = any(seat.score == winners[0].score for seat in story.seats if seat.rank > 1) and story.manifest.scored
    return f"Seat {winners[0].seat} wins{' on the tiebreak' * tied}.{cause}"
