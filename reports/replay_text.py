"""A replay as text."""

from collections.abc import Iterable, Iterator

from analyses.inspect.replay import Story
from analyses.measures.shape import won_on_tiebreak
from analyses.service.narrator import Line
from reports.findings import stand_in_line
from reports.words import player_counts, seats_called
from strategies.learned import CHANCE

_LEAST_CHANCE = 0.05  # in 100, of a learned bot's move that is listed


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
    lines = [f"{source.title}: game {story.number}, {player_counts(story.players)}, seed {story.manifest.seed}"]
    if stand_in := stand_in_line(source):
        lines.append(f"{stand_in}.")
    if story.note:
        lines.append(story.note)
    lines.append(", ".join(f"Seat {seat.seat}: {seat.strategy}" for seat in story.seats))
    return lines


def move_lines(line: Line) -> Iterator[str]:
    """What happened and, if it was asked for, what else the bot weighed."""
    yield line.text
    if line.is_forced:
        yield "    This pick was made for the seat, to test the card. Its bot plays on from here."
    if line.at_random:
        yield "    This move was picked at random."
    if line.why:
        yield f"    {line.why}"
    if line.options and all(list(option.reasons) == [CHANCE] for option in line.options):
        for option in (each for each in line.options if each.chosen or each.weight >= _LEAST_CHANCE):
            yield f"    {'>' if option.chosen else ' '} {option.weight:5.1f} {CHANCE}: {option.words}"
    elif any(option.reasons for option in line.options):
        for option in line.options:
            words = f"    {'>' if option.chosen else ' '} {option.weight:+7.2f}  {option.words}"
            why = ", ".join(f"{feature} {value:+.2f}" for feature, value in option.reasons.items())
            yield f"{words}  ({why})" if why else words
    elif line.options:
        yield f"    Its other options: {'; '.join(option.words for option in line.options if not option.chosen)}."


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
    if story.seats[0].rank == 0:
        return f"The game was stopped unfinished after {story.moves:,} moves."
    cause = f" {story.cause}." if story.cause else ""
    return f"{_who_won(story)}.{cause}"


def _who_won(story: Story) -> str:
    manifest = story.manifest
    rivalry = manifest.count(story.players).rivalry
    ranks = [seat.rank for seat in story.seats]
    winners = [seat for seat, rank in enumerate(ranks) if rank == 1]
    if rivalry.for_score:
        return "The game is over"
    if rivalry.cooperative:
        return "The game is won" if winners else "The game is lost"
    who = seats_called(winners).capitalize()
    if winners != rivalry.team_mates(winners[0]):
        return f"{who} share the win"
    words = f"{who} wins" if len(winners) == 1 else f"{who} win as a team"
    scores = [seat.score for seat in story.seats]
    if manifest.scored and manifest.has_tiebreaks and won_on_tiebreak(ranks, scores, manifest.lowest_wins):
        return f"{words} on the tiebreak"
    return words
