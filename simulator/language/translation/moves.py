"""Sentences that move, show, roll or mark cards."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lark import Tree

from simulator.language.machine.instructions import DEALT, DRAWN, FROM_BOTTOM, MIXED, SHOWN, UNDER, Op
from simulator.language.machine.records import CHOSEN_CARD
from simulator.language.reading.names import Column, Facing, Pile, Whose
from simulator.language.translation import cards, choices, columns, dice, events, numbers, picking, places, players
from simulator.language.translation.code import Operand, Register
from simulator.language.translation.scope import Node, Scope, contains, kind_of, part, parts
from simulator.language.translation.selections import Cards, Deed, Picked, PileRef, Way

_USUAL_NAMES = {
    "deck": ("deck", "draw pile", "draw deck", "stock"),
    "hand": ("hand",),
    "discards": ("discards", "discard pile"),
}
# For each verb, where cards come from and go to unless the sentence says.
_USUAL = {
    "move": ("box", ""), "play": ("hand", ""), "take": ("", "hand"), "discard": ("hand", "discards"),
    "draw": ("deck", "hand"), "deal": ("deck", "hand"), "give": ("hand", "hand"), "remove": ("", ""),
    "shuffle_into": ("box", ""), "deal_to_pile": ("deck", ""), "refill": ("deck", "hand"),
}  # fmt: skip
_PileOfSeat = Callable[[Scope, Operand], PileRef]
_EVENTS = {"play": "play", "take": "take", "discard": "discard", "draw": "draw", "deal": "draw"}
MOVES = (
    *_USUAL,
    "shuffle",
    "swap",
    "pass_piles",
    "reveal",
    "show",
    "look_at",
    "roll",
    "turn",
    "mark",
    "play_again",
    "choose_cards",
)


def usual_pile(scope: Scope, name: str, seat: Operand | None, way: str) -> PileRef:
    script = scope.tables.script
    found = (script.vocabulary.find(spelling, "PILE") for spelling in _USUAL_NAMES.get(name, ()))
    pile: Pile | None = script.box if name == "box" else next(filter(None, found), None)
    if pile is None:
        lacking = f'There is no pile called "{name}", so say' if name else "Say"
        likely = [each for each in script.declared.piles if (each.facing is Facing.DOWN) == (name == "deck")]
        example = f"{way} {likely[0].name if likely else 'PILE'}"
        raise scope.error(f'{lacking} where the cards {"come from" if way == "from" else "go"}, as in "{example}".')
    if pile.whose is Whose.TABLE:
        scope.note(f"{way} {pile.name}")
        return PileRef(scope.tables.pile(pile), scope.tables.zero)
    seat = scope.need_actor(f'it is not clear whose "{pile.name}" is meant') if seat is None else seat
    scope.note(f"{way} {players.whose(scope, seat)} {pile.name}")
    return PileRef(scope.tables.pile(pile), seat)


def from_usual(scope: Scope, name: str) -> Callable[[], Cards]:
    return lambda: places.in_piles(scope, [usual_pile(scope, name, None, "from")])


def carry_out(scope: Scope, node: Node) -> None:
    kind = kind_of(node)
    children = node.children
    match kind:
        case "deal":
            _deal(scope, node)
        case "refill":
            _refill(scope, node)
        case "give":
            who = children[1] if kind_of(children[0]) == "selections" else children[0]
            seat = players.one_player(scope, who, "give")
            _move(scope, node, _pile_for_gift(scope, node, seat))
        case "remove":
            _move(scope, node, PileRef(scope.tables.pile(scope.tables.out_of_game()), scope.tables.zero))
        case "shuffle_into":
            target = places.one_pile(scope, children[1])
            _move(scope, node, target, MIXED)
            _shuffle(scope, target)
        case "shuffle":
            choices.begin(scope, "shuffle")
            _shuffle(scope, places.one_pile(scope, children[0]))
        case "swap":
            _swap(scope, *children)
        case "pass_piles":
            _pass_piles(scope, children[0].thing, kind_of(children[1]) == "left")
        case "reveal" | "show" | "look_at":
            _show(scope, node)
        case "roll":
            dice.roll(scope, children[0])
        case "turn":
            dice.turn(scope, *children)
        case "mark":
            _mark(scope, *children)
        case "play_again":
            card = cards.card(scope, children[0])
            choices.begin(scope, "play")
            events.after_moving(scope, "play", card)
        case "choose_cards":
            picking.pick(scope, children[0], Deed("choose", preferences=children[1:]))
        case _ if part(node, "to_either", "to_each"):
            _move_to_several(scope, node)
        case _ if _goes_by_its_own_word(scope, node):
            _move_each_to_its_pile(scope, node)
        case _:
            end = part(node, "on_top", "underneath")
            target = places.one_pile(scope, end.children[0]) if end else usual_pile(scope, _USUAL[kind][1], None, "to")
            if end and kind_of(end) == "underneath":
                places.keep_ordered(scope, [target])
            _move(scope, node, target, UNDER if end and kind_of(end) == "underneath" else 0)


def _pile_for_gift(scope: Scope, node: Node, seat: Operand) -> PileRef:
    """Their hand or, in a game with none, their pile of the same name as the giver's."""
    named = [each.children[-1].thing for each in part(node, "selections").find_data("pile")]
    if len(named) == 1 and named[0].whose is Whose.PLAYER and not scope.tables.script.vocabulary.find("hand", "PILE"):
        scope.note(f"to their {named[0].name}")
        return PileRef(scope.tables.pile(named[0]), seat)
    return usual_pile(scope, "hand", seat, "to")


