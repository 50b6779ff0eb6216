"""The learned bot: a small network that is trained by playing, in any game.

A strategy of this kind with no `networks` has yet to be trained, which `analyses.service.teaching` sees to.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from pydantic import BaseModel, Field

from simulator.engine.referee import Choose
from simulator.engine.seating import TRAININGS
from simulator.errors import InputError, Option
from simulator.interface.game import Components, titles
from simulator.interface.rules import Rules
from simulator.kit import Rng, happens, raw
from simulator.kit.links import Link
from simulator.kit.records import view
from simulator.kit.sights import join, key_of
from simulator.loading.documents import Document
from simulator.storage.manifest import Grade, Strategy
from strategies.kind import Choice, Decision, Keys, Kind, ReadContext, Replaying, Workshop
from strategies.learned.choosing import Learner, make_think, with_learning
from strategies.learned.fields import plan_fields
from strategies.learned.network import MAX_ROWS
from strategies.learned.weights import add_network, from_text
from strategies.weighing import Features

MAX_MINUTES = 600
CHANCE = "times in 100"  # the one reason that it gives for a move
LOOKING_AHEAD = "looking ahead"  # the shape of a table at which some learned bot does
_COST = 6  # in plain games' work


class LearnedSettings(BaseModel, frozen=True):
    """`networks` has the weights from each training, or from just one while it is in hand."""

    minutes: float = 1  # of training: those that it has had, or should have
    adapts: bool = True  # whether it is trained further for a version of the game that it does not know
    looks_ahead: bool = False  # whether it is shown what its options would do at once
    firmness: float = 0  # it never makes a move with less than this share of its likeliest one's chance
    version: str = ""  # a hash of the version that it knows
    players: list[int] = []
    names: list[str] = []  # by which a copy of its game is known
    games: int = 0  # that its trainings have played
    grades: list[Grade] = []  # as `learn` measured them
    growth: Grade | None = None  # its wins among its earlier selves, if it was still gaining fast when training ended
    networks: list[str] = []


class LearnedKeys(Keys):
    minutes: float = Field(1, gt=0, le=MAX_MINUTES)
    adapts: bool = True
    learned: LearnedSettings | None = None


class Learned(Kind[LearnedSettings]):
    name = "learned"
    keys = LearnedKeys
    settings = LearnedSettings
    glances = True
    is_bulky = True
    title = "the learned bot"

    def read(self, strategy: Strategy, keys: LearnedKeys, document: Document, context: ReadContext) -> Strategy:
        if not keys.model_fields_set:
            return strategy
        settings = keys.learned or self.of(strategy) or LearnedSettings()
        if "minutes" in keys.model_fields_set:
            settings = LearnedSettings(minutes=keys.minutes, adapts=settings.adapts)
            strategy = strategy.model_copy(update={"kinds": {}})  # of its base, it keeps only weights and habits
        if "adapts" in keys.model_fields_set:
            settings = settings.model_copy(update={"adapts": keys.adapts})
        if not _is_whole(settings):
            raise InputError.at(document.place, "this bot's weights are damaged. Make it again with `evenhand learn`.")
        return self.given(strategy, settings)

    def write(self, strategy: Strategy) -> dict[str, Any]:
        return {"learned": {key: value for key, value in strategy.kinds[self.name].items() if value is not None}}

    def named(self, text: str, context: ReadContext) -> Strategy | None:
        """`learned:MINUTES`."""
        match = re.fullmatch(r"learned:(.*)", text, re.IGNORECASE)
        if not match:
            return None
        minutes = float(match[1]) if re.fullmatch(r"[0-9]{0,4}\.?[0-9]{1,4}", match[1]) else 0
        if not 0 < minutes <= MAX_MINUTES:
            words = f"give the minutes of training, up to {MAX_MINUTES}, as in learned:5."
            raise InputError.at(Option("strategies", text), words)
        bot = context.read("learned").model_copy(update={"name": f"learned:{minutes:g}"})
        return self.given(bot, LearnedSettings(minutes=minutes))

    def looks_ahead(self, strategy: Strategy) -> bool:
        settings = self.of(strategy)
        return settings is not None and settings.looks_ahead

    def shape(self, strategies: Sequence[Strategy]) -> Hashable:
        return LOOKING_AHEAD if any(map(self.looks_ahead, strategies)) else super().shape(strategies)

    def fields(
        self, strategies: Sequence[Strategy], features: Features, components: Components
    ) -> dict[str, tuple[Any, Any]]:
        return {"learner": (Learner, None)}

    def fill(
        self, bots: Any, strategies: Sequence[Strategy], rules: Rules, features: Features, components: Components
    ) -> None:
        """Bots with the same weights share their rows."""
        learner = bots.learner
        salted = {}
        for number, settings in enumerate(map(self.of, strategies)):
            if settings:
                learner.salts[number] = key_of(*settings.networks)
                learner.looks_ahead[number] = settings.looks_ahead and rules.foresee is not None
                learner.firmness[number] = settings.firmness
                learner.trainings[number] = max(len(settings.networks), 1)
                for training, text in enumerate(settings.networks):
                    salted[join(learner.salts[number], training)] = from_text(text)
        if sum(len(weights.keys) for weights in salted.values()) >= MAX_ROWS:
            raise InputError.at(Option("strategies"), "these learned bots are too large to share a table. Seat fewer.")
        for salt, weights in salted.items():
            add_network(learner.networks, salt, weights)
        if not rules.glance:
            cards = [card.name for card in components.cards]
            plan_fields(learner.fields, rules.state, bots.players, cards, list(titles(features.meanings)))

    def wrap(self, others: Choose, needs: Any, workshop: Workshop) -> Choose:
        think, sight_of = make_think(workshop.features, is_text=workshop.rules.glance is not None)
        workshop.think = workshop.offer(Link("think", think, (*workshop.known, self.bots, int)))
        return with_learning(others, think, sight_of)

    def explainer(self, replaying: Replaying) -> Callable[[Decision], Choice]:
        is_text = hasattr(replaying.components, "game")
        choose = with_learning(lambda *_: 0, *make_think(replaying.features, is_text))

        def explain(decision: Decision) -> Choice:
            mistakes = decision.bots.strategies[decision.bot].mistakes
            slipped = mistakes > 0 and happens(view(Rng, raw(decision.rng).copy()), mistakes)
            move = choose(*decision.known, decision.bots, decision.bot, decision.rng)
            if slipped:
                return Choice(move, {}, at_random=True)
            chances = decision.bots.learner.thinking.chances
            return Choice(move, {other: {CHANCE: 100 * chances[other]} for other in range(decision.moves.size)})

        return explain

    def in_words(self, strategy: Strategy) -> str:
        settings = self.of(strategy)
        assert settings
        return f"{len(settings.networks)} networks, which share the deals, trained on {settings.games:,} games in all"

    def cost(self, strategy: Strategy) -> float:
        return _COST


def _is_whole(settings: LearnedSettings) -> bool:
    try:
        return all(map(from_text, settings.networks)) and len(settings.networks) in (0, TRAININGS)
    except ValueError:
        return False


LEARNED = Learned()
