"""A replay as a page: a move at a time with the whole position in view, and then as one story."""

from collections.abc import Iterator

from analyses.inspect.replay import Story
from reports.blocks import Block, BoardLegend, Group, Heading, Page, Paragraph, Position, Preformatted
from reports.replay_steps import line_block, stepper
from reports.replay_text import opening, result_lines


def replay_page(story: Story) -> Page:
    title, *about = opening(story)
    head: list[Block] = [Heading(title, level=1), *(Paragraph(line, "quiet") for line in about)]
    if story.board:
        head.append(BoardLegend(story.board))
    body = [*_moments(story), Heading("Result", level=2), Preformatted("\n".join(result_lines(story)))]
    if story.moments:
        body = [stepper(story), Heading("The whole game", level=2), *body]
    return Page(title, head, body, story.board)


def _moments(story: Story) -> Iterator[Block]:
    """Each ends where the rules show the board."""
    told: list[Block] = []
    for line in story.lines:
        if line.pieces is None:
            told.append(line_block(line))
        elif story.board and (told or line.pieces):
            yield Group([Group([Group(told, "stack"), Position(story.board, line.pieces)])], "moment")
            told = []
    if told:
        yield Group(told, "moment")
