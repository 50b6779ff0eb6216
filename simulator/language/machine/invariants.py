"""What must be true of any position, real or imagined. `check` asks this of every game that it watches."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from simulator.kit import NONE, raw
from simulator.language.machine.records import BITS, TRYING, Content, State


def broken_invariants(game: State, components: Any) -> Iterator[str]:
    content: Content = components.content
    machine = game.hidden.machine
    pile_of = raw(machine.pile_of)[: content.cards]
    words = raw(machine.sets)[: content.piles_used * content.words]
    sets = (words[:, None] >> np.arange(BITS) & 1).reshape(content.piles_used, -1)[:, : content.cards]
    if not (sets == (pile_of == np.arange(content.piles_used)[:, None])).all():
        yield "a card is not in exactly one pile"
    for number in range(content.piles_used):
        pile = machine.piles[number]
        cards = set(np.flatnonzero(pile_of == number).tolist())
        if pile.size != len(cards) or (
            content.piles[number].ordered and _in_order(game, pile.bottom, pile.size) != cards
        ):
            yield "a pile has lost count of its cards"
    if machine.seat != NONE and not machine.cells[TRYING] and not _fits_memory(game, content, machine.seat):
        yield f"the cards do not lie where seat {machine.seat + 1} knows that they must"


def _in_order(game: State, card: int, size: int) -> set[int]:
    found: set[int] = set()
    while card != NONE and len(found) <= size:
        found.add(card)
        card = game.hidden.machine.above[card]
    return found


def _fits_memory(game: State, content: Content, seat: int) -> bool:
    """Whether each card that the seat cannot see can be matched with one that it remembers."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import maximum_bipartite_matching

    machine, memory = game.hidden.machine, game.hidden.memories[seat]
    kinds = raw(content.kind_of)[: content.cards]
    unseen = raw(content.piles)["seen_by"][raw(machine.pile_of)[: content.cards]] >> seat & 1 == 0
    lots = np.repeat(np.arange(content.cards), raw(memory.copies)[: content.cards])
    if len(lots) != unseen.sum() or not len(lots):
        return bool(len(lots) == unseen.sum())
    layers = raw(machine.layers.of)[: content.cards][unseen].astype(np.int64)
    fits = (kinds[lots][:, None] == kinds[unseen]) & (raw(memory.layers)[lots][:, None] >> layers & 1 == 1)
    return bool((maximum_bipartite_matching(csr_array(fits)) >= 0).all())