def _move_to_several(scope: Scope, node: Node) -> None:
    """To each of some piles, or to whichever of them is chosen."""
    piles = part(node, "to_either", "to_each")

    def move_to(pile: Node, inner: Scope) -> None:
        if offer := inner.open_offer:
            offer.pile = places.one_pile(inner, pile)
        children = [Tree("on_top", [pile]) if child is piles else child for child in node.children]
        carry_out(inner, Tree(node.data, children, node.meta))

    if kind_of(piles) == "to_each":
        for pile in piles.children:
            move_to(pile, scope)
        return
    scope.note("whoever does it chooses which pile")
    with scope.until() as none:
        choices.choose_among(scope, [partial(move_to, pile) for pile in piles.children], None, none)


def _is_just_it(selections: Node) -> bool:
    return all(part(each.children[-1], "that_card") for each in selections.children)


def _goes_by_its_own_word(scope: Scope, node: Node) -> bool:
    """In "put a marker into the pile of its colour", a marker with no colour cannot be what "its" means."""
    destination = part(node, "on_top", "underneath")
    if not contains(destination, "its_column") or _is_just_it(node.children[0]):
        return False
    column = next(destination.find_data("its_column")).children[0].thing
    described = (part(each.children[-1], "kinds") for each in node.children[0].children)
    fixed = [None if kinds is None else columns.fixed_kinds(scope, kinds) for kinds in described]
    return not isinstance(column, Column) or any(kinds is None or kinds & column.cells.keys() for kinds in fixed)


def _move_each_to_its_pile(scope: Scope, node: Node) -> None:
    """Each card is picked before its pile is known."""
    kind = kind_of(node)
    it: Node = Tree("selections", [Tree("selection", [Tree("placed", [Tree("that_card", [])])])])
    move_it = Tree(kind, [it, part(node, "on_top", "underneath")])
    deed = Deed(
        "move" if kind == "deal_to_pile" else kind,
        default=from_usual(scope, _USUAL[kind][0]),
        each=lambda inner, card, _: carry_out(inner.saying(it=card, its_source=""), move_it),
        preferences=parts(node, "prefer", "avoid"),
    )
    picking.pick_all(scope, node.children[0], deed)


def _deal(scope: Scope, node: Node) -> None:
    who = node.children[1]
    is_to_all = players.is_just_a_player(who) and not players.is_anyone(scope, who)
    if players.is_anyone(scope, who):
        seats: Operand = scope.get(Op.SEAT, players.one_player(scope, who, "deal"))
    else:
        seats = players.seats(scope, who)
    choices.begin(scope, "deal")
    pile = _pile_dealt_to(scope, node)
    is_even = scope.is_main and scope.actor is None and (players.is_all(who) or is_to_all)
    selections = node.children[0].children
    amount, description = selections[0].children[0], selections[0].children[-1]
    is_all = kind_of(amount) == "all_of" or (amount is description and kind_of(description) == "placed")
    if is_all and len(selections) == 1 and not contains(description, *cards.ONE_CARD):
        _deal_out(scope.but(is_even=is_even), seats, description, pile)
        return
    with scope.each_seat(seats) as (seat, _):
        inner = scope.saying(they=seat).but(actor=seat, is_even=is_even)
        _move(inner, node, pile(inner, seat))


