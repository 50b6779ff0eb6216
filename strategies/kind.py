"""What a kind of bot supplies. To add one, subclass `Kind` and list it in `strategies.kinds`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np
from pydantic import BaseModel, ConfigDict

from simulator.engine.links import known_by_a_seat
from simulator.engine.referee import Choose
from simulator.engine.views import Ask
from simulator.interface.game import Components
from simulator.interface.rules import Rules
from simulator.kit import Moves, Rng
from simulator.kit.links import Like, Link
from simulator.loading.code import Code
from simulator.loading.documents import Document
from simulator.storage.manifest import Strategy
from strategies.weighing import Features

S = TypeVar("S", bound=BaseModel)


class Keys(BaseModel):
    """Some keys of a strategy file."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class ReadContext(Protocol):
    """What a kind may ask for while a strategy is read."""

    code: Code
    features: Features

    def read(self, name: str) -> Strategy: ...


@dataclass
class Workshop:
    """What bots are made from. The rules and the features are links, to code that has been compiled already.

    A kind whose `choose` returns `ASK` adds who is asked, by strategy, to `asked`.
    """

    rules: Rules
    features: Features
    think: Link = field(default_factory=lambda: Link("think", None, ()))  # that of learned bots, if any are seated
    asked: dict[int, Ask] = field(default_factory=dict)
    offered: list[Link] = field(default_factory=list)  # by the kind in hand, and compiled with its `choose`

    @property
    def known(self) -> tuple[Any, ...]:
        """The types of `table`, `mine`, `content`, `seat` and `moves`."""
        return *known_by_a_seat(self.rules), Moves

    def offer(self, link: Link) -> Link:
        """Let later kinds call one of this kind's rules, without compiling it again."""
        self.offered.append(link)
        return link

    def link_to(self, choose: Choose, kind: "Kind[Any]") -> Link:
        return Link("choose", choose, (*self.known, kind.bots, int, Rng), int, kind.title)


@dataclass(frozen=True)
class Decision:
    """One choice in a game that is being played uncompiled. `bot` is the strategy's number."""

    game: int  # from 1
    table: Any
    mine: Any
    content: Any
    seat: int
    moves: Moves
    bots: Any
    bot: int
    rng: Rng

    @property
    def known(self) -> tuple[Any, Any, Any, int, Moves]:
        return self.table, self.mine, self.content, self.seat, self.moves


@dataclass(frozen=True)
class Choice:
    """The move that was made and, for each move that was considered, what counted for it or against it."""

    move: int
    reasons: Mapping[int, Mapping[str, float]]
    at_random: bool = False
    why: str = ""  # a sentence, from a bot that weighs nothing


@dataclass(frozen=True)
class Replaying:
    """What a kind has to work with while one game is replayed.

    A game that a person steps through cannot be played beforehand, and has `after_compiled_choice` instead: the bots'
    record once compiled code has made that one decision alone.
    """

    features: Features
    components: Components
    strategies: Sequence[Strategy]
    needs: Any  # what its `load` returned
    explain: bool  # whether reasons are wanted
    after_compiled_play: Callable[[], np.ndarray]  # the bots' record once the kernel has played this game alone
    after_compiled_choice: Callable[[Decision], np.ndarray] | None = None


class Kind(ABC, Generic[S]):
    """One kind of bot. A strategy is of this kind if it has `Settings` under `name`, in its `kinds`."""

    name: ClassVar[str]
    keys: ClassVar[type[Keys]]
    settings: type[S]
    looks = False  # in a game that is written as text, whether it needs more than its legal moves
    glances = False  # and whether it needs the table's `sight`
    is_bulky = False  # whether its fields are so large that they are left out of the bots' record where possible
    title = "the game's own bots"  # for whoever waits while it compiles

    @property
    def bots(self) -> Like:
        """As much of the bots' record as its code can read. That is the same whichever other kinds are seated."""
        return Like("bots", upto=f"end_of_{self.name}")

    def of(self, strategy: Strategy) -> S | None:
        """A strategy's settings for this kind, if it is one."""
        stored = strategy.kinds.get(self.name)
        return None if stored is None else self.settings.model_validate(stored)

    def given(self, strategy: Strategy, settings: S | None) -> Strategy:
        """The strategy with these settings or, with none, no longer of this kind."""
        kinds = {name: kept for name, kept in strategy.kinds.items() if name != self.name}
        if settings is not None:
            kinds[self.name] = settings.model_dump()
        return strategy.model_copy(update={"kinds": kinds})

    # Its file keys.

    @abstractmethod
    def read(self, strategy: Strategy, keys: Any, document: Document, context: ReadContext) -> Strategy:
        """Apply a file's `keys` to the strategy that the file is based on."""

    @abstractmethod
    def write(self, strategy: Strategy) -> dict[str, Any]:
        """The keys of a file that would be read as this strategy."""

    def named(self, text: str, context: ReadContext) -> Strategy | None:
        """The strategy that a name such as `search:200` stands for, if it is of a form that this kind knows."""
        return None

    # Its record, and its way of choosing.

    def shape(self, strategies: Sequence[Strategy]) -> Hashable:
        """What about these strategies must be compiled in; all else is data. It is false if none is of this kind."""
        return any(self.of(strategy) for strategy in strategies)

    def load(self, shape: Any, code: Code) -> Any:
        """Whatever `wrap` needs. It is pickled for workers."""
        return shape

    @abstractmethod
    def fields(
        self, strategies: Sequence[Strategy], features: Features, components: Components
    ) -> dict[str, tuple[Any, Any]]:
        """Its fields of the bots' record: each one's annotation, and its value or else `None`.

        They may be asked for when no strategy is of this kind, and must then have the same types.
        """

    def fill(
        self, bots: Any, strategies: Sequence[Strategy], rules: Rules, features: Features, components: Components
    ) -> None:
        """Write into the bots' record once it is made. That suits a large field of which little is used."""

    @abstractmethod
    def wrap(self, others: Choose, needs: Any, workshop: Workshop) -> Choose:
        """A compiled way of choosing, which hands the strategies that are not of this kind on to `others`.

        It is compiled apart from the rules and from other kinds, and is only asked where there are several moves.
        """

    # Its explanation, and its cost.

    @abstractmethod
    def explainer(self, replaying: Replaying) -> Callable[[Decision], Choice]:
        """A way to make the same choices uncompiled, in order. It is only asked where there are several moves."""

    @abstractmethod
    def in_words(self, strategy: Strategy) -> str:
        """How such a bot plays, for a report."""

    def cost(self, strategy: Strategy) -> float:
        """How many plain games' work one such bot adds to a game. It is reckoned and not timed, so that runs repeat."""
        return 0
