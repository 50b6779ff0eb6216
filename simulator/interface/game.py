"""The game interface: what a game's module supplies as `GAME`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from simulator.interface.board import Board, Piece
from simulator.interface.design import Design, Row, Settings
from simulator.interface.seeing import Said, Shown
from simulator.kit import Action, Moves, Pile, Record, Result, Rng, World, each
from simulator.kit.links import Link
from simulator.kit.records import dtype_of
from simulator.kit.unrolling import Unrolling


@dataclass(frozen=True)
class CardGroup:
    """Cards that are rated against each other, such as one deck.

    `getting` finishes the sentence "X is strong: ... adds 3 wins in 100". `played` is for cards that are used up from
    a hand: call `offered` when one arrives and `chosen` when it is played, and one that is rarely played is dead.
    Without `flags_dead`, no card is called dead: for games in which even a good card is rarely kept or played.
    """

    title: str = "Cards"
    noun: str = "card"
    getting: str = "being dealt it"
    played: bool = False
    flags_dead: bool = True


@dataclass(frozen=True)
class Card:
    """Anything whose strength is reported: a card, a unit, a starting room.

    `text` says how it is played, and `printed` is the designer's own prose, which reports show beside that. Cards
    that the rules treat alike share a `family`, and are rated together. One that `is_a_rank`, such as a pack's 7, is
    meant to differ from the others, and so is rated but is never a fault.
    """

    name: str
    text: str = ""
    group: CardGroup = field(default_factory=CardGroup)
    printed: str = ""
    family: str = ""
    is_a_rank: bool = False


@dataclass(frozen=True)
class Rate:
    """One counter divided by another, or one breakdown by another, row by row. A `share` is shown in 100."""

    title: str
    of: IntEnum
    per: IntEnum
    share: bool = False


@dataclass(frozen=True)
class Components:
    """A design made ready for one player count.

    `content` is the record that rules read; `cards` are in the order that rules number them; `breakdown_rows` names
    the rows of each of the game's breakdowns; `warnings` point out what is legal but looks like a slip. `sides` names
    what seats can play as, for a match-up grid. With `seconds_per_unit`, a game's length is also given in minutes.
    `terms` name things that are not cards, such as weapons, for `say` and `describe`; their numbers follow the cards'.
    `readings` are lines for `check --cards`, under headings, about whatever else the sheets hold. `notes` say
    what a reader should know before trusting the figures, such as which ratings rest on a guess.
    `snags` has a sentence for each number that the rules pass to `snag`.

    `teams` is each seat's team, from 0; with none, everyone plays for themselves. A game with teams sets `Result.ranks`
    itself, alike for team-mates. A cooperative or solo game has one team, whose rank is 1 for a win and 2 for a loss.
    """

    content: Record = field(default_factory=Record)
    cards: Sequence[Card] = ()
    breakdown_rows: Mapping[Any, Sequence[str]] = field(default_factory=dict)
    warnings: Sequence[str] = ()
    terms: Sequence[str] = ()
    board: Board | None = None
    sides: Sequence[str] = ()
    seconds_per_unit: float | None = None
    readings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    notes: Sequence[str] = ()
    teams: Sequence[int] = ()
    snags: Sequence[str] = ()


def named(pile: Pile, components: Components) -> list[str]:
    """The names of a pile's cards, from the bottom up. A number that has no name stands for itself."""
    names = [*(card.name for card in components.cards), *components.terms]
    return [names[card] if 0 <= card < len(names) else str(card) for card in each(pile)]


