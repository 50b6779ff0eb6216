"""What words such as "you", "it" and "they" mean at one place in the rules, and where its instructions go."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from lark import Tree

from simulator.errors import InputError
from simulator.kit import NONE
from simulator.language.limits import MAX_INSTRUCTIONS, MAX_NESTING
from simulator.language.machine.instructions import OPERANDS, Holds, Op
from simulator.language.reading.lines import Sentence
from simulator.language.reading.names import Column, Counter, Tag
from simulator.language.reading.parser import Name
from simulator.language.translation.code import Label, Operand, Register, Routine, Step
from simulator.language.translation.tables import SitePlan, Tables

T = TypeVar("T")
Node = Any  # a tree of the grammar's, or a name
_CARD_RESULTS = (Op.FIRST, Op.POP, Op.END_CARD, Op.ANY_CARD)
_SEAT_RESULTS = (Op.NEXT_SEAT, Op.POP_SEAT, Op.HOLDER)


class TooLargeError(InputError):
    """The program is past a limit, so there is no use in going on."""


class OutOfSightError(InputError):
    """A sentence goes by something that its `viewer` cannot see."""


class Value(NamedTuple):
    """A number or, with a column, one of that column's words."""

    cell: Operand
    column: Column | None = None


@dataclass
class Said:
    """What earlier sentences of this block, and of those around it, have singled out."""

    they: Operand | None = None
    it: Operand | None = None
    its_source: str = ""  # in words, for reading back
    those: Register | None = None
    rest: Register | None = None  # those that a step picked from "those cards" and left
    number: Operand | None = None  # the last that was chosen, given or counted
    given: Operand | None = None  # the last that was chosen or given
    did: Operand | None = None
    by_tag: Mapping[Tag, Operand] = field(default_factory=dict)
    words: Mapping[Column, Operand] = field(default_factory=dict)
    after_chance: bool = False


@dataclass
class Offer:
    """One option, or one family of options, of a choice that is being gathered. The next step that is done takes it up.

    Whatever cannot be done jumps to `fail`. With a `success`, nothing is offered: it only asks whether it could be.
    """

    chooser: Operand | None
    fail: Label
    sites: list[SitePlan]
    success: Label | None = None
    verb: str = ""
    words: str = ""
    within: str = ""  # the words of the option that it is a part of, where they tell it from a like one
    row: int = NONE  # among the options that reports count
    afterwards: list[Callable[[], object]] = field(default_factory=list)
    pile: Any = None  # the `PileRef` that this option is about, where others are about other piles
    amount: int | None = None  # the fixed number that its action is given
    price: Any = None  # that depends on the card which is chosen
    is_open: bool = True
    has_other_steps: bool = False  # without them, an "if" that does not hold leaves nothing to offer

    @property
    def called(self) -> str:
        return f"{self.within}: {self.words}" if self.within else self.words


@dataclass(frozen=True)
class Exits:
    """Where sentences such as "end your turn" lead. A loop of turns lists those who drop out in `drops`."""

    block: Label | None = None
    loop: Label | None = None
    turn: Label | None = None
    round: Label | None = None
    game: Label | None = None
    trial: Label | None = None
    drops: list[Sentence] | None = None


