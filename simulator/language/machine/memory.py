"""What each seat knows of the cards that it cannot see. It follows kinds, and never one copy."""

from simulator.kit import NONE, Pile, each, inline_rule, rule
from simulator.kit.sets import has, only, size
from simulator.kit.spans import clear_first, copy_first
from simulator.language.machine.instructions import MIXED, SHOWN, UNDER
from simulator.language.machine.records import (
    EVERYONE,
    FACE_UP,
    IMAGINED,
    LAYERS,
    Content,
    Hidden,
    Layers,
    Machine,
    Memory,
)


@inline_rule
def observer(content: Content, number: int) -> int:
    """The observers are the seats, and after them `EVERYONE`."""
    return number if number < content.players else EVERYONE


@rule
def clear_memory(memory: Memory, content: Content) -> None:
    memory.spread = 0
    clear_first(memory.lots, content.kinds)
    clear_first(memory.copies, content.cards)
    clear_first(memory.layers, content.cards)


@rule
def copy_memory(target: Memory, source: Memory, content: Content) -> None:
    target.spread = 0
    copy_first(target.lots, source.lots, content.kinds)
    copy_first(target.copies, source.copies, content.cards)
    copy_first(target.layers, source.layers, content.cards)


@inline_rule
def _drop_lot(memory: Memory, content: Content, kind: int, lot: int) -> None:
    memory.lots[kind] -= 1
    last = content.first_copy[kind] + memory.lots[kind]
    memory.copies[lot] = memory.copies[last]
    memory.layers[lot] = memory.layers[last]
    memory.copies[last] = 0
    memory.layers[last] = 0


@rule
def lose_sight(memory: Memory, content: Content, kind: int, layer: int) -> None:
    """A card of this kind is seen to go into a layer."""
    memory.spread = 0
    first = content.first_copy[kind]
    end = first + memory.lots[kind]
    for lot in range(first, end):
        if memory.layers[lot] == only(layer):
            memory.copies[lot] += 1
            return
    memory.layers[end] = only(layer)
    memory.copies[end] = 1
    memory.lots[kind] += 1


@rule
def catch_sight(memory: Memory, content: Content, kind: int, layer: int) -> None:
    """A card of this kind is seen to come out of a layer.

    It may have been any copy that could be there. So the best-known one goes, and the others may be where that was.
    """
    memory.spread = 0
    first = content.first_copy[kind]
    end = first + memory.lots[kind]
    found = first
    narrowest = LAYERS + 1
    for lot in range(first, end):
        if has(memory.layers[lot], layer) and size(memory.layers[lot]) < narrowest:
            found = lot
            narrowest = size(memory.layers[lot])
    for lot in range(first, end):
        if has(memory.layers[lot], layer):
            memory.layers[lot] |= memory.layers[found]
    if end > first:
        memory.copies[found] -= 1
        if memory.copies[found] == 0:
            _drop_lot(memory, content, kind, found)


@rule
def _join_lots(memory: Memory, content: Content, kind: int) -> None:
    """Those that have come to have the same layers."""
    first = content.first_copy[kind]
    lot = first + 1
    while lot < first + memory.lots[kind]:
        twin = first
        while memory.layers[twin] != memory.layers[lot]:
            twin += 1
        if twin < lot:
            memory.copies[twin] += memory.copies[lot]
            _drop_lot(memory, content, kind, lot)
        else:
            lot += 1


@rule
def _redirect(memory: Memory, content: Content, old: int, gone: int, new: int) -> None:
    """Whatever may be in the `old` layers may now be in the `new`, and no longer in those that are `gone`."""
    for kind in range(content.kinds):
        first = content.first_copy[kind]
        changed = 0
        for lot in range(first, first + memory.lots[kind]):
            was = memory.layers[lot]
            now = was & ~gone | new
            memory.layers[lot] = now if was & old and now else was
            changed |= memory.layers[lot] ^ was
        if changed and memory.lots[kind] > 1:
            _join_lots(memory, content, kind)


@rule
def rule_out(memory: Memory, content: Content, layer: int) -> None:
    """Nothing is in a layer but what is known to be."""
    memory.spread = 0
    _redirect(memory, content, only(layer), only(layer), 0)


@rule
def _spread(memory: Memory, content: Content, layers: Layers, source: int, target: int) -> None:
    """Some card has gone unseen from one layer to another. The sizes are still those from before."""
    both = 1 + source * LAYERS + target
    if memory.spread == both:
        return
    sure = 0
    for kind in range(content.kinds):
        for lot in range(content.first_copy[kind], content.first_copy[kind] + memory.lots[kind]):
            if memory.layers[lot] == only(source):
                sure += memory.copies[lot]
    if sure == layers.sizes[source]:
        rule_out(memory, content, source)
    _redirect(memory, content, only(source), 0, only(target))
    memory.spread = both


@rule
def _free_layer(layers: Layers, content: Content) -> int:
    for layer in range(content.home_layers, LAYERS):
        if layers.sizes[layer] == 0:
            return layer
    return NONE


@rule
def _layer_for(machine: Machine, content: Content, card: int, source: int, pile: int, manner: int) -> int:
    """The layer of a card that has just been laid in a pile. If they run out, it shares its neighbour's."""
    rules = content.piles[pile]
    if rules.seen_by == FACE_UP:
        return NONE
    neighbour = machine.above[card] if manner & UNDER else machine.below[card]
    if not rules.ordered or manner & MIXED or neighbour == NONE:
        return rules.home
    layers = machine.layers
    beside = layers.of[neighbour]
    if source != NONE and not manner & SHOWN and layers.last_from == source and layers.last_to == beside:
        return beside
    fresh = _free_layer(layers, content)
    return beside if fresh == NONE else fresh


