"""A replay as an HTML page, with the board drawn beside what has just happened."""

from pathlib import Path
from typing import Any

from analyses.replay import Story
from reports.board import BoardPicture
from reports.html import fill
from reports.story import move_lines, opening, result_lines
from simulator.run_folder import REPLAYS, RunFolder, write_whole


def write_story(story: Story, folder: RunFolder) -> Path:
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
    path = folder.path / REPLAYS / f"{story.players}-players-game-{story.number}.html"
    write_whole(path, page.encode())
    return path