@dataclass(frozen=True, kw_only=True)
class Game:
    """A game's rules. Seats count from 0 here, and from 1 wherever a person reads them.

    `state` is a record with a public `table`, an array `seats` of private records and, if it needs one, a `hidden`
    part that nobody sees. The first six functions are compiled, so each is a `@rule`:

    - `setup(game, content, world)` starts from an all-zero state and runs to the first decision.
    - `to_move(game)` is the seat that must decide, or `NONE` once the game is over.
    - `legal(table, mine, content, seat, moves)` lists that seat's actions, from what it knows.
    - `apply(game, content, world, seat, action)` runs to the next decision, whoever's it is.
    - `finish(game, content, world, result)` gives the final scores.
    - `imagine(table, mine, content, seat, rng, game)` fills an all-zero state so that it fits what the seat knows.

    The rest is ordinary Python:

    - `describe(action, names)` puts an action into words that follow "Seat 1", given the cards' names.
    - `build(design, players)` turns settings and sheets into `Components`, or raises `InputError`.
    - `itemise(game, components, seat)` breaks a final score into (label, points).
    - `pieces(game, components)` lists what is on the board, whenever a rule calls `show_board`.
    - `invariants(game, components)` yields a sentence for each thing that is wrong with a state, such as a card that
      has vanished. `evenhand check` asks at every decision and at the end, of real and of imagined states.
    - `score_team(cards, components)` itemises what these cards would score alone, for `check --team`.

    Three more are for a person who plays a seat. Without them, they are shown the fields of `table` and of their own
    seat and, if the game has any secrets, are told only how those change.

    - `view(table, mine, components, seat)` yields the `Fact`s, `Cards` and `Piece`s to show.
    - `secret_moves` has, for each kind of action that is secret, the words that rivals hear instead, or "".
    - `secret_lines` has, for each text of `say` that only its seat may hear, the text for the others, or "". It can
      also be a function `(said, table, mine, components, seat)` that returns the text for one seat.

    Giving either of the last two, even as `{}`, makes all other moves or lines public.

    `counters`, `breakdowns`, `roles` and `causes` give a title to each member of an `IntEnum` that counts from 0.
    `headlines` are the counters and `rates` to state among the findings. Of the breakdowns, `heat_maps` have a row for
    each of the board's spaces, and in those of `flag_unused` a row that stays at zero is something never used.
    `actions` words the kinds of action that a bot can be forbidden; `sheds` are the kinds that give a card up.
    `assumed` lists rulings that are not settings. Each deal is played `legs` times, so that rules can swap sides by
    `world.leg`. `too_few` tells someone who asks for too few players why they cannot have that.

    `column_words` has, for a column such as `effect`, the words that it can hold and what each means, for the
    workbench to offer. They serve for `effect_2` as well.

    With `lowest_wins`, scores are penalties. Such a game sets `Result.ranks` itself, and negates what it passes to
    `standing`.

    Raise `version` whenever the same settings and seed would give other games. Older runs then refuse to go on.
    """

    players: range
    state: type[Record]
    setup: Callable[[Any, Any, World], None]
    to_move: Callable[[Any], int]
    legal: Callable[[Any, Any, Any, int, Moves], None]
    apply: Callable[[Any, Any, World, int, Action], None]
    finish: Callable[[Any, Any, World, Result], None]
    imagine: Callable[[Any, Any, Any, int, Rng, Any], None]
    describe: Callable[[Action, Sequence[str]], str]
    build: Callable[[Design, int], Components] = lambda design, players: Components()
    itemise: Callable[[Any, Components, int], list[tuple[str, int]]] = lambda game, components, seat: []
    pieces: Callable[[Any, Components], Sequence[Piece]] = lambda game, components: ()
    invariants: Callable[[Any, Components], Iterable[str]] | None = None
    score_team: Callable[[Sequence[int], Components], list[tuple[str, int]]] | None = None
    view: Callable[[Any, Any, Components, int], Iterable[Shown]] | None = None
    secret_moves: Mapping[Any, str] | None = None
    secret_lines: Mapping[str, str] | Callable[[Said, Any, Any, Components, int], str] | None = None
    settings: type[Settings] = Settings
    sheets: Mapping[str, type[Row]] = field(default_factory=dict)
    column_words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    counters: Mapping[Any, str] = field(default_factory=dict)
    breakdowns: Mapping[Any, str] = field(default_factory=dict)
    rates: Sequence[Rate] = ()
    headlines: Sequence[IntEnum | Rate] = ()
    heat_maps: Sequence[IntEnum] = ()
    flag_unused: Sequence[IntEnum] = ()
    roles: Mapping[Any, str] = field(default_factory=dict)
    causes: Mapping[Any, str] = field(default_factory=dict)
    actions: Mapping[Any, str] = field(default_factory=dict)
    sheds: Sequence[int] = ()
    assumed: Sequence[str] = ()
    legs: int = 1
    too_few: str = ""
    length_unit: str = "moves"
    scored: bool = True  # False where scores only say who won
    lowest_wins: bool = False
    has_tiebreaks: bool = True  # False where a winner whom another equals in score has won in some other way
    version: int = 1

    def __post_init__(self) -> None:
        layout = dtype_of(self.state)
        if not {"table", "seats"} <= set(layout.names or ()) or not layout["seats"].base.names:
            raise TypeError("the state needs the fields `table: Table` and `seats: Annotated[Array[Seat], 4]`")
        if max(self.players, default=0) > sum(layout["seats"].shape):
            raise TypeError(f"the state's `seats` must have room for {max(self.players)} players")
        for name in ("counters", "breakdowns", "roles", "causes", "actions"):
            if not all(isinstance(member, IntEnum) for member in getattr(self, name)):
                raise TypeError(f"the keys of `{name}` must be members of an IntEnum, as files use their names")

    def by_row(self, rate: Rate) -> bool:
        """Whether a rate is of breakdowns. Members of the two enums are equal as numbers, so this goes by identity."""
        return any(rate.of is member for member in self.breakdowns)


@dataclass(frozen=True, kw_only=True)
class Interpreted(Game):
    """A game whose rules are data for an interpreter. Its state is far larger than the part in use, so the engine never
    clears or hashes it, and `setup` and `imagine` must take it as they find it.

    - `look(game, content, seat)` fills in the `table` with what the seat to move knows, for a bot that wants it.
    - `glance(game, content, seat)` fills in `table.sight` with the same, as a learned bot's inputs.
    - `foresee(game, content, seat)` adds to the next glance what each option would do at once.
    - `identify(game, content, seat)` is a hash of what that seat can see.
    - `is_pick(table, content, action)` says whether a legal move counts towards its card's pick rate.
    - `site_of(table, action)` is the number of the place in the rules that offers it.
    - `list_hauls(game, content, seat, hauls)` lists the cards that each move would gain, if any gains several at once.
    - `shared` are links to large rules that bots also call, and that are then compiled only with the game.
    - `unrolling` lets a long run have code that is emitted for its own program.
    """

    look: Callable[[Any, Any, int], None]
    glance: Callable[[Any, Any, int], None]
    foresee: Callable[[Any, Any, int], None]
    identify: Callable[[Any, Any, int], int]
    is_pick: Callable[[Any, Any, Action], bool]
    site_of: Callable[[Any, Action], int]
    shared: Sequence[Link]
    unrolling: Unrolling
    list_hauls: Callable[[Any, Any, int, Any], None] | None = None


def titles(members: Mapping[IntEnum, str]) -> dict[str, str]:
    """The titles of a game's counters, breakdowns, roles or causes by name, in the order of their numbers."""
    return {member.name.lower(): members[member] for member in sorted(members)}