def _pile_dealt_to(scope: Scope, node: Node) -> _PileOfSeat:
    if len(node.children) < 3:
        return lambda inner, seat: usual_pile(inner, "hand", seat, "to")
    pile: Pile = node.children[2].thing
    if pile.whose is Whose.TABLE:
        raise scope.error(f"{pile.name} is the table's, and not each player's. Write \"deal 1 card to {pile.name}\".")
    return lambda _, seat: PileRef(scope.tables.pile(pile), seat)


def _some(count: Node, description: Node) -> Node:
    return Tree("selections", [Tree("selection", [Tree("exactly_so_many", [count]), description])])


def _deal_out(scope: Scope, seats: Operand, description: Node, pile: _PileOfSeat) -> None:
    """As evenly as they go, with any odd cards to the earliest seats."""
    left = scope.get(Op.COUNT, cards.resolve(scope, description, from_usual(scope, "deck")).register)
    to_go = scope.get(Op.COUNT_SEATS, seats)
    scope.note("they are shared out evenly, with any odd ones going from the first player on")
    with scope.each_seat(seats, scope.tables.first_player) as (seat, _):
        share = scope.get(Op.DIVIDE, scope.get(Op.ADD, left, scope.get(Op.SUBTRACT, to_go, scope.tables.one)), to_go)
        inner = scope.saying(they=seat, number=share).but(actor=seat)
        deal = Tree("deal", [_some(Tree("that_number", []), description)])
        _move(inner, deal, pile(inner, seat))
        scope.emit(Op.SUBTRACT, left, left, share)
        scope.emit(Op.SUBTRACT, to_go, to_go, scope.tables.one)


def _refill(scope: Scope, node: Node) -> None:
    """It draws what a pile lacks, or as much of that as there is."""
    pile = part(node, "pile", "that_pile", "all_piles")
    target = places.one_pile(scope, pile) if pile else usual_pile(scope, "hand", None, "to")
    kinds = part(node, "kinds") or Tree("kinds", [Tree("noun", [Tree("any_card", [])])])
    held = cards.among(scope, Tree("described", [kinds]), places.in_piles(scope, [target]))
    wanted = numbers.number(scope, node.children[1 if pile else 0])
    inner = scope.saying(number=scope.get(Op.SUBTRACT, wanted, scope.get(Op.COUNT, held))).but(if_able=True)
    source = [Tree("within", [piles]) for piles in parts(node, "piles")]
    verb = "draw" if target.plan.pile.whose is Whose.PLAYER else "deal_to_pile"
    _move(inner, Tree(verb, [_some(Tree("that_number", []), Tree("described", [kinds, *source]))]), target)
    scope.said.those, scope.said.number = inner.said.those, inner.said.number


def _luck_of(scope: Scope, found: Cards, target: PileRef) -> int:
    """How a card that comes off a face-down pile counts towards its rating, if it does."""
    if scope.is_even:
        return DEALT
    is_shared = all(ref.plan.pile.whose is Whose.TABLE for ref in found.piles)
    is_turned_up = scope.actor is not None and target.plan.pile.facing is Facing.UP
    return DRAWN if is_shared and (target.plan.pile.whose is Whose.PLAYER or is_turned_up) else 0


