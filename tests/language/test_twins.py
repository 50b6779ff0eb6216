"""Keeping one card for all that are identical, where the copies of a kind lie across the words of a set."""

import random

from simulator.kit import World
from simulator.language.machine.card_sets import holds, include, make_empty
from simulator.language.machine.playing import fill_the_box
from simulator.language.machine.queries import keep_distinct
from simulator.language.machine.records import State
from tests.support import ready


def test_the_first_copy_of_each_kind_is_kept():
    content = ready("dominion", 2, strategies=["random"])[1].components.content
    state = State()
    machine = state.hidden.machine
    fill_the_box(state, content, World())
    cards = content.piles_used * content.words
    chance = random.Random(1)
    for size in (0, 1, 5, 20, 60, 200, content.cards) * 5:
        chosen = sorted(chance.sample(range(content.cards), size))
        make_empty(machine, cards, content.words)
        for card in chosen:
            include(machine, cards, card)
        keep_distinct(state.hidden, content, cards, cards, False)
        firsts = {content.kind_of[card]: card for card in reversed(chosen)}
        assert [card for card in range(content.cards) if holds(machine, cards, card)] == sorted(firsts.values())
