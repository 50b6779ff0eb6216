"""Playing one stored game again, uncompiled, and writing down what happens."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from analyses.study import Study, Table
from simulator.board import Board, Piece
from simulator.code import locate
from simulator.errors import InputError, RunError
from simulator.kernel import GameFailedError
from simulator.kit import Action, Moves, Result, Rng, World, happens, raw
from simulator.kit.events import SHOW_BOARD, listener
from simulator.kit.records import view
from simulator.manifest import Manifest, PlayerCount
from simulator.referee import Plan, make_play
from simulator.run_folder import RunFolder, read_part
from strategies.bots import reasons
from strategies.weighing import make_choose


@dataclass(frozen=True)
class Option:
    """A legal move, and what each feature added to its weight."""

    words: str
    chosen: bool
    reasons: dict[str, float]

    @property
    def weight(self) -> float:
        return sum(self.reasons.values())


@dataclass(frozen=True)
class Line:
    """A heading, something that happened, or a move. A move has `options` if they were asked for.

    A line with `pieces` has no text, and is where to draw the board.
    """

    text: str
    heading: bool = False
    options: list[Option] = field(default_factory=list)
    at_random: bool = False
    pieces: Sequence[Piece] | None = None


@dataclass(frozen=True)
class Finish:
    seat: int
    strategy: str
    score: int
    rank: int  # 0 in an unfinished game
    items: list[tuple[str, int]]


@dataclass(frozen=True)
class Story:
    manifest: Manifest
    players: int
    number: int
    lines: list[Line]
    seats: list[Finish]
    moves: int
    cause: str
    board: Board | None


def player_count(manifest: Manifest, players: int | None) -> PlayerCount:
    """The run's entry for a player count; its largest if none is named."""
    for count in reversed(manifest.counts):
        if players in (None, count.players):
            return count
    stored = ", ".join(str(count.players) for count in manifest.counts)
    raise InputError(f"--players {players}: this run has no such games. Choose from: {stored}.")


def replay(folder: RunFolder, number: int, players: int | None, explain: bool) -> Story:
    count = player_count(folder.manifest, players)
    if not 1 <= number <= folder.manifest.games:
        raise InputError(f"--game {number}: this run's games are numbered 1 to {folder.manifest.games:,}.")
    narrator = _Narrator(folder.manifest, count, explain)
    try:
        story = narrator.tell(number)
    except Exception as error:
        raise RunError(f"Game {number} failed {_where(error, folder.manifest)}") from error
    _check_against_stored(folder, story)
    return story


def explain_failure(folder: RunFolder, failure: GameFailedError) -> str:
    """Compiled code has no line numbers, so play the game that failed again without it."""
    start = f"Game {failure.number} at {failure.players} players failed"
    try:
        _Narrator(folder.manifest, player_count(folder.manifest, failure.players), False).tell(failure.number)
    except Exception as error:
        return f"{start} {_where(error, folder.manifest)}"
    return f"{start}: {failure.reason}."


def _where(error: Exception, manifest: Manifest) -> str:
    place = locate(error, Path(manifest.source.folder)) or f"the rules of {manifest.source.title}"
    return f"in {place}: {type(error).__name__}: {error}."


class _Narrator:
    def __init__(self, manifest: Manifest, count: PlayerCount, explain: bool) -> None:
        self.manifest, self.explain, self.study = manifest, explain, Study.of(manifest.source)
        self.table: Table = self.study.table(
            count.players, manifest.strategies, count.lineup, manifest.seed, manifest.fixed_seats
        )
        self.names = [*(card.name for card in self.table.components.cards), *self.table.components.terms]
        self.choose = make_choose(self.study.features)
        self.state = self.study.game.state()
        self.lines: list[Line] = []

    def tell(self, number: int) -> Story:
        game, table = self.study.game, self.table
        plan, state, result = view(Plan, table.match.plan), self.state, Result()
        seated = table.match.seatings[(number - 1) % len(table.match.seatings)].tolist()
        deal, leg, play = (number - 1) // plan.games_per_deal, (number - 1) % plan.legs, make_play(game, self._choose)
        token = listener.set(self._hear)
        try:
            moves = play(state, table.components.content, World(), plan, deal, leg, table.bots, seated, Moves(), result)
        finally:
            listener.reset(token)
        seats = [
            Finish(
                seat + 1,
                self.manifest.strategies[strategy].name,
                result.scores[seat],
                result.ranks[seat],
                game.itemise(state, table.components, seat),
            )
            for seat, strategy in enumerate(seated)
        ]
        cause = game.causes.get(result.cause, "")
        return Story(self.manifest, table.players, number, self.lines, seats, moves, cause, table.components.board)

    def _hear(self, text: str, seat: int, card: int, number: int) -> None:
        if text == SHOW_BOARD:
            self.lines.append(Line("", pieces=self.study.game.pieces(self.state, self.table.components)))
            return
        words = text.removeprefix("# ").format(
            seat=f"Seat {seat + 1}", card=self.names[card] if self.names else "", number=number
        )
        self.lines.append(Line(words, heading=text.startswith("# ")))

    def _words(self, action: Action) -> str:
        return self.study.game.describe(action, self.names)

    def _choose(
        self, table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int, rng: Rng
    ) -> int:
        slipped = happens(view(Rng, raw(rng).copy()), bots.strategies[bot].mistakes) and moves.size > 1
        choice = self.choose(table, mine, content, seat, moves, bots, bot, rng)
        line = Line(f"Seat {seat + 1} {self._words(moves.actions[choice])}.")
        if self.explain and moves.size > 1:
            weighed = reasons(self.study.features, bots, bot, table, mine, content, seat, moves)
            options = [Option(self._words(moves.actions[at]), at == choice, why) for at, why in enumerate(weighed)]
            line = replace(line, options=sorted(options, key=lambda option: -option.weight), at_random=slipped)
        self.lines.append(line)
        return choice


def _check_against_stored(folder: RunFolder, story: Story) -> None:
    """Never tell a different game from the one that was played."""
    earlier = [file for file in folder.parts("games", story.players) if int(file.stem) <= story.number]
    rows = read_part(earlier[-1]).filter(game=story.number).to_dicts() if earlier else []
    told = {"moves": story.moves}
    for seat in story.seats:
        told |= {f"score_{seat.seat}": seat.score, f"rank_{seat.seat}": seat.rank}
    if rows and any(rows[0][column] != value for column, value in told.items()):
        raise RunError(
            f"Game {story.number} no longer ends as it did in this run, so the rules' or the bots' code has changed "
            f"since (the run used Evenhand {story.manifest.versions['evenhand']}). Run the games again to replay them."
        )