def _move(scope: Scope, node: Node, target: PileRef, manner: int = 0) -> None:
    kind = kind_of(node)
    verb = {"shuffle_into": "shuffle", "deal": "draw", "deal_to_pile": "move"}.get(kind, kind)
    event = _EVENTS.get(kind)

    def manner_of(picked: Picked) -> int:
        found = picked.found
        if target.plan.is_ordered and not manner & MIXED and picked.way is Way.ALL:
            for ref in found.piles:  # so that they keep their order
                ref.plan.is_ordered |= (
                    ref.plan.pile.facing is Facing.UP and ref.plan.pile is not scope.tables.script.box
                )
        is_face_down = bool(found.piles) and all(ref.plan.pile.facing is Facing.DOWN for ref in found.piles)
        is_shown = found.is_named or picked.how_many == "of_each"
        is_by_chance = picked.way is Way.TOP and is_face_down and not found.is_filtered
        return manner | (SHOWN if is_shown else 0) | (_luck_of(scope, found, target) if is_by_chance else 0)

    def note_haul(picked: Picked) -> None:
        piles = [ref.plan.pile for ref in picked.found.piles]
        is_shared = bool(piles) and all(pile.whose is Whose.TABLE and pile.facing is Facing.UP for pile in piles)
        if is_shared and picked.way is not Way.CHOSEN and target.plan.pile.whose is Whose.PLAYER:
            scope.tables.hauls.add(id(scope.sentence))

    def each(inner: Scope, card: Operand, picked: Picked) -> None:
        note_haul(picked)
        inner.emit(Op.MOVE, card, target.plan.first, target.seat, manner_of(picked), remark=verb)
        if kind == "play" and inner.tables.uses("whoever_played") and inner.actor is not None:
            inner.emit(Op.PLAYED, players.played_by(inner.tables), card, inner.actor)
        if event:
            events.after_moving(inner, event, card)

    def together(inner: Scope, among: Register, picked: Picked) -> None:
        note_haul(picked)
        inner.emit(Op.MOVE_ALL, among, target.plan.first, target.seat, manner_of(picked), remark=verb)

    def off_the_top(inner: Scope, drawn: Register, wanted: Operand, picked: Picked) -> None:
        refs = (picked.found.piles[0], target)
        how = manner_of(picked) | (FROM_BOTTOM if picked.found.end else 0)
        inner.emit(Op.COPY, CHOSEN_CARD, inner.tables.none)
        with inner.until() as nobodys:
            for ref in refs:
                if ref.plan.pile.whose is Whose.PLAYER:
                    inner.emit(Op.IF_EQUAL, ref.seat, inner.tables.none, nobodys)
            numbers = (inner.get(Op.ADD, inner.constant(ref.plan.first), ref.seat) for ref in refs)
            inner.emit(Op.DRAW, drawn, *numbers, wanted, how, remark=verb)

    is_noticed = (event and events.is_heard(scope, event)) or (kind == "play" and scope.tables.uses("whoever_played"))
    deed = Deed(
        verb,
        default=from_usual(scope, _USUAL[kind][0]),
        each=each,
        together=None if is_noticed else together,
        off_the_top=None if is_noticed else off_the_top,
        preferences=parts(node, "prefer", "avoid"),
        gains=target.plan.pile.whose is Whose.PLAYER and target.seat is scope.actor,
        target=target,
    )
    if kind == "move":
        deed.words = f"moves {{card}} to {choices.as_template(target.plan.pile.name)}"
    selections = part(node, "selections")
    if _USUAL[kind][0] == "box" and scope.exits.loop and not (scope.in_setup or scope.in_example):
        _refuse_if_it_may_mean_gathering(scope, selections.children[-1])
    if kind == "move" and not cards.has_place(selections.children[-1].children[-1]) and contains(node, "showing"):
        for selection in selections.children:
            _set_out(scope, *dice.set_out(selection), deed)
    else:
        picking.pick_all(scope, selections, deed)


def _refuse_if_it_may_mean_gathering(scope: Scope, selection: Node) -> None:
    """In a new deal, "all cards" would leave out those that were played in the last."""
    description = selection.children[-1]
    if kind_of(selection.children[0]) == "all_of" and not cards.has_place(description):
        which = scope.text_of(description)
        either = (
            f'"all {which} from everywhere" to gather them in, or "all {which} from the box" for those not yet used'
        )
        raise scope.error(f"after the setup, say where they come from. Write {either}.")


def _set_out(scope: Scope, selection: Node, face: Node, deed: Deed) -> None:
    picking.pick(scope, selection, deed)
    if face is not None:
        assert scope.said.those
        with scope.each_card(scope.said.those) as (die, _):
            dice.show(scope, die, face)


