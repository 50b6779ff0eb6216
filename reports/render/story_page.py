"""A replay as an HTML page, with the board drawn beside what has just happened."""

from pathlib import Path
from typing import Any

from analyses.inspect.replay import Story
from reports.render.board import BoardPicture
from reports.render.html import fill
from reports.render.story import move_lines, opening, result_lines
from simulator.storage.format_1 import REPLAYS
from simulator.storage.outputs import Outputs


def write_story(story: Story, folder: Path) -> Path:
    moments: list[dict[str, Any]] = [{"lines": [], "pieces": None}]
    for line in story.lines:
        if line.pieces is None:
            text = line.text if line.heading else "\n".join(text[2:] for text in move_lines(line))
            moments[-1]["lines"].append((line.heading, text))
        elif story.board:
            moments[-1]["pieces"] = line.pieces
            moments.append({"lines": [], "pieces": None})
    page = fill(
        "replay.html",
        opening=opening(story),
        moments=[moment for moment in moments if moment["lines"] or moment["pieces"]],
        board=story.board and BoardPicture(story.board),
        result="\n".join(line[2:] for line in result_lines(story)),
    )
    name = f"{REPLAYS}/{story.players}-players-game-{story.number}.html"
    Outputs(folder).write({name: page.encode()})
    return folder / name
