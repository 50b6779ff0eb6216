"""Where everything goes in a picture of a board. `templates/board.html` draws it as SVG.

Matplotlib is not used here, as a replay draws the same board dozens of times and must stay small and quick.
"""

import math
import textwrap
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from simulator.interface.board import Board, Piece

_SCALE = 100  # picture units between neighbours
_ROOM = (64, 40)
_HEX_RADIUS = _SCALE / math.sqrt(3)
_SEAT_COLOURS = ("#1d5fb0", "#c0321b", "#237a3b", "#7a3fa8", "#a85f00", "#0b7285", "#b0276c", "#5c4a36")
_NOBODY_COLOUR = "#4a505a"
_PLAIN_COLOUR = "#f6f5f1"


class BoardLayout:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.hexes = board.shape == "hex"
        self.centres = [(space.x * _SCALE, space.y * _SCALE) for space in board.spaces]

    @property
    def view_box(self) -> str:
        xs, ys = zip(*self.centres, strict=True)
        margin = 62 if self.hexes else 42
        box = (min(xs) - margin, min(ys) - margin, max(xs) - min(xs) + 2 * margin, max(ys) - min(ys) + 2 * margin)
        return " ".join(f"{number:.0f}" for number in box)

    @property
    def has_levels(self) -> bool:
        return any(space.level for space in self.board.spaces)

    @property
    def legend(self) -> dict[str, str]:
        """The colour of each kind of space that the board has."""
        kinds = {space.kind for space in self.board.spaces}
        return {kind: colour for kind, colour in self.board.legend.items() if kind in kinds}

    @property
    def spaces(self) -> list[dict[str, Any]]:
        return [self._space(at) for at in range(len(self.board.spaces))]

    def _space(self, at: int) -> dict[str, Any]:
        space = self.board.spaces[at]
        x, y = self.centres[at]
        if self.hexes:
            corners = [
                (x + _HEX_RADIUS * math.cos(n * math.pi / 3), y + _HEX_RADIUS * math.sin(n * math.pi / 3))
                for n in range(6)
            ]
        else:
            corners = [(x + a * _ROOM[0] / 2, y + b * _ROOM[1] / 2) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        return {
            "space": space,
            "x": round(x),
            "y": round(y),
            "points": " ".join(f"{a:.0f},{b:.0f}" for a, b in corners),
            "colour": self.board.legend.get(space.kind, _PLAIN_COLOUR),
            "name": [] if self.hexes else textwrap.wrap(space.name, 13, max_lines=2, placeholder="…"),
        }

    @cached_property
    def links(self) -> list[dict[str, Any]]:
        """Arrows bow to one side, so that the two directions between a pair of rooms stay apart."""
        labels = defaultdict(list)
        for link in self.board.links:
            if math.dist(self.centres[link.start], self.centres[link.end]):
                labels[link.start, link.end, link.dashed].append(link.label)
        drawn = []
        for (start, end, dashed), words in labels.items():
            a, b = complex(*self.centres[start]), complex(*self.centres[end])
            bow = (22 if dashed else 11) + 0.3 * max(abs(b - a) - 1.5 * _SCALE, 0)
            bend = (a + b) / 2 + (b - a) / abs(b - a) * 1j * bow
            a, b = _wall(a, bend), _wall(b, bend)
            near_start = 0.49 * a + 0.42 * bend + 0.09 * b
            path = f"M{a.real:.0f},{a.imag:.0f} Q{bend.real:.0f},{bend.imag:.0f} {b.real:.0f},{b.imag:.0f}"
            label = " ".join(words).strip()
            drawn.append(
                {
                    "path": path,
                    "dashed": dashed,
                    "label": label,
                    "x": round(near_start.real),
                    "y": round(near_start.imag),
                }
            )
        return drawn

    def place(self, pieces: Sequence[Piece]) -> list[dict[str, Any]]:
        """Pieces that share a space stand side by side."""
        placed = []
        for space in dict.fromkeys(piece.space for piece in pieces if 0 <= piece.space < len(self.centres)):
            here = [piece for piece in pieces if piece.space == space]
            x, y = self.centres[space]
            radius = min(40, 52 / len(here)) if self.hexes else min(8, 34 / len(here))
            for at, piece in enumerate(here):
                centre = {
                    "x": round(x + (2 * at + 1 - len(here)) * radius),
                    "y": round(y if self.hexes else y + _ROOM[1] / 2),
                }
                placed.append(centre | {"radius": round(radius, 1), "colour": self.colour(piece), "piece": piece})
        return placed

    @staticmethod
    def colour(piece: Piece) -> str:
        return _SEAT_COLOURS[piece.seat] if piece.seat >= 0 else _NOBODY_COLOUR


def _wall(centre: complex, toward: complex) -> complex:
    """Where a line from a room's centre leaves the room."""
    step = toward - centre
    return centre + step / max(abs(step.real) / (_ROOM[0] / 2 + 1), abs(step.imag) / (_ROOM[1] / 2 + 1))
