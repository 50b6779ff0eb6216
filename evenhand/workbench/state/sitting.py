"""A game at the table: a replay that is stepped through, or one in which the designer has a seat."""

from analyses.inspect.replay import scenario_to_replay
from analyses.inspect.stepping import SteppedGame
from analyses.service.limits import MAX_GAMES, MAX_SEED, check_range
from analyses.service.scenarios import Scenario
from evenhand.workbench.state.desk import Desk
from evenhand.workbench.state.live import scenario_of
from simulator.errors import InputError
from simulator.execution.progress import Progress
from simulator.interface.board import Board, Piece
from simulator.storage.run_folder import RunFolder

_UNLEARNED = (
    "These bots have yet to learn this version of the game, so they play an earlier one's way, or at random. "
    "They learn it while Answers is open."
)


class Sitting(SteppedGame):
    """`caution` is anything that its player should know about its bots."""

    def __init__(self, scenario: Scenario, number: int, seat: int | None, caution: str = "") -> None:
        check_range("number", number, 1, MAX_GAMES)
        super().__init__(scenario, scenario.players[0], number, seat)
        self.number = number
        self.caution = caution

    @property
    def board(self) -> Board | None:
        return self._game.lineup.components.board

    @property
    def can_go_back(self) -> bool:
        return any(self._waits(stop.to_move, stop.moves) for stop in self._stops)

    def pieces(self) -> list[Piece]:
        """As `view` has them."""
        shown = self._onlookers.shown(self._onlooker(None, everything=False))
        return [item for item in shown if isinstance(item, Piece)]

    def step(self, by: int) -> None:
        """So many moves on, or back, as far as the game goes."""
        for _ in range(abs(by)):
            if by > 0 and not self.over:
                self.play()
            elif by > 0 or not self.undo():
                return


def stored_game(desk: Desk, run: str, players: int | None, number: int) -> Sitting:
    """`run` is a run folder, from the desk's own."""
    folder = (desk.home / run).resolve()
    if not folder.is_relative_to((desk.home / "runs").resolve()):
        raise InputError("That is not one of this game's runs.")
    return Sitting(scenario_to_replay(RunFolder.open(folder), number, players, Progress()), number, None)


def live_game(desk: Desk, number: int, has_random_pick: bool) -> Sitting:
    """One of those behind the figures that were last shown."""
    look = desk.live.last_look
    if look is None:
        raise InputError("Those figures are gone. Go back to Answers, and choose a game again.")
    return Sitting(look.scenarios[-1 if has_random_pick else 0], number, None)


def fresh_game(desk: Desk, players: int, bot: str, seed: int, seat: int | None) -> Sitting:
    """Of the draft. Nobody is kept waiting for bots to learn it."""
    check_range("seed", seed, 0, MAX_SEED)
    scenario = scenario_of(desk.reading.whole(), players, bot).varied(seed=seed, fixed_seats=True)
    scenario, is_ready = desk.live.untrained(scenario)
    caution = "" if is_ready else _UNLEARNED
    return Sitting(scenario, 1, seat, caution)
