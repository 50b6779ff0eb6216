"""Each card's rating, by the best measure that it has: worth, effect, an experiment, or the luck of the draw."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from analyses.measures.advantage import Judge
from analyses.measures.effects import group_numbers, judge_cards, luck_of_the_draw, members_by_group
from analyses.measures.paired import change
from analyses.measures.sheet_cells import SheetCells
from analyses.measures.statistics import Z_95, Estimates, Judgement, Ratios, divide, share_interval
from analyses.measures.sums import Sums
from analyses.measures.worth import Fit
from simulator.engine.pairing import FORBID, FORCE, GIVE, REMOVE
from simulator.interface.game import Card
from simulator.interface.source import Source
from simulator.storage.manifest import Experiment

BY_WORTH, BY_EFFECT, BY_DRAW = "worth", "effect", "draw"  # or the kind of an experiment
SIGNS = {GIVE: 1, REMOVE: -1, FORCE: 1, FORBID: -1}  # of a good card's change, with the most telling experiment first
SOMETIMES = (0.02, 0.9)  # the pick rates between which a card is a real choice
_DEAD_BELOW = 0.25  # of the usual rate at which a card is kept, or played
_FEWEST_TO_CALL_DEAD = 50
_MOSTLY = 1.5  # times as often. In a draft, cards are picked about as often as they are dealt
_FAR = 4  # standard errors

Experiments = Sequence[tuple[Experiment, Sums]]


class Ratings:
    """Every array has a place for each card. `worth_sums` are those of the games with a random pick."""

    def __init__(
        self, judge: Judge, source: Source, cards: Sequence[Card], worth_sums: Sums | None, experiments: Experiments
    ) -> None:
        self.judge = judge
        self.cards = cards
        self.names = [card.name for card in cards]
        self.worth_sums = worth_sums
        self._source = source
        self._experiments = experiments
        self._groups = group_numbers(cards)

    @cached_property
    def cells(self) -> SheetCells:
        return SheetCells(self._source, self.cards)

    @cached_property
    def effect(self) -> Judgement:
        return judge_cards(self.judge, self.cards).edges

    @cached_property
    def draw(self) -> Estimates:
        return luck_of_the_draw(self.judge, self.cards)

    @cached_property
    def fit(self) -> Fit | None:
        if not self.worth_sums or not self.cards or self.judge.is_foregone:
            return None
        return Fit.of(self.worth_sums, len(self.cards)).with_families(self.cards)

    def worth(self, stages: Sequence[int] = ()) -> Estimates:
        """Against the average card, in the whole game unless some `stages` are given."""
        if not self.fit or not self.worth_sums:
            return self._unknown
        fit = Fit.of(self.worth_sums, len(self.cards), stages).with_families(self.cards) if stages else self.fit
        return fit.against_average(self._groups)

    @cached_property
    def worth_for_cost(self) -> Estimates:
        return self.fit.against_like_cost(self._groups, self.cells.costs) if self.fit else self._unknown

    @property
    def worth_of_none(self) -> Estimates | None:
        found = self.fit and self.fit.of_taking_none(self._groups)
        return found if found and np.isfinite(found.value[0]) else None

    @property
    def _unknown(self) -> Estimates:
        return Estimates(np.full(len(self.cards), np.nan), np.full(len(self.cards), np.nan))

    @cached_property
    def experiments(self) -> tuple[np.ndarray, Estimates]:
        """The kind of each card's most telling experiment, and the wins that it puts down to the card."""
        kinds = np.full(len(self.cards), "", object)
        found = self._unknown
        on_cards = [(each, sums) for each, sums in self._experiments if each.card in self.names]
        for experiment, sums in sorted(on_cards, key=lambda pair: -list(SIGNS).index(pair[0].kind)):
            moved = change(sums, "subject")
            if moved.differing[0]:
                card = self.names.index(experiment.card)
                low, high = moved.interval()
                kinds[card] = experiment.kind
                found.value[card] = SIGNS[experiment.kind] * moved.value[0]
                found.variance[card] = ((high[0] - low[0]) / (2 * Z_95)) ** 2  # with any luck of training
        return kinds.astype(str), found

    @property
    def _mostly_dealt(self) -> np.ndarray:
        """For each card of a text game, whether those of its group that are dealt come mainly by chance."""
        dealt, drawn, picked = (self.judge.sums.ratios(name, len(self.cards)) for name in ("dealt", "drawn", "picked"))
        by_chance, by_choice = (
            np.bincount(self._groups, times * (dealt.n > 0)) for times in (dealt.n + drawn.n / 2, picked.y)
        )
        return np.asarray((by_chance > _MOSTLY * by_choice)[self._groups] & self._source.is_text)

    @cached_property
    def rated_by(self) -> np.ndarray:
        kinds, experiments = self.experiments
        worth = np.where(self._mostly_dealt & np.isfinite(self.effect.share), np.nan, self.worth_for_cost.value)
        measures = (worth, self.effect.share, experiments.value, self.draw.value)
        return np.select([np.isfinite(each) for each in measures], [BY_WORTH, BY_EFFECT, kinds, BY_DRAW], "")

    @cached_property
    def strength(self) -> Judgement:
        """How many wins each card is above what it should be. Worth is set against that of cards of like cost."""
        return self.strength_among(int((self.rated_by != "").sum()))

    def strength_among(self, tests: int) -> Judgement:
        """With verdicts that hold for so many `tests` together."""
        judged = judge_cards(self.judge, self.cards, tests).edges
        judged = judged.where(self.rated_by == BY_WORTH, self.judge.estimates(self.worth_for_cost, tests))
        judged = judged.where(self.rated_by == BY_DRAW, self.judge.estimates(self.draw, tests))
        return judged.where(np.isin(self.rated_by, list(SIGNS)), self.judge.estimates(self.experiments[1], tests))

    @cached_property
    def use(self) -> np.ndarray:
        """How much bots use each card, as a multiple of what is usual in its group, if that can tell a dead one."""
        return self._use(lambda used: used.mean)

    def surely_dead(self, z: float) -> np.ndarray:
        return np.asarray(self._use(lambda used: share_interval(used, z)[1]) < _DEAD_BELOW)

    def _use(self, rate: Callable[[Ratios], np.ndarray]) -> np.ndarray:
        sums = self.judge.sums
        kept, picked = (sums.ratios(name, len(self.cards)) for name in ("kept", "picked"))
        use = np.full(len(self.cards), np.nan)
        for group, members in members_by_group(self.cards).items():
            used = picked if group.played else kept
            usual = divide(used.y[members].sum(), used.n[members].sum())
            is_known = members & (used.n >= _FEWEST_TO_CALL_DEAD) & group.flags_dead
            use[is_known] = divide(rate(used), usual)[is_known]
        return use

    @property
    def dead(self) -> np.ndarray:
        return np.asarray(self.use < _DEAD_BELOW)

    @cached_property
    def ignored(self) -> np.ndarray:
        """Whether bots hardly ever pick a card when they could."""
        picked = self.judge.sums.ratios("picked", len(self.cards))
        usual = divide(picked.y.sum(), picked.n.sum())
        return np.asarray((picked.n >= _FEWEST_TO_CALL_DEAD) & (picked.mean < min(SOMETIMES[0], _DEAD_BELOW * usual)))

    @property
    def unused(self) -> np.ndarray:
        return np.asarray(self.dead | self.ignored)

    @property
    def nearly_unused(self) -> np.ndarray:
        """Whether a card is so near to that, or so seldom seen, that luck alone could tip it over."""
        picked = self.judge.sums.ratios("picked", len(self.cards))
        least_use = self._use(lambda used: share_interval(used, _FAR)[0])
        least_picked = share_interval(picked, _FAR)[0]
        return np.asarray((least_use < _DEAD_BELOW) | (least_picked < SOMETIMES[0]) | self.unused)
