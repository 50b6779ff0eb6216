"""The audit itself: which games are played, and what is concluded from them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from typing import Any

import numpy as np

from analyses.inspect.faults import Check, FaultError, difference, snapshot
from analyses.inspect.inspector import Inspector, imagine_arguments
from analyses.inspect.text_audit import TextAudit
from analyses.service.lineups import Lineup
from analyses.service.scenarios import Scenario
from simulator.compiler.programs import Compiled
from simulator.engine.batches import Batch, GameFailedError
from simulator.engine.ratios import Measure
from simulator.engine.referee import Brief
from simulator.engine.rows import Column
from simulator.execution.progress import Progress
from simulator.kit import Rng, World, raw
from simulator.kit.records import view
from simulator.language.game import TextGame
from simulator.language.translation.flow import ALL_OUT
from simulator.loading.documents import named_documents
from strategies.kinds import in_charge_of
from strategies.listed import LISTED
from strategies.weighted import WEIGHTED

WATCHED_MOVES = 600
WATCHED_TEXT_MOVES = 100  # as the interpreter is slow uncompiled, and the same in every game
WATCHED_GAMES = 60  # at each player count, unless a number of games is asked for
_LAST_LINES = 6
_WRAPS = "Look for a negative index, or a number too large for its field"


class Audit:
    """`scenario` seats random bots. The game's heuristic also plays a little, if it goes by features, to try those."""

    def __init__(self, scenario: Scenario, watch: int | None, compiled: bool, progress: Progress) -> None:
        if isinstance(game := scenario.loaded.game, TextGame):
            scenario = scenario.varied(loaded=replace(scenario.loaded, game=game.for_checking()))
        self._text = TextAudit(scenario) if isinstance(game, TextGame) else None
        self._scenario = scenario
        self._loaded = scenario.loaded
        self._game = scenario.loaded.game
        self._watch = watch
        self._progress = progress
        self._kernel = scenario.loaded.kernel(scenario.strategies) if compiled else None
        self._imagine = Compiled(self._game.imagine) if compiled and not self._text else None
        self._faults: dict[Check, dict[str, Any]] = {}
        self._cards: set[str] = set()
        self._kinds: set[int] = set()
        self._causes: set[int] = set()
        self._stuck = False  # in a loop, which uncompiled play would never leave
        self._games = self._watched = self._completed = self._moves = self._stopped = 0
        lineup = next(iter(scenario.lineups.values()))
        if self._kernel:
            self._kernel.prepare(lineup.input, progress.compiling)
        if self._imagine:
            state = self._game.state()
            self._imagine.prepare(
                imagine_arguments(state, lineup.components.content, 0, Rng(), state), progress.compiling
            )

    def run(self) -> dict[str, Any]:
        reader = self._loaded.reader()
        heuristic = reader.read("heuristic")
        for lineup in self._scenario.lineups.values():
            is_middling = self._scenario.players[0] < lineup.players < self._scenario.players[-1]
            self._audit(self._scenario, lineup, 1, watched=not (self._text and is_middling and not self._watch))
        lists = [bot for bot in map(reader.read, reader.styles() if self._text else ()) if LISTED.of(bot)]
        if lists and self._kernel and not self._faults:  # they may reach lines that random play does not
            listed = self._scenario.varied(seated=lists[: self._scenario.players[0]])
            self._kernel = self._loaded.kernel(lists)
            for lineup in listed.lineups.values():
                self._kernel.prepare(lineup.input, self._progress.compiling)
                self._audit(listed, lineup, 10, watched=False)
        if heuristic.weights and in_charge_of(heuristic) is WEIGHTED and not self._faults:
            thinking = self._scenario.varied(seated=[heuristic])
            for place, lineup in enumerate(thinking.lineups.values()):
                self._audit(thinking, lineup, 10, watched=place == 0)
        examples = self._audit_text(self._text) if self._text else {}
        applying = [check for check in Check if self._text or check not in (Check.SECRETS, Check.EXAMPLES)]
        checks = [{"check": check.name.lower(), "title": check.value} | self._outcome(check) for check in applying]
        built = [lineup.components for lineup in self._scenario.lineups.values()]
        notes = list(dict.fromkeys(remark for components in built for remark in self._loaded.remarks(components)))
        if self._text:
            notes += self._text.notes
        elif self._stopped:
            notes.append(f"{self._stopped:,} games were stopped as unfinished by a cap of the game's own.")
        return {
            "passed": not self._faults,
            "players": list(self._scenario.lineups),
            "seed": self._scenario.seed,
            "games": self._games,
            "watched": self._watched,
            "watched_moves": self._moves,
            "checks": checks,
            "never": None if self._faults else self._never(),
            "notes": notes,
        } | examples

    def _audit_text(self, text: TextAudit) -> dict[str, Any]:
        """Every list bot is loaded too, so that its faults are found."""
        for document in named_documents(self._loaded.source, "strategies").values():
            if document.is_list_bot:
                self._scenario.varied(
                    seated=[self._loaded.reader().read(document.name)], players=self._scenario.players[:1]
                )
        for players in (self._scenario.players[0], *self._scenario.players[1:][-1:]):
            if not self._faults and (found := text.secrets(players)).faults:
                self._lineup = self._scenario.lineups[players]
                self._fault(Check.SECRETS, found.faults[0])
        examples = text.examples()
        if failed := [example for example in examples if example["faults"]]:
            self._fault(Check.EXAMPLES, f"{len(failed)} of {len(examples)} did not")
        return {"examples": examples}

    def _outcome(self, check: Check) -> dict[str, Any]:
        reasons = {
            "it declares none": check == Check.INVARIANTS and not self._game.invariants,
            "there are none": check == Check.EXAMPLES
            and isinstance(self._game, TextGame)
            and not self._game.script.examples,
            "no two games that differed looked alike": check == Check.SECRETS
            and self._text
            and not self._text.compared,
            "nothing was compiled": check == Check.AGREES and not self._kernel,
            "not reached": check != Check.LOADS and not self._completed,
        }
        why = next((reason for reason, applies in reasons.items() if applies), None)
        return self._faults.get(check) or ({"passed": None, "untested": why} if why else {"passed": True})

    def _audit(self, seated: Scenario, lineup: Lineup, share: int, watched: bool = True) -> None:
        """`share` divides the number of games, as bots that think are slower."""
        self._seated = seated
        self._lineup = lineup
        content = snapshot(lineup.input.content)
        brief = view(Brief, lineup.input.brief)
        brief.any_habits = brief.noting = True
        self._build_again(content)
        batch = self._play_compiled(max(self._scenario.games // share, 2), content)
        if not watched or self._stuck:
            return
        moves = self._moves + (WATCHED_TEXT_MOVES if self._text else WATCHED_MOVES) // share
        for number in range(1, math.ceil((self._watch or WATCHED_GAMES) / share) + 1):
            if (inspector := self._watched_game(number)) and batch and number <= batch.games:
                self._compare(inspector, batch)
            self._content_kept(content)
            if inspector and number == share == 1 and not (self._text and self._watched > 1):
                self._play_again(inspector)
            if self._moves >= moves and not self._watch:
                break

    def _fault(self, check: Check, what: str, number: int | None = None, lines: Sequence[str] = ()) -> None:
        """The first fault of each kind is kept."""
        found = {"players": self._lineup.players, "strategy": self._seated.seated[0].name, "game": number}
        self._faults.setdefault(check, {"passed": False, "fault": what, **found, "before": list(lines[-_LAST_LINES:])})

    def _play_again(self, inspector: Inspector) -> None:
        again = self._watched_game(inspector.number, False)
        if again and again.told != inspector.told:
            what = "a second play differs. Keep nothing in globals, and use the kit's chance"
            self._fault(Check.REPEATS, what, inspector.number)

    def _build_again(self, content: np.ndarray) -> None:
        again = self._game.build(self._loaded.design, self._lineup.players).content
        if field := difference(content, raw(again), "content"):
            self._fault(Check.REPEATS, f"build gives another {field} each time. Leave all chance to scenario")

    def _content_kept(self, content: np.ndarray) -> None:
        if field := difference(content, self._lineup.input.content, "content"):
            self._fault(Check.REPEATS, f"a rule changes {field}, so one game affects the next. Copy it into the state")
            self._lineup.input.content[...] = content

    def _play_compiled(self, games: int, content: np.ndarray) -> Batch | None:
        if not self._kernel:
            return None
        given = self._lineup.input
        try:
            batch = self._kernel.play(given, 0, games)
            self._content_kept(content)
            later = self._kernel.play(given, games // 2, games - games // 2)
        except GameFailedError as failure:
            self._content_kept(content)
            if failure.endless:
                self._stuck = True
                self._fault(Check.ENDS, failure.reason, failure.number)
            elif self._watched_game(failure.number) and Check.REPEATS not in self._faults:
                self._fault(Check.AGREES, f"only compiled play fails: {failure.reason}. {_WRAPS}", failure.number)
            return None
        finally:
            self._content_kept(content)
        if (changed := np.flatnonzero((later.rows != batch.rows[:, games // 2 :]).any(axis=0))).size:
            self._fault(Check.REPEATS, "a game depends on those played before it", games // 2 + int(changed[0]) + 1)
        self._note_batch(batch)
        return batch

    def _note_batch(self, batch: Batch) -> None:
        lineup = self._lineup
        rows = batch.rows
        unfinished = rows[Column.SCORES + lineup.players] == 0
        cap = self._loaded.design.rules.max_moves
        if (endless := np.flatnonzero(unfinished & (rows[Column.MOVES] >= cap))).size:
            self._endless(f"{len(endless):,} of {rows.shape[1]:,} games were", int(endless[0]) + 1)
        self._games += batch.games
        self._stopped += int(unfinished.sum()) - len(endless)
        self._causes.update(rows[Column.CAUSE][~unfinished].tolist())
        self._note_world(batch.world)
        if self._text:
            self._text.note_batch(batch, lineup.players, self._seated.seated[0].name)
            if (stopped := np.flatnonzero(unfinished)).size and not endless.size:
                what = f"{len(stopped):,} of {batch.games:,} games were stopped unfinished. A note says where"
                if self._seated.seated[0].name == "random":
                    what += ". If players may pass or draw for ever, only random bots may do so: a run will show"
                self._fault(Check.ENDS, what, int(stopped[0]) + 1)
        seen = batch.ratios[Measure.DEALT]["n"] + batch.ratios[Measure.HELD]["n"]
        self._cards.update(lineup.components.cards[card].name for card in np.flatnonzero(seen).tolist())

    def _endless(self, which: str, number: int, lines: Sequence[str] = ()) -> None:
        cap = self._loaded.design.rules.max_moves
        fix = "Make sure that the game can end" if self._text else "Have to_move give NONE"
        what = f"{which} still going after {cap:,} moves. {fix}, or raise rules.max_moves"
        self._fault(Check.ENDS, what, number, lines)

    def _watched_game(self, number: int, counted: bool = True) -> Inspector | None:
        inspector = Inspector(self._seated, self._lineup.players, number, self._imagine)
        try:
            inspector.inspect(closely=counted)
        except FaultError as fault:
            self._fault(fault.check, str(fault), number, [] if inspector.over else inspector.told)
            return None
        finally:
            if counted:
                self._watched += 1
                self._moves += inspector.moves
        self._completed += 1
        if inspector.result.unfinished and inspector.moves >= self._loaded.design.rules.max_moves:
            self._endless("it was", number)
        elif not inspector.result.unfinished:
            self._causes.add(inspector.result.cause)
        self._note_world(inspector.world)
        return inspector

    def _compare(self, inspector: Inspector, batch: Batch) -> None:
        seats = range(self._lineup.players)
        result = inspector.result
        counters = self._loaded.outline.counters
        plain = {f"seat {seat + 1}'s score": result.scores[seat] for seat in seats}
        plain |= {f"seat {seat + 1}'s rank": result.ranks[seat] for seat in seats}
        plain |= {f"the counter {name}": inspector.world.counters[at] for at, name in enumerate(counters)}
        plain |= {"the number of moves": inspector.moves, "the length": result.length, "the cause": result.cause}
        row = batch.rows[:, inspector.number - 1].tolist()
        compiled = [*row[Column.SCORES :], row[Column.MOVES], row[Column.LENGTH], row[Column.CAUSE]]
        for (name, ours), theirs in zip(plain.items(), compiled, strict=True):
            if ours != theirs and Check.REPEATS not in self._faults:
                self._fault(
                    Check.AGREES, f"{name} is {theirs} compiled and {ours} uncompiled. {_WRAPS}", inspector.number
                )

    def _note_world(self, world: World) -> None:
        if self._text:
            self._text.note_world(world)
        cards = self._lineup.components.cards
        seats = raw(world.seats)[: self._lineup.players]
        picks = raw(world.picks)
        seen = {*np.flatnonzero(raw(world.legal_cards) + picks["offered"] + picks["chosen"]).tolist()}
        seen.update(*(pile["cards"][: pile["size"]].tolist() for pile in (*seats["dealt"], *seats["held"])))
        self._cards.update(card.name for number, card in enumerate(cards) if number in seen)
        self._kinds.update(np.flatnonzero(raw(world.legal_kinds)).tolist())

    def _never(self) -> dict[str, list[str]]:
        """The kinds of action are all the members of the enum that the game's `actions` come from."""
        game = self._game
        lineups = self._scenario.lineups.values()
        enums = dict.fromkeys(type(kind) for kind in (*game.actions, *game.sheds) if isinstance(kind, IntEnum))
        kinds = [kind for enum in enums for kind in enum if kind in range(64) and kind not in self._kinds]
        names = dict.fromkeys(card.name for lineup in lineups for card in lineup.components.cards)
        if self._text:  # a card that nobody holds may still matter, and two of the endings are in any game
            causes = [
                title for cause, title in game.causes.items() if cause not in {0, *self._causes} and title != ALL_OUT
            ]
            return {"cards": self._text.never_moved(), "actions": [], "endings": causes} | self._text.never_ran()
        return {
            "cards": [name for name in names if name not in self._cards],
            "actions": [game.actions.get(kind) or kind.name.lower().replace("_", " ") for kind in kinds],
            "endings": [title for cause, title in game.causes.items() if cause not in self._causes],
        }
