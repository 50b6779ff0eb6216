"""All that a program needs besides its instructions. Each thing is made when a sentence first asks for it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simulator.errors import Problems
from simulator.kit import NONE
from simulator.kit.events import MAX_BREAKDOWN_ROWS, MAX_SEATS, MAX_SNAGS
from simulator.language.limits import MAX_NUMBER
from simulator.language.machine import records
from simulator.language.machine.instructions import Lasts
from simulator.language.reading.deck import WORD_FACES
from simulator.language.reading.lines import Sentence, shortened
from simulator.language.reading.names import Column, Counter, Facing, Holds, Pile, Setting, Tag, Whose
from simulator.language.reading.script import Script
from simulator.language.reading.words import spelling_of
from simulator.language.translation.code import Label, Routine

MAX_REPEATS = Setting("max repeats", [1_000], [], "A loop that repeats this often stops the game as unfinished")
LEAVING_PLAY = ("go_out", "finish", "game_is_lost")
STOPS_THERE = "stops there"
STOP = "stop"  # the verb of declining
PICKED = "picked"  # the mark on a die that is about to be rolled
TIMES_LEFT = "times left"  # the cell that shows a learned bot how far "up to 2 times" has got
_MOST_NAMED_SNAGS = MAX_SNAGS - 32  # the rest are shared among all later lines
_MOST_CAUSES = 100
_LARGEST_MARK = 30_000

Start = int | Setting | Callable[[int], int]  # what a cell holds at first; a function is given the number of players


@dataclass
class CellPlan:
    start: Start = 0
    counter: Counter | None = None
    seat: int = NONE  # whose it is
    is_scratch: bool = False  # nobody sees it, and it is not kept over a decision
    lasts: Lasts = Lasts.GAME
    is_fixed: bool = False  # no instruction writes to it


@dataclass
class MarkPlan:
    name: str
    least: int = -_LARGEST_MARK
    most: int = _LARGEST_MARK
    is_flag: bool = False
    is_told: bool = True  # in a replay
    lasts: Lasts = Lasts.GAME
    wilds: int = 0
    first_guise: int = 0
    guises: int = 0


@dataclass
class PilePlan:
    pile: Pile
    first: int
    is_ordered: bool
    like: Pile | None = None  # for cards in passing, the pile that they left


@dataclass
class SitePlan:
    """`words` follow "Seat 1", and may use {card}, {seat}, {number} and {second}, or {word} for one of `column`'s.

    A learned bot knows the choice by them, so a reader may be `shown` others.
    """

    verb: str
    words: str
    sentence: Sentence | None
    column: Column | None = None
    gains: bool = False  # whether the card goes to whoever chooses it, from a pile that is not theirs
    has_cards: bool = False
    has_sources: bool = False  # whether its cards may lie in different piles
    has_amount: bool = False  # whether it is an action that is given a fixed number
    is_by_chance: bool = False
    is_a_formality: bool = False  # only a tie between cards leaves a choice
    is_plain: bool = False  # it has just the one option
    resume: Label = field(default_factory=Label)
    shown: str = ""  # in place of `words`
    destination: str = ""  # the name of the pile that its card goes to
    pile: int = NONE  # one of the table's that its option is about, which a learned bot is shown with it
    option: str = ""  # the words of the rules' own option that it belongs to, if it does
    row: int = NONE  # among the options that reports count
    appraisals: Sequence[str] = ()  # the names of the figures that are worked out for each option


class Tables:
    def __init__(self, script: Script, problems: Problems, tracing: bool) -> None:
        self.script = script
        self.problems = problems
        self.tracing = tracing  # whether each sentence says that it ran
        self.nodes: dict[str, list[Any]] = {}  # of every sentence, by their names in the grammar
        for node in script.trees():
            self.nodes.setdefault(str(node.data), []).append(node)
        self.routines: list[Routine] = []
        self.steps_written = 0
        self.cells = [CellPlan(is_scratch=cell < records.TRYING) for cell in range(records.FIRST_FREE_CELL)]
        self.cells[records.ACTIVE].start = NONE
        self.cells[records.DIRECTION].start = 1
        self.marks: list[MarkPlan] = []
        self.piles: dict[Hashable, PilePlan] = {}
        self.piles_used = 0
        self.fixed_sets: list[frozenset[int]] = [frozenset()]
        self.entries: list[int | Label] = []
        self.sites: list[SitePlan] = []
        self.verbs = [STOP]
        self.snags = ["a choice had more than 1,024 options", "there were too many cards to count or to meld"]
        self.snags.append("the rules did too much between two decisions, and the game was stopped")
        self.causes = ["Play reached its end"]
        self.point_lines = ["Other"]
        self.questions: list[tuple[Sentence | None, Sequence[SitePlan]]] = []  # what asks each, and its sites
        self.options: list[str] = []  # of the rules' "choose one" and "or", in words
        self.score_counters: dict[Counter, int] = {}  # those that the score is made from, each with its sign
        self.gained: set[Counter] = set()  # those that a sentence can add to
        self.appraisals: Sequence[str] = ()  # the names of the figures that are worked out for each position
        self.credits_cards = False
        self.hauls: set[int] = (
            set()
        )  # by identity, the sentences that give a player face-up cards with no choice of them
        self.has_positions = False  # whether any sentence asks for a card's position
        self.sides: Column | None = None
        self.notes: dict[Sentence, dict[str, None]] = {}
        self.traced: dict[Sentence, int] = {}
        self.named_in_rules: set[Column] = set()
        self.named_tags: set[Tag] = set()
        self._made: dict[Hashable, Any] = {}
        self.constants: dict[int, int] = {}  # by their cells
        self.zero, self.one, self.none = self.constant(0), self.constant(1), self.constant(NONE)
        self.players = self._fixed_cell("players", lambda players: players)
        self.everybody = self._fixed_cell("everybody", lambda players: (1 << players) - 1)
        self.first_player = self.cell("first player")
        self._add_declared()

    def _add_declared(self) -> None:
        if any(kind.faces for kind in self.script.deck.kinds):
            self.mark("face", MarkPlan("face", -WORD_FACES, 2 * WORD_FACES, is_told=False))
        for pile in (self.script.box, *self.script.declared.piles):
            self.pile(pile)
        for pile in self.script.declared.piles:
            if pile.refill and pile.refill_keeps_top:
                self.pile(pile.refill).is_ordered = True
        for counter in self.script.declared.counters:
            self.counter(counter)

    def once(self, key: Hashable, make: Callable[[], Any]) -> Any:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]

    def uses(self, *names: str) -> bool:
        """Whether any sentence has a part that the grammar calls so."""
        return any(name in self.nodes for name in names)

    @property
    def seats(self) -> int:
        return self.script.declared.players[-1]

    # Cells and marks.

    def _add_cells(self, key: Hashable, plans: Sequence[CellPlan]) -> int:
        def add() -> int:
            self.cells += plans
            return len(self.cells) - len(plans)

        return int(self.once(("cell", key), add))

    def cell(self, key: Hashable, start: Start = 0, lasts: Lasts = Lasts.GAME) -> int:
        return self._add_cells(key, [CellPlan(start, lasts=lasts)])

    def _fixed_cell(self, key: Hashable, start: Start) -> int:
        return self._add_cells(key, [CellPlan(start, is_fixed=True)])

    def existing_cell(self, key: Hashable) -> int | None:
        return self._made.get(("cell", key))

    def seat_cells(self, key: Hashable, lasts: Lasts = Lasts.GAME, is_scratch: bool = False) -> int:
        return self._add_cells(key, [CellPlan(lasts=lasts, is_scratch=is_scratch) for _ in range(self.seats)])

    def constant(self, value: int) -> int:
        cell = self._fixed_cell(("constant", value), value)
        self.constants[cell] = value
        return cell

    def setting(self, setting: Setting) -> int:
        return self._fixed_cell(setting, setting)

    def teams(self, players: int) -> list[int]:
        """Each seat's. Team-mates sit as far apart as they can."""
        declared = self.script.declared
        count = 1 if declared.cooperative else players // (declared.team_size or 1)
        return [seat % count for seat in range(players)]

    def team_cells(self) -> int:
        """For each seat, the seats of its team."""

        def team_of(seat: int) -> Callable[[int], int]:
            def seats(players: int) -> int:
                teams = self.teams(players)
                return sum(1 << other for other in range(players) if seat < players and teams[other] == teams[seat])

            return seats

        return self._add_cells("teams", [CellPlan(team_of(seat)) for seat in range(MAX_SEATS)])

    def counter(self, counter: Counter) -> int:
        """Its first cell or, if each card has it, its mark."""
        if counter.whose is Whose.CARD:
            least, most = limits_of(counter, _LARGEST_MARK)
            return self.mark(counter, MarkPlan(counter.name, least, most, counter.is_flag))
        start = NONE if counter.holds_player else counter.start
        seats = range(self.seats) if counter.whose is Whose.PLAYER else [NONE]
        return self._add_cells(counter, [CellPlan(start, counter, seat) for seat in seats])

    def mark(self, key: Hashable, plan: MarkPlan) -> int:
        def add() -> int:
            self.marks.append(plan)
            return len(self.marks) - 1

        return int(self.once(("mark", key), add))

    def guise(self, column: Column | None) -> int | None:
        """The mark that says what a wild of this column stands for, if it ever stands for anything."""
        if column is None or column.wild is None or not self.uses("best") or len(column.tags) < 2:
            return None
        first = self.words(column)
        wilds = self.word(column.wild)
        return self.mark(
            column, MarkPlan(column.name, is_told=False, wilds=wilds, first_guise=first, guises=len(column.tags) - 1)
        )

    # Piles.

    def pile(self, pile: Pile, in_passing: bool = False) -> PilePlan:
        """Cards that change places wait in a pile like their own, which nobody sees unless all do."""
        if (pile, in_passing) not in self.piles:
            plan = PilePlan(pile, self.piles_used, pile.facing is Facing.DOWN)
            if in_passing:
                plan.pile = Pile(pile.name, pile.whose, Facing.UP if pile.facing is Facing.UP else Facing.DOWN)
                plan.like = pile
            self.piles[pile, in_passing] = plan
            self.piles_used += self.seats if pile.whose is Whose.PLAYER else 1
        return self.piles[pile, in_passing]

    def out_of_game(self) -> Pile:
        pile: Pile = self.once("out of the game", lambda: Pile("out of the game", Whose.TABLE, Facing.DOWN))
        self.pile(pile).is_ordered = False
        return pile

    # Sets of kinds, words and tables.

    def fixed_set(self, kinds: frozenset[int]) -> int:
        """The cell that holds its number."""

        def add() -> int:
            self.fixed_sets.append(kinds)
            return len(self.fixed_sets) - 1

        return self.constant(self.once(kinds, add) if kinds else 0)

    def tags(self, column: Column) -> list[Tag]:
        """In the order of their numbers as words, with any wild last."""
        return sorted(column.tags.values(), key=lambda tag: tag is column.wild)

    def words(self, column: Column) -> int:
        """The number of a column's first word."""

        def add() -> int:
            self.fixed_sets += [frozenset(tag.kinds) for tag in self.tags(column)]
            return len(self.fixed_sets) - len(column.tags)

        return int(self.once(("words", column), add))

    def word(self, tag: Tag) -> int:
        assert tag.column
        if tag.column.holds is Holds.NAMES:
            return min(tag.kinds) + 1
        if tag.column.holds is Holds.FACES:
            return WORD_FACES + list(tag.column.tags).index(spelling_of(tag.name))
        return self.words(tag.column) + self.tags(tag.column).index(tag)

    def word_text(self, column: Column, word: int) -> str:
        if column.holds is Holds.NAMES:
            return self.script.deck.kinds[word - 1].name if word > 0 else "nothing"
        if column.holds is Holds.FACES:
            return list(column.tags.values())[word - WORD_FACES].name if word >= WORD_FACES else str(word)
        place = word - self.words(column)
        return self.tags(column)[place].name if 0 <= place < len(column.tags) else "nothing"

    def table(self, key: Hashable, make: Callable[[], Mapping[int, int | Label]]) -> int:
        """A table with an entry for each kind."""

        def add() -> int:
            values = make()
            self.entries += [values.get(kind, 0) for kind in range(len(self.script.deck.kinds))]
            return len(self.entries) - len(self.script.deck.kinds)

        return int(self.once(("table", key), add))

    # What reports and replays name.

    def site(self, plan: SitePlan) -> int:
        if plan.verb not in self.verbs:
            self.verbs.append(plan.verb)
        self.sites.append(plan)
        return len(self.sites) - 1

    def snag(self, sentence: Sentence | None, words: str) -> int:
        if sentence is None:
            return 2
        named = f'{sentence.place}, "{shortened(sentence.text)}": {words}'
        if named in self.snags or len(self.snags) < _MOST_NAMED_SNAGS:
            return _numbered(self.snags, named, MAX_SNAGS, 2)
        return _numbered(self.snags, f"in a rule or a card that the replay shows, {words}", MAX_SNAGS, 2)

    def cause(self, words: str) -> int:
        return _numbered(self.causes, words[:1].upper() + words[1:], _MOST_CAUSES, 0)

    def option(self, words: str) -> int | None:
        number = _numbered(self.options, shortened(words[:1].upper() + words[1:]), MAX_BREAKDOWN_ROWS, NONE)
        return None if number == NONE else number

    def point_line(self, words: str) -> int:
        return _numbered(self.point_lines, shortened(words[:1].upper() + words[1:]), MAX_BREAKDOWN_ROWS, 0)


def limits_of(counter: Counter, widest: int = MAX_NUMBER) -> tuple[int, int]:
    return -widest if counter.least is None else counter.least, widest if counter.most is None else counter.most


def _numbered(known: list[str], text: str, most: int, otherwise: int) -> int:
    if text not in known:
        if len(known) >= most:
            return otherwise
        known.append(text)
    return known.index(text)