@dataclass(frozen=True)
class Scope:
    tables: Tables
    routine: Routine
    sentence: Sentence | None = None
    you: Operand | None = None
    actor: Operand | None = None  # who does the deed, and owns what is named with no "your" or "their"
    this: Operand | None = None
    target: Operand | None = None
    pile: Any = None  # the `PileRef` that a named action was given
    said: Said = field(default_factory=Said)
    offer: Offer | None = None
    exits: Exits = Exits()
    cancelled: Register | None = None
    copies: Operand | None = None  # in a score, how many copies the first one scores for
    credit: tuple[Operand, int] | None = None  # the seat to which a sum's parts are put down, and their sign
    trying: Mapping[Counter, Register] = field(default_factory=dict)  # values that a choice might give counters
    had: Mapping[int, Register] = field(default_factory=dict)
    within: tuple[tuple[str, Sentence], ...] = ()  # the named things that led here, each with its own line
    snag: int = 2
    is_main: bool = False
    in_turn: bool = False
    is_card_text: bool = False
    is_even: bool = False  # every player comes here alike
    is_printed: bool = False  # modifiers do not count
    viewer: Operand | None = None  # the seat of the list bot that is speaking
    even_if_out: bool = False
    if_able: bool = False  # so it is no snag if this cannot be done
    in_example: bool = False
    in_setup: bool = False
    is_by_another: bool = False  # whether the step is done by someone other than "you"
    one_at_a_time: bool = False  # so that "draw cards" is one

    @classmethod
    def of_new_routine(cls, tables: Tables, **fields: Any) -> "Scope":
        tables.routines.append(Routine())
        return cls(tables, tables.routines[-1], **fields)

    def but(self, **changes: Any) -> "Scope":
        return replace(self, **changes)

    def saying(self, **changes: Any) -> "Scope":
        """With its own pronouns, which those of this scope do not hear of."""
        return replace(self, said=replace(self.said, **changes))

    def leading(self, **changes: Any) -> "Scope":
        return replace(self, exits=replace(self.exits, **changes))

    def as_player(self, seat: Operand) -> "Scope":
        return self.saying(they=seat).but(you=seat, actor=seat, is_by_another=False)

    def inside(self, name: str, line: Sentence) -> "Scope":
        """For the meaning of a named thing."""
        if len(self.within) < MAX_NESTING:
            return replace(self, within=(*self.within, (name, line)))
        names = [each for each, _ in self.within]
        if name not in names:
            raise self.error(f"named things may use each other {MAX_NESTING} deep. Write some of them out.")
        circle = list(self.within[len(names) - names[::-1].index(name) - 1 :])
        start = circle.index(min(circle, key=lambda each: each[0]))
        first, *others = circle[start:] + circle[:start]
        uses = ", which uses ".join(f'"{each}"' for each, _ in (*others, first))
        fix = 'To do something again, put it under "repeat while" or "repeat until".'
        raise first[1].error(f'"{first[0]}" uses {uses}, and nothing may use itself. {fix}')

    @property
    def is_bot(self) -> bool:
        return self.viewer is not None

    @property
    def open_offer(self) -> Offer | None:
        return self.offer if self.offer and self.offer.is_open else None

    # Messages.

    def error(self, *words: str) -> InputError:
        return self.sentence.error(*words) if self.sentence else InputError("".join(words))

    def note(self, words: str) -> None:
        """Say how the sentence was read, where it leaves something unsaid."""
        if self.sentence:
            self.tables.notes.setdefault(self.sentence, {})[words] = None

    def text_of(self, node: Node) -> str:
        if not isinstance(node, Tree):
            return str(node)
        return (
            "" if node.meta.empty or not self.sentence else self.sentence.text[node.meta.start_pos : node.meta.end_pos]
        )

    def need(self, thing: T | None, word: str, fix: str) -> T:
        if thing is None:
            raise self.error(f'"{word}" means nothing here. {fix}')
        return thing

    def need_you(self, word: str = "you") -> Operand:
        return self.need(self.you, word, 'Put this in a turn or under "each player:", or say which player.')

    def need_actor(self, doing: str) -> Operand:
        if self.actor is None:
            raise self.error(f'nobody is acting here, so {doing}. Start with "each player", or put this in a turn.')
        return self.actor

    # Instructions.

    def emit(self, op: Op, *operands: Any, remark: str = "") -> Step:
        self.tables.steps_written += 1
        if self.tables.steps_written > 4 * MAX_INSTRUCTIONS:
            raise TooLargeError(*self.error(TOO_LARGE).details)
        return self.routine.add(Step(op, list(operands), self.sentence, remark))

    def number_register(self, blank: int | None = None) -> Register:
        return self.routine.register(Holds.NUMBER, self.tables.zero if blank is None else blank)

    def card_register(self) -> Register:
        return self.routine.register(Holds.CARD, self.tables.none)

    def set_register(self) -> Register:
        return self.routine.register(Holds.SET, self.tables.none)

    def get(self, op: Op, *operands: Any) -> Register:
        """Emit an instruction, with a new register for its result."""
        if OPERANDS[op][0] == "S":
            result = self.set_register()
        elif op in _CARD_RESULTS:
            result = self.card_register()
        else:
            result = self.number_register(self.tables.none if op in _SEAT_RESULTS else None)
        self.emit(op, result, *operands)
        return result

    def constant(self, value: int) -> int:
        return self.tables.constant(value)

    def value_of(self, operand: Operand) -> int | None:
        """If it is a constant."""
        return self.tables.constants.get(operand) if isinstance(operand, int) else None

    def copy(self, operand: Operand) -> Register:
        if isinstance(operand, Register) and operand.holds == Holds.SET:
            return self.get(Op.UNION, operand, operand)
        result = (
            self.routine.register(operand.holds, operand.blank)
            if isinstance(operand, Register)
            else self.number_register()
        )
        self.emit(Op.COPY, result, operand)
        return result

    def copy_card(self, cell: int) -> Register:
        card = self.card_register()
        self.emit(Op.COPY, card, cell)
        return card

    def kept(self, operand: Operand) -> Operand:
        """A value that later steps will not change, as they might a counter."""
        return operand if isinstance(operand, Register) or self.value_of(operand) is not None else self.copy(operand)

    def jump(self, label: Label) -> None:
        self.emit(Op.JUMP, label)

    def place(self, label: Label) -> None:
        self.routine.place(label)

    def until(self) -> AbstractContextManager[Label]:
        return self.routine.until()

    @contextmanager
    def loop(self) -> Iterator[Label]:
        """The block repeats until it jumps to the label."""
        top = Label()
        self.place(top)
        with self.until() as done:
            yield done
            self.emit(Op.AGAIN, top, self.snag)

    @contextmanager
    def each_card(self, cards: Register) -> Iterator[tuple[Register, Label]]:
        """A loop, with a label for going on to the next card."""
        left = self.copy(cards)
        with self.loop() as done, self.until() as onward:
            yield self.get(Op.POP, left, done), onward

    @contextmanager
    def each_seat(self, seats: Operand, start: Operand | None = None) -> Iterator[tuple[Register, Label]]:
        """In the direction of play, from `start`, or from you, or from seat 1."""
        left = self.copy(seats)
        first = self.kept(next(seat for seat in (start, self.you, self.tables.zero) if seat is not None))
        with self.loop() as done, self.until() as onward:
            yield self.get(Op.POP_SEAT, left, first, done), onward

    def jump_unless_among(self, seat: Operand, seats: Operand, label: Label) -> None:
        self.emit(Op.IF_EQUAL, self.get(Op.BOTH, self.get(Op.SEAT, seat), seats), self.tables.zero, label)


Branch = Callable[[Scope], object]  # writes some steps
TOO_LARGE = (
    f"the rules and cards come to more than {MAX_INSTRUCTIONS:,} instructions. Shorten the actions that many cards use."
)


def name_of(terminal: str, thing: Any) -> Node:
    """A name that a sentence leaves unsaid."""
    name = Name(terminal, str(getattr(thing, "name", thing)))
    name.thing = thing
    return name


def kind_of(node: Node) -> str:
    """A tree's name in the grammar, or a name's terminal."""
    return str(node.data if isinstance(node, Tree) else node.type)


def parts(node: Node, *kinds: str) -> list[Node]:
    return [child for child in node.children if kind_of(child) in kinds]


def part(node: Node, *kinds: str) -> Node:
    return next(iter(parts(node, *kinds)), None)


def contains(node: Node, *kinds: str) -> bool:
    return isinstance(node, Tree) and any(inner.data in kinds for inner in node.iter_subtrees())
