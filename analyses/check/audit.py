"""The audit itself: which games are played, and what is concluded from them."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from analyses.check.faults import Check, FaultError, difference, snapshot
from analyses.check.watching import Watcher, imagine_arguments
from analyses.setups import Setup
from analyses.study import Table
from simulator.compiler import Compiled
from simulator.game import titles
from simulator.kernel import Batch, GameFailedError
from simulator.kit import Rng, World, raw
from simulator.kit.records import view
from simulator.referee import Plan
from simulator.runner import Progress
from simulator.tally import Column, Measure

WATCHED_MOVES, WATCHED_GAMES = 600, 60  # at each player count, unless a number of games is asked for
_LAST_LINES = 6
_WRAPS = "Look for a negative index, or a number too large for its field"


class Audit:
    """`setup` seats random bots. The game's heuristic also plays a little, if it goes by features, to try those."""

    def __init__(self, setup: Setup, watch: int | None, compiled: bool, progress: Progress) -> None:
        self._setup, self._study, self._game, self._watch = setup, setup.study, setup.study.game, watch
        self._kernel = setup.study.kernel(setup.terms.strategies) if compiled else None
        self._imagine = Compiled(self._game.imagine) if compiled else None
        self._faults: dict[Check, dict[str, Any]] = {}
        self._cards: set[str] = set()
        self._kinds: set[int] = set()
        self._causes: set[int] = set()
        self._games = self._watched = self._completed = self._moves = self._stopped = 0
        if self._kernel and self._imagine:
            table, state = next(iter(setup.tables.values())), self._game.state()
            self._kernel.prepare(table.match, progress.compiling)
            self._imagine.prepare(
                imagine_arguments(state, table.components.content, 0, Rng(), state), progress.compiling
            )

    def run(self) -> dict[str, Any]:
        heuristic = self._study.reader().read("heuristic")
        for table in self._setup.tables.values():
            self._audit(table, "random", 1)
        if heuristic.weights and not (heuristic.search or heuristic.script or self._faults):
            for place, table in enumerate(self._setup.varied(seated=[heuristic]).tables.values()):
                self._audit(table, "heuristic", 10, watched=not place)
        checks = [{"check": check.name.lower(), "title": check.value} | self._outcome(check) for check in Check]
        warnings = [warning for table in self._setup.tables.values() for warning in table.components.warnings]
        stopped = f"{self._stopped:,} games were stopped as unfinished by a cap of the game's own."
        return {
            "passed": not self._faults,
            "players": list(self._setup.tables),
            "seed": self._setup.terms.seed,
            "games": self._games,
            "watched": self._watched,
            "watched_moves": self._moves,
            "checks": checks,
            "never": None if self._faults else self._never(),
            "notes": [*dict.fromkeys([*self._study.design.notes, *warnings]), *[stopped] * bool(self._stopped)],
        }

    def _outcome(self, check: Check) -> dict[str, Any]:
        reasons = {
            "it declares none": check == Check.INVARIANTS and not self._game.invariants,
            "nothing was compiled": check == Check.AGREES and not self._kernel,
            "not reached": check != Check.LOADS and not self._completed,
        }
        why = next((reason for reason, applies in reasons.items() if applies), None)
        return self._faults.get(check) or ({"passed": None, "untested": why} if why else {"passed": True})

    def _audit(self, table: Table, strategy: str, share: int, watched: bool = True) -> None:
        """`share` divides the number of games, as bots that think are slower."""
        self._table, self._strategy = table, strategy
        content, plan = snapshot(table.match.content), view(Plan, table.match.plan)
        plan.any_habits = plan.noting = True
        self._build_again(content)
        batch = self._play_compiled(max(self._setup.terms.games // share, 2), content)
        moves, games = self._moves + WATCHED_MOVES // share, -(-(self._watch or WATCHED_GAMES) // share)
        for number in range(1, games * watched + 1):
            if (watcher := self._watched_game(number)) and batch and number <= batch.rows.shape[1]:
                self._compare(watcher, batch)
            self._content_kept(content)
            if watcher and number == share == 1:
                self._play_again(watcher)
            if self._moves >= moves and not self._watch:
                break

    def _fault(self, check: Check, what: str, number: int | None = None, lines: Sequence[str] = ()) -> None:
        """The first fault of each kind is kept."""
        found = {"players": self._table.players, "strategy": self._strategy, "game": number}
        self._faults.setdefault(check, {"passed": False, "fault": what, **found, "before": list(lines[-_LAST_LINES:])})

    def _play_again(self, watcher: Watcher) -> None:
        again = self._watched_game(watcher.number, False)
        if again and again.lines != watcher.lines:
            what = "a second play differs. Keep nothing in globals, and use the kit's chance"
            self._fault(Check.REPEATS, what, watcher.number)

    def _build_again(self, content: np.ndarray) -> None:
        again = self._game.build(self._study.design, self._table.players).content
        if field := difference(content, raw(again), "content"):
            self._fault(Check.REPEATS, f"build gives another {field} each time. Leave all chance to setup")

    def _content_kept(self, content: np.ndarray) -> None:
        if field := difference(content, self._table.match.content, "content"):
            self._fault(Check.REPEATS, f"a rule changes {field}, so one game affects the next. Copy it into the state")
            self._table.match.content[...] = content

    def _play_compiled(self, games: int, content: np.ndarray) -> Batch | None:
        if not self._kernel:
            return None
        match = self._table.match
        try:
            batch = self._kernel.play(match, 0, games)
            self._content_kept(content)
            later = self._kernel.play(match, games // 2, games - games // 2)
        except GameFailedError as failure:
            self._content_kept(content)
            if self._watched_game(failure.number) and Check.REPEATS not in self._faults:
                self._fault(Check.AGREES, f"only compiled play fails: {failure.reason}. {_WRAPS}", failure.number)
            return None
        finally:
            self._content_kept(content)
        if (changed := np.flatnonzero((later.rows != batch.rows[:, games // 2 :]).any(axis=0))).size:
            self._fault(Check.REPEATS, "a game depends on those played before it", games // 2 + int(changed[0]) + 1)
        self._note_batch(batch)
        return batch

    def _note_batch(self, batch: Batch) -> None:
        table, rows = self._table, batch.rows
        unfinished, cap = rows[Column.SCORES + table.players] == 0, self._study.design.rules.max_moves
        if (endless := np.flatnonzero(unfinished & (rows[Column.MOVES] >= cap))).size:
            self._endless(f"{len(endless):,} of {rows.shape[1]:,} games were", int(endless[0]) + 1)
        self._games, self._stopped = self._games + rows.shape[1], self._stopped + int(unfinished.sum()) - len(endless)
        self._causes.update(rows[Column.CAUSE][~unfinished].tolist())
        self._note_world(batch.world)
        seen = batch.ratios[Measure.DEALT]["n"] + batch.ratios[Measure.HELD]["n"]
        self._cards.update(table.components.cards[card].name for card in np.flatnonzero(seen).tolist())

    def _endless(self, which: str, number: int, lines: Sequence[str] = ()) -> None:
        cap = self._study.design.rules.max_moves
        what = f"{which} still going after {cap:,} moves. Have to_move give NONE, or raise rules.max_moves"
        self._fault(Check.ENDS, what, number, lines)

    def _watched_game(self, number: int, counted: bool = True) -> Watcher | None:
        watcher = Watcher(self._study, self._table, number, self._imagine)
        try:
            watcher.play(inspecting=counted)
        except FaultError as fault:
            self._fault(fault.check, str(fault), number, [] if watcher.over else watcher.lines)
            return None
        finally:
            self._watched, self._moves = self._watched + counted, self._moves + watcher.moves * counted
        self._completed += 1
        if watcher.result.unfinished and watcher.moves >= self._study.design.rules.max_moves:
            self._endless("it was", number)
        elif not watcher.result.unfinished:
            self._causes.add(watcher.result.cause)
        self._note_world(watcher.world)
        return watcher

    def _compare(self, watcher: Watcher, batch: Batch) -> None:
        seats, result, counters = range(self._table.players), watcher.result, titles(self._game.counters)
        plain = {f"seat {seat + 1}'s score": result.scores[seat] for seat in seats}
        plain |= {f"seat {seat + 1}'s rank": result.ranks[seat] for seat in seats}
        plain |= {f"the counter {name}": watcher.world.counters[at] for at, name in enumerate(counters)}
        plain |= {"the number of moves": watcher.moves, "the length": result.length, "the cause": result.cause}
        row = batch.rows[:, watcher.number - 1].tolist()
        compiled = [*row[Column.SCORES :], row[Column.MOVES], row[Column.LENGTH], row[Column.CAUSE]]
        for (name, ours), theirs in zip(plain.items(), compiled, strict=True):
            if ours != theirs and Check.REPEATS not in self._faults:
                self._fault(
                    Check.AGREES, f"{name} is {theirs} compiled and {ours} uncompiled. {_WRAPS}", watcher.number
                )

    def _note_world(self, world: World) -> None:
        cards, seats = self._table.components.cards, raw(world.seats)[: self._table.players]
        picks = raw(world.picks)
        seen = {*np.flatnonzero(raw(world.legal_cards) + picks["offered"] + picks["chosen"]).tolist()}
        seen.update(*(pile["cards"][: pile["size"]].tolist() for pile in (*seats["dealt"], *seats["held"])))
        self._cards.update(card.name for number, card in enumerate(cards) if number in seen)
        self._kinds.update(np.flatnonzero(raw(world.legal_kinds)).tolist())

    def _never(self) -> dict[str, list[str]]:
        """The kinds of action are all the members of the enum that the game's `actions` come from."""
        game, tables = self._game, self._setup.tables.values()
        enums = dict.fromkeys(type(kind) for kind in (*game.actions, *game.sheds) if isinstance(kind, IntEnum))
        kinds = [kind for enum in enums for kind in enum if kind in range(64) and kind not in self._kinds]
        names = dict.fromkeys(card.name for table in tables for card in table.components.cards)
        return {
            "cards": [name for name in names if name not in self._cards],
            "actions": [game.actions.get(kind) or kind.name.lower().replace("_", " ") for kind in kinds],
            "endings": [title for cause, title in game.causes.items() if cause not in self._causes],
        }