def _shuffle(scope: Scope, ref: PileRef) -> None:
    if ref.plan.pile.facing is not Facing.PRIVATE:
        places.keep_ordered(scope, [ref])
    choices.chance(scope)
    scope.emit(Op.SHUFFLE, ref.plan.first, ref.seat)


def _swap(scope: Scope, first: Node, second: Node) -> None:
    """Both lots are picked before either moves."""
    lots: list[tuple[Register, PileRef]] = []

    def keep(inner: Scope, among: Register, picked: Picked) -> None:
        found = picked.found.piles or _pile_named_in(inner, picked.description)
        if len(found) != 1 or found[0].seat is None:
            raise scope.error(
                'each side of a swap must be from one pile, as in "swap a card in your hand with a card in row".'
            )
        lots.append((among, found[0]))

    for selection in (first, second):
        picking.pick(scope, selection, Deed("swap", together=keep))
    (ours, our_pile), (theirs, their_pile) = lots
    waiting = scope.tables.pile(our_pile.plan.pile, in_passing=True)
    scope.emit(Op.MOVE_ALL, ours, waiting.first, our_pile.seat, 0)
    scope.emit(Op.MOVE_ALL, theirs, our_pile.plan.first, our_pile.seat, 0, remark="move")
    scope.emit(Op.MOVE_ALL, ours, their_pile.plan.first, their_pile.seat, 0, remark="move")


def _pile_named_in(scope: Scope, description: Node) -> tuple[PileRef, ...]:
    """The pile of "the top card of deck"."""
    source = description.children[0]
    is_by_position = isinstance(source, Tree) and kind_of(source) in ("end_card", "end_cards", "card_at")
    return cards.source(scope, source.children[-1]).piles if is_by_position else ()


def _pass_piles(scope: Scope, pile: Pile, to_left: bool) -> None:
    tables = scope.tables
    if pile.whose is not Whose.PLAYER:
        raise scope.error(f"there is only one {pile.name}, so it cannot be passed round.")
    choices.begin(scope, "pass")
    choices.chance(scope)
    own, waiting = tables.pile(pile), tables.pile(pile, in_passing=True)
    with scope.each_seat(players.still_in(scope), tables.zero) as (seat, _):
        scope.emit(Op.MOVE_ALL, scope.get(Op.PILE, own.first, seat), waiting.first, seat, 0)
    with scope.each_seat(players.still_in(scope), tables.zero) as (seat, _):
        neighbour = scope.get(Op.NEXT_SEAT, players.still_in(scope), seat, tables.one if to_left else tables.none)
        scope.emit(Op.MOVE_ALL, scope.get(Op.PILE, waiting.first, seat), own.first, neighbour, 0, remark="move")


def _show(scope: Scope, node: Node) -> None:
    kind = kind_of(node)
    selection = part(node, "selection")
    if kind == "look_at":
        seats: Operand = scope.get(Op.SEAT, scope.need_actor("nobody can look"))
    elif kind == "reveal":
        seats = scope.tables.everybody
    else:
        who = next(child for child in node.children if child is not selection)
        is_chosen = players.is_anyone(scope, who)
        seats = scope.get(Op.SEAT, players.one_player(scope, who, "show")) if is_chosen else players.seats(scope, who)

    def together(inner: Scope, among: Register, picked: Picked) -> None:
        choices.chance(inner)
        inner.emit(Op.SHOW, among, seats, int(picked.found.end is not None or picked.way is Way.TOP))

    verb = {"look_at": "look at", "reveal": "reveal"}.get(kind, "show")
    picking.pick(scope, selection, Deed(verb, from_usual(scope, "hand"), together=together))


def _mark(scope: Scope, selection: Node, state: Node) -> None:
    mark = scope.tables.counter(state.children[0].thing)
    value = scope.constant(int(kind_of(state) == "flagged"))
    deed = Deed(
        "mark",
        cards.own_unless_all(scope, selection),
        each=lambda inner, card, _: inner.emit(Op.SET_MARK, mark, card, value),
    )
    picking.pick(
        scope, selection, replace(deed, words=f"marks {{card}} as {choices.as_template(scope.text_of(state))}")
    )