@rule
def _leave_layer(hidden: Hidden, content: Content, layer: int) -> None:
    layers = hidden.machine.layers
    layers.sizes[layer] -= 1
    if layers.sizes[layer] == 0:
        for number in range(content.players + 1):
            rule_out(hidden.memories[observer(content, number)], content, layer)


@rule
def remember_move(hidden: Hidden, content: Content, card: int, old_pile: int, pile: int, manner: int) -> None:
    """Call this once the card has moved."""
    layers = hidden.machine.layers
    saw_it = content.piles[old_pile].seen_by
    sees_it = content.piles[pile].seen_by
    source = NONE if saw_it == FACE_UP else layers.of[card]
    target = _layer_for(hidden.machine, content, card, source, pile, manner)
    if source == target:
        return
    kind = content.kind_of[card]
    for number in range(content.players + 1):
        seat = observer(content, number)
        memory = hidden.memories[seat]
        if has(saw_it | sees_it, seat) or manner & SHOWN:
            if not has(saw_it, seat):
                catch_sight(memory, content, kind, source)
            if not has(sees_it, seat):
                lose_sight(memory, content, kind, target)
        else:
            _spread(memory, content, layers, source, target)
    layers.of[card] = max(target, 0)
    if target != NONE:
        layers.sizes[target] += 1
        layers.last_from = source
        layers.last_to = target
    if source != NONE:
        _leave_layer(hidden, content, source)


@rule
def remember_shuffle(hidden: Hidden, content: Content, pile: int, cards: Pile) -> None:
    layers = hidden.machine.layers
    home = content.piles[pile].home
    mixed = 0
    for card in each(cards):
        mixed |= only(layers.of[card])
        layers.sizes[layers.of[card]] = 0
        layers.of[card] = home
    layers.sizes[home] = cards.size
    if mixed != only(home):
        for number in range(content.players + 1):
            memory = hidden.memories[observer(content, number)]
            memory.spread = 0
            _redirect(memory, content, mixed, mixed, only(home))


@rule
def set_apart(hidden: Hidden, content: Content, cards: Pile) -> None:
    """Give each of these cards a layer of its own, so that a seat can know its place in a face-down pile."""
    machine = hidden.machine
    layers = machine.layers
    for card in each(cards):
        rules = content.piles[machine.pile_of[card]]
        source = layers.of[card]
        fresh = _free_layer(layers, content)
        if rules.seen_by != FACE_UP and rules.ordered and layers.sizes[source] > 1 and fresh != NONE:
            for number in range(content.players + 1):
                if not has(rules.seen_by, observer(content, number)):
                    _spread(hidden.memories[observer(content, number)], content, layers, source, fresh)
            layers.of[card] = fresh
            layers.sizes[fresh] = 1
            layers.sizes[source] -= 1


@rule
def remember_showing(hidden: Hidden, content: Content, cards: Pile, seat: int) -> None:
    """A seat sees some cards, which stay where they are."""
    machine = hidden.machine
    layers = machine.layers
    memory = hidden.memories[seat]
    for card in each(cards):
        if not has(content.piles[machine.pile_of[card]].seen_by, seat):
            layer = layers.of[card]
            catch_sight(memory, content, content.kind_of[card], layer)
            layers.sizes[layer] -= 1
            if layers.sizes[layer] == 0:
                rule_out(memory, content, layer)
    for card in each(cards):
        if not has(content.piles[machine.pile_of[card]].seen_by, seat):
            lose_sight(memory, content, content.kind_of[card], layers.of[card])
            layers.sizes[layers.of[card]] += 1


@rule
def knows_card(hidden: Hidden, content: Content, card: int, seat: int) -> bool:
    """Whether a seat knows what one card of a hidden pile is, as it does when it has looked at the top of a deck."""
    layer = hidden.machine.layers.of[card]
    if hidden.machine.layers.sizes[layer] != 1:
        return False
    memory = hidden.memories[seat]
    kind = content.kind_of[card]
    found = False
    for lot in range(content.first_copy[kind], content.first_copy[kind] + memory.lots[kind]):
        found |= memory.layers[lot] == only(layer)
    return found


@inline_rule
def is_kept_up(machine: Machine, content: Content) -> bool:
    """Whether a learned bot can go by its memory. In an imagined game it cannot."""
    return content.cues.needs_memory and not machine.cells[IMAGINED]


@rule
def keep_known(hidden: Hidden, content: Content, cards: Pile, seat: int) -> None:
    """Of the cards of some whole piles, in order of kind, keep as many of each kind as a seat knows to be there."""
    machine = hidden.machine
    memory = hidden.memories[seat]
    within = 0
    for card in each(cards):
        if not has(content.piles[machine.pile_of[card]].seen_by, seat):
            within |= only(machine.layers.of[card])
    kept = sure = 0
    kind = NONE
    for place in range(cards.size):
        card = cards.cards[place]
        if content.kind_of[card] != kind:
            kind = content.kind_of[card]
            sure = 0
            for lot in range(content.first_copy[kind], content.first_copy[kind] + memory.lots[kind]):
                if memory.layers[lot] & ~within == 0:
                    sure += memory.copies[lot]
        if not has(content.piles[machine.pile_of[card]].seen_by, seat):
            sure -= 1
            if sure < 0:
                continue
        cards.cards[kept] = card
        kept += 1
    cards.size = kept
