"""Descriptions of cards: where they are, and which of them are meant."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from lark import Tree

from simulator.language.machine.instructions import UNDER, Op, Summary
from simulator.language.machine.records import FACE
from simulator.language.reading.names import Column, Definition, Facing, Holds, Pile, Tag, Whose
from simulator.language.translation import columns, conditions, melding, numbers, players
from simulator.language.translation.code import Operand, Register
from simulator.language.translation.scope import Node, Scope, contains, kind_of, name_of, part, parts
from simulator.language.translation.selections import Cards, Default, PileRef

MEND_FIRST = "has to be mended first."
OWNERS = ("you", "they", "owned_by", "defined_players", "opponents", "teammates")
ONE_CARD = ("that_card", "this_card", "that_tag", "end_card", "card_at")
_PLACES = ("within", "from_top", "from_bottom", "within_owned", "in_the_game", "from_everywhere")
_MANNERS = ("at_random", "all_alike", "all_different", "per_player", "left_there")
_OF_A_CHOICE = ("all_alike", "all_different", "of_each_word")


def pile_ref(scope: Scope, node: Node, owner: Operand | None = None) -> PileRef:
    """`owner` is that of the pile before it in a list."""
    if kind_of(node) == "that_pile":
        ref: PileRef = scope.need(scope.pile, "that pile", 'It is the "(a pile)" of a named action.')
        return ref
    if kind_of(node) == "pile_of_word":
        return _pile_of_word(scope, node)
    pile: Pile = node.children[-1].thing
    plan = scope.tables.pile(pile)
    if pile.whose is Whose.TABLE:
        if len(node.children) > 1 and not (scope.tables.seats == 1 or scope.tables.script.declared.cooperative):
            raise scope.error(f'there is one {pile.name}, and it is the table\'s. Write just "{pile.name}".')
        return PileRef(plan, scope.tables.zero)
    if kind_of(node) == "all_piles":
        return PileRef(plan, None)
    if len(node.children) > 1:
        return PileRef(plan, players.owner(scope, node.children[0]))
    if owner is None:
        owner = scope.need_actor(f'it is not clear whose "{pile.name}" is meant')
        scope.note(f"{players.whose(scope, owner)} {pile.name}")
    return PileRef(plan, owner)


def _pile_of_word(scope: Scope, node: Node) -> PileRef:
    """Each word of a column has a pile, such as "red pile". It is found as an offset from the first of them."""
    tables = scope.tables
    word = numbers.value(scope, node.children[-1])
    if word.column is None or word.column.holds is not Holds.WORDS:
        raise scope.error(f'"{scope.text_of(node)}" needs a column of words, such as a colour.')
    tags = [tag for tag in tables.tags(word.column) if tag is not word.column.wild]
    found = {tag: tables.script.vocabulary.find(f"{tag.name} pile", "PILE") for tag in tags}
    plans = {tag: tables.pile(pile) for tag, pile in found.items() if pile}
    if len(plans) < len(tags) or len({(plan.pile.whose, plan.pile.facing) for plan in plans.values()}) > 1:
        names = ", ".join(f"{tag.name} pile" for tag in tags[:12])
        raise scope.error(f'each {word.column.name} needs a pile. Declare them on one line: "{names}, face up".')
    first = min(plans.values(), key=lambda plan: plan.first)
    if first.pile.facing is not Facing.UP or first.pile.refill:
        raise scope.error(f'"{scope.text_of(node)}" is for piles that are face up, and never refilled.')
    seat = pile_ref(scope, Tree("pile", [*node.children[:-1], name_of("PILE", first.pile)])).seat
    offset = scope.copy(tables.none)
    for tag, plan in plans.items():
        plan.is_ordered |= not scope.is_bot
        with scope.until() as other:
            scope.emit(Op.IF_UNEQUAL, word.cell, scope.constant(tables.word(tag)), other)
            scope.emit(Op.IF_EQUAL, seat, tables.none, other)
            scope.emit(Op.ADD, offset, seat, scope.constant(plan.first - first.first))
    called = replace(first.pile, name=f"the {word.column.name}'s pile")
    return PileRef(replace(first, pile=called), offset)


def one_pile(scope: Scope, node: Node) -> PileRef:
    ref = pile_ref(scope, node)
    if ref.seat is None:
        raise scope.error(f'this needs one pile, and "{scope.text_of(node)}" is several. Start with "each player".')
    return ref


def in_piles(scope: Scope, refs: Sequence[PileRef]) -> Cards:
    register = None
    for ref in refs:
        if ref.seat is None:
            more = scope.get(Op.ALL_PILES, ref.plan.first)
        else:
            more = scope.get(Op.PILE, ref.plan.first, ref.seat)
        register = more if register is None else scope.get(Op.UNION, register, more)
    assert register
    is_secret = scope.is_bot and not all(ref.is_seen_by(scope.viewer) for ref in refs)
    return Cards(register, tuple(refs), is_whole=True, is_secret=is_secret)


def owned_by(scope: Scope, seat: Operand) -> Cards:
    theirs = [PileRef(plan, seat) for plan in scope.tables.piles.values() if plan.pile.whose is Whose.PLAYER]
    is_secret = scope.is_bot and not all(ref.is_seen_by(scope.viewer) for ref in theirs if not ref.plan.like)
    return Cards(scope.get(Op.OWNED, seat), owner=seat, is_secret=is_secret)


def seen_by(scope: Scope, seat: Operand) -> Register:
    """The cards of the table's piles and of a seat's own that it can see."""
    plans = [plan for plan in scope.tables.piles.values() if not plan.like]
    refs = [PileRef(plan, seat if plan.pile.whose is Whose.PLAYER else scope.tables.zero) for plan in plans]
    return in_piles(scope, [ref for ref in refs if ref.is_seen_by(seat)]).register


def everywhere(scope: Scope) -> Cards:
    return Cards(scope.get(Op.FIXED, scope.tables.fixed_set(frozenset(range(len(scope.tables.script.deck.kinds))))))


def actors_cards(scope: Scope) -> Cards:
    """What a description with no place counts."""
    if scope.actor is None:
        raise scope.error('say where these cards are, as in "in PILE", "in all PILEs" or "in the game".')
    scope.note(f"it counts among all {players.whose(scope, scope.actor)} cards")
    return owned_by(scope, scope.actor)


def own_unless_all(scope: Scope, selection: Node) -> Default:
    """The place of some cards that are to be changed where they lie, if the sentence gives none."""

    def default() -> Cards:
        if kind_of(selection.children[0]) == "all_of":
            which = scope.text_of(selection.children[-1])
            raise scope.error(f'say whose, as in "all your {which}" or "all {which} in the game".')
        return actors_cards(scope)

    return default


def just(scope: Scope, card: Operand) -> Cards:
    return Cards(scope.get(Op.ONLY, card), card=card, is_whole=True)


def keep_ordered(scope: Scope, refs: Sequence[PileRef]) -> None:
    """Only the piles whose order the rules mention keep one."""
    for ref in refs:
        if ref.plan.pile is scope.tables.script.box or (scope.is_bot and not ref.plan.is_ordered):
            raise scope.error(f"{ref.plan.pile.name} has no order, so it has no top or first card. Use another pile.")
        ref.plan.is_ordered = True


def looked_into(scope: Scope, cards: Cards, only_known: bool = False) -> Cards:
    """Call this before going by what cards are. A bot may do so only where its seat knows."""
    if not cards.is_secret:
        return cards
    if not (only_known or cards.owner is scope.viewer) or cards.is_filtered:
        raise scope.error('a bot cannot see these cards. It can count them, or ask for the "known cards" among them.')
    return replace(cards, register=scope.get(Op.KNOWN, cards.register, scope.viewer), is_secret=False)


def resolve(scope: Scope, node: Node, default: Default = None, as_a_choice: bool = False) -> Cards:
    """`default` gives the place, for a description that names none.

    Words such as "of one colour" fit some cards together, and so are left to a caller that takes it `as_a_choice`.
    """
    if (together := part(node, *_OF_A_CHOICE)) and not as_a_choice:
        fix = 'Choose such cards, ask whether a pile has some, or count "the largest set of one COLUMN in PILE".'
        raise scope.error(f'"{scope.text_of(together)}" does not say which cards are meant here. {fix}')
    qualifiers = [child for child in node.children[1:] if kind_of(child) not in ("kinds", *OWNERS)]
    kinds = part(node, "kinds") if kind_of(node) == "described" else None
    cards = _place(scope, node, kinds, qualifiers, default)
    cards = melding.split(scope, node, cards, as_a_choice)
    apart = (*_PLACES, *_MANNERS, *melding.QUALIFIERS, "with_extreme")
    filters = [each for each in qualifiers if kind_of(each) not in apart]
    if kinds is not None:
        filters.insert(0, kinds)
        cards = replace(cards, is_whole=False)
        if contains(kinds, "known", "unseen") and not scope.is_bot:
            raise scope.error('only a bot can speak of "known" or "unseen" cards.')
        if contains(kinds, "known"):
            cards = looked_into(scope, cards, only_known=True)
    fixed = [columns.fixed_kinds(scope, each) for each in filters]
    cards = _keep_kinds(scope, cards, [each for each in fixed if each is not None])
    for each, is_fixed in zip(filters, fixed, strict=True):
        if is_fixed is None:
            cards = _narrow(scope, looked_into(scope, cards), each)
            cards = replace(cards, is_filtered=True, card=None)
    for each in parts(node, "with_extreme"):
        cards = replace(
            cards, register=_keep_extreme(scope, looked_into(scope, cards), each), is_filtered=True, card=None
        )
    return cards


def card(scope: Scope, node: Node) -> Operand:
    """Of several that fit, it is the first in the sheet."""
    cards = source(scope, node) if kind_of(node) in ONE_CARD else resolve(scope, node, lambda: actors_cards(scope))
    cards = looked_into(scope, cards)
    if cards.card is None and not contains(node, "with_extreme") and not cards.is_named:
        scope.note(f'if "{scope.text_of(node)}" is several cards, the first of them in the sheet is meant')
    return scope.get(Op.FIRST, cards.register) if cards.card is None else cards.card


def count(scope: Scope, node: Node, found: Register) -> Operand:
    """How many of some cards a description could pick. "Of one colour" is the most that there are of any one."""
    if melding.of_noun(node):
        raise scope.error('melds cannot be counted. Count "cards in melds", or ask whether a pile "has a meld".')
    if part(node, "of_each_word"):
        resolve(scope, node)  # which refuses it
    manners = parts(node, "all_alike", "all_different")
    if len(manners) > 1:
        raise scope.error("this can count cards that are alike in one column, or that differ in one. Define a meld.")
    if not manners:
        return scope.get(Op.COUNT, found)
    is_alike = kind_of(manners[0]) == "all_alike"
    column = manners[0].children[0].thing
    scope.note(f"it counts {'the most that share a' if is_alike else 'each different'} {column.name}")
    return columns.summary(scope, column, found, Summary.LARGEST_SET if is_alike else Summary.DIFFERENT)


def among(scope: Scope, node: Node, cards: Cards, to_count: bool = False) -> Register:
    """Those of some cards that fit a description."""
    found = resolve(scope, node, lambda: cards, to_count and not melding.of_noun(node))
    return scope.get(Op.SHARED, found.register, cards.register) if has_place(node) else found.register


def has_place(node: Node) -> bool:
    if kind_of(node) == "placed" or parts(node, *_PLACES, *OWNERS):
        return True
    return any(_is_placed_kind(inner) for inner in part(node, "kinds").iter_subtrees())


def _is_placed_kind(node: Node) -> bool:
    if kind_of(node) == "defined_kind":
        tree = node.children[0].thing.sentence.tree
        return tree is None or has_place(tree)
    return kind_of(node) == "unseen"


def _place(scope: Scope, node: Node, kinds: Node, qualifiers: Sequence[Node], default: Default) -> Cards:
    places = [each for each in qualifiers if kind_of(each) in _PLACES]
    owner = players.owner(scope, node.children[0]) if kinds is not None and node.children[0] is not kinds else None
    inner = scope if owner is None else scope.but(actor=owner)
    found = [source(scope, node.children[0])] if kinds is None else []
    found += [_qualified_place(inner, each) for each in places]
    if sum(bool(each.piles) for each in found) > 1:
        raise scope.error(
            f'"{scope.text_of(node)}" is given two places. Put brackets round the one that is meant apart.'
        )
    if found:
        cards = found[-1] if found[-1].piles else found[0]
        for other in found:
            if other is not cards:
                register = scope.get(Op.SHARED, cards.register, other.register)
                cards = Cards(register, is_whole=True, is_filtered=True, is_secret=cards.is_secret or other.is_secret)
        return cards
    if owner is not None:
        return owned_by(scope, owner)
    if has_place(node):
        return everywhere(scope)
    if default is None:
        words = f'say where "{scope.text_of(node)}" comes from, as in "from your hand" or "in the box".'
        if contains(node, "any_die"):
            words += ' Dice lie in piles too: "put all dice into PILE" in the setup, and then "roll all dice in PILE".'
        elif contains(node, "within"):
            words += (
                " A place goes with the nearest cards before it, so put it first, or put brackets round the number."
            )
        raise scope.error(words)
    return default()


def _qualified_place(scope: Scope, node: Node) -> Cards:
    match kind_of(node):
        case "within":
            return source(scope, node.children[0])
        case "within_owned":
            return owned_by(scope, players.owner(scope, node.children[0]))
        case "in_the_game" | "from_everywhere":
            tables = scope.tables
            plans = [plan for plan in tables.piles.values() if plan.pile in tables.script.declared.piles]
            if kind_of(node) == "from_everywhere":
                plans.append(tables.pile(tables.script.box))
            refs = [PileRef(plan, None if plan.pile.whose is Whose.PLAYER else tables.zero) for plan in plans]
            return in_piles(scope, refs) if refs else just(scope, tables.none)
    cards = source(scope, node.children[0])
    keep_ordered(scope, cards.piles)
    return replace(cards, end=UNDER if kind_of(node) == "from_bottom" else 0)


def source(scope: Scope, node: Node) -> Cards:
    said = scope.said
    match kind_of(node):
        case "piles":
            refs: list[PileRef] = []
            for child in node.children:
                earlier = [ref.seat for ref in refs if ref.plan.pile.whose is Whose.PLAYER]
                refs.append(pile_ref(scope, child, earlier[-1] if earlier else None))
            return in_piles(scope, refs)
        case "that_card":
            return just(scope, it(scope))
        case "this_card":
            return just(scope, scope.need(scope.this, "this", "It can only be used in a card's own text."))
        case "that_tag":
            tag: Tag = node.children[0].thing
            return just(scope, scope.need(said.by_tag.get(tag), f"that {tag.name}", f"No {tag.name} comes before it."))
        case "those_cards":
            fix = "Draw, reveal or choose some cards before it."
            return Cards(scope.need(said.those, scope.text_of(node), fix), is_whole=True)
        case "the_rest":
            fix = 'It follows a step such as "take 1 of those cards".'
            return Cards(scope.need(said.rest, "the rest", fix), is_whole=True)
        case "all_but_top":
            whole = source(scope, node.children[0])
            keep_ordered(scope, whole.piles)
            top = scope.get(Op.END_CARDS, whole.register, scope.tables.one, 0)
            return replace(whole, register=scope.get(Op.WITHOUT, whole.register, top), is_filtered=True)
        case "defined_group":
            definition: Definition = node.children[-1].thing
            inner = scope.as_player(players.owner(scope, node.children[0])) if len(node.children) > 1 else scope
            inner = defining(inner, definition)
            return replace(resolve(inner, definition.sentence.tree, lambda: actors_cards(inner)), is_whole=True)
        case "bracketed_cards":
            return resolve(scope, node.children[0], lambda: actors_cards(scope))
        case "both_cards":
            one, other = (resolve(scope, child, lambda: actors_cards(scope)) for child in node.children)
            register = scope.get(Op.UNION, one.register, other.register)
            return Cards(register, is_whole=True, is_filtered=True, is_secret=one.is_secret or other.is_secret)
    return _by_position(scope, node)


def it(scope: Scope) -> Operand:
    found: Operand = scope.need(scope.said.it, "it", "Choose, draw or move a card before it, in the same block.")
    if scope.said.its_source:
        scope.note(f'"it" is {scope.said.its_source}')
    return found


def defining(scope: Scope, definition: Definition) -> Scope:
    """Within a definition, "you" is whoever is being spoken of."""
    if definition.sentence.tree is None:
        raise scope.error(f'the definition of "{definition.name}" {MEND_FIRST}')
    if scope.is_by_another and definition.terminal == "NUMBER" and _is_unclear_whose(definition):
        name = definition.name
        raise scope.error(f'"{name}" depends on who "you" is. Write "your {name}" or "their {name}".')
    inner = scope.inside(definition.sentence)
    return inner if scope.actor is None else inner.but(you=scope.actor)


def _is_unclear_whose(definition: Definition) -> bool:
    return not definition.is_personal and contains(definition.sentence.tree, "you", "your_turn_now")


def _by_position(scope: Scope, node: Node) -> Cards:
    cards = source(scope, node.children[-1])
    if len(cards.piles) > 1 or cards.piles[0].seat is None:
        fix = 'Give each its own line under "choose one:", or list them for an action that takes "(a pile)".'
        raise scope.error(f'"{scope.text_of(node.children[-1])}" is several piles, and each has its own order. {fix}')
    keep_ordered(scope, cards.piles)
    if kind_of(node) == "card_at":
        position = numbers.number(scope, node.children[0])
        before = scope.get(Op.END_CARDS, cards.register, scope.get(Op.SUBTRACT, position, scope.tables.one), UNDER)
        found = scope.get(Op.WITHOUT, scope.get(Op.END_CARDS, cards.register, position, UNDER), before)
        return replace(just(scope, scope.get(Op.FIRST, found)), is_secret=cards.is_secret)
    end = UNDER if kind_of(node.children[0]) == "bottom" else 0
    fixed = columns.fixed_kinds(scope, node.children[-2])
    cards = (
        _narrow(scope, looked_into(scope, cards), node.children[-2])
        if fixed is None
        else _keep_kinds(scope, cards, [fixed])
    )
    if kind_of(node) == "end_cards":
        found = scope.get(Op.END_CARDS, cards.register, numbers.number(scope, node.children[1]), end)
        return Cards(found, is_whole=True, is_filtered=True, end=end, is_secret=cards.is_secret)
    ref = cards.piles[0]
    if len(cards.piles) == 1 and ref.seat is not None and fixed is not None and not cards.is_filtered:
        one = scope.get(Op.END_CARD, ref.plan.first, ref.seat, end)
    else:
        one = scope.get(Op.FIRST, scope.get(Op.END_CARDS, cards.register, scope.tables.one, end))
    return replace(just(scope, one), end=end, is_secret=cards.is_secret)


def _keep_kinds(scope: Scope, cards: Cards, fixed: Sequence[frozenset[int]]) -> Cards:
    deck = scope.tables.script.deck
    kinds = frozenset(range(len(deck.kinds))).intersection(*fixed)
    is_named = len(kinds) == 1
    if len(kinds) == len(deck.kinds):
        return replace(cards, is_named=is_named, kinds=kinds)
    is_a_sort = kinds in (frozenset(range(deck.rated)), frozenset(range(deck.rated, len(deck.kinds))))
    if not is_a_sort:  # a bot can tell dice from cards
        cards = looked_into(scope, cards)
    if is_named:
        register = scope.get(Op.KEEP_NAME, cards.register, scope.constant(min(kinds) + 1))
    else:
        register = scope.get(Op.KEEP, cards.register, scope.tables.fixed_set(kinds))
    is_filtered = cards.is_filtered or not is_a_sort
    return replace(cards, register=register, card=None, is_filtered=is_filtered, is_named=is_named, kinds=kinds)


def _narrow(scope: Scope, cards: Cards, node: Node) -> Cards:
    """By one word or qualifier, whose meaning is only known in play."""
    fixed = columns.fixed_kinds(scope, node)
    if fixed is not None:
        return _keep_kinds(scope, cards, [fixed])
    children = node.children
    register = cards.register
    match kind_of(node):
        case "kinds" if len(children) > 1:
            register = _narrow(scope, cards, children[0]).register
            for noun in children[1:]:
                register = scope.get(Op.UNION, register, _narrow(scope, cards, noun).register)
        case "kinds" | "noun" | "bracketed_kinds" | "that_is":
            for child in children:
                cards = _narrow(scope, cards, child)
            return cards
        case "tag":
            register = keep_tag(scope, register, children[0].thing)
        case "not_tag":
            register = scope.get(Op.WITHOUT, register, keep_tag(scope, register, children[0].thing))
        case "defined_kind":
            definition = children[0].thing
            inner = defining(scope, definition)
            found = resolve(inner, definition.sentence.tree, lambda: cards)
            register = scope.get(Op.SHARED, looked_into(inner, found).register, register)
            return replace(cards, register=register, piles=cards.piles or found.piles)
        case "other_card":
            other = scope.this if scope.this is not None else scope.need(scope.said.it, "other", "Name a card first.")
            register = scope.get(Op.WITHOUT, register, scope.get(Op.ONLY, other))
        case "named_card":
            name = scope.need(
                scope.said.words.get(scope.tables.script.deck.names), "the named card", "Name a card first."
            )
            return replace(cards, register=scope.get(Op.KEEP_NAME, register, name), is_named=True)
        case "unseen":
            register = scope.get(Op.SHARED, register, scope.get(Op.UNSEEN, scope.viewer))
        case "in_state":
            state = children[0]
            mark = scope.tables.counter(state.children[0].thing)
            register = scope.get(Op.KEEP_MARKED, register, mark, scope.constant(int(kind_of(state) == "flagged")))
        case "other_than":
            register = scope.get(Op.WITHOUT, register, _narrow(scope, cards, children[0]).register)
        case "other_than_card":
            register = scope.get(Op.WITHOUT, register, source(scope, children[0]).register)
        case "of_each_word":
            word_ = scope.said.words.get(children[0].thing)
            return cards if word_ is None else keep_word(scope, cards, children[0].thing, word_)
        case "extending":
            register = melding.extending(scope, node, register)
        case "with_word":
            word = numbers.value(scope, children[0])
            column = children[0].children[0].thing if kind_of(children[0]) == "named_word" else word.column
            if column is None:
                raise scope.error(f'say which column is {scope.text_of(children[0])}, as in "with cost 3".')
            return keep_word(scope, cards, column, word.cell)
        case "with_same":
            names = parts(node, "COLUMN")
            model = card(scope, next(child for child in children[::-1] if kind_of(child) != "COLUMN"))
            if len(names) == 1:
                return keep_alike(scope, cards, names[0].thing, model)
            register = scope.get(Op.ONLY, scope.tables.none)
            for name in names:
                scope.emit(Op.UNION, register, register, keep_alike(scope, cards, name.thing, model).register)
        case "with_more_than":
            height, name, other = children
            comparison = Tree(height.data, [Tree("column_of", [name, other])])
            return _keep_by_column(scope, cards, name.thing, comparison)
        case "where":
            register = keep_if(scope, register, lambda inner, fail: conditions.require(inner, children[0], fail))
        case _:
            column = children[0].thing if kind_of(node) == "with_column" else columns.face(scope)
            return _keep_by_column(scope, cards, column, children[-1])
    return replace(cards, register=register)


def keep_if(scope: Scope, cards: Register, require: Callable[..., None]) -> Register:
    """`require` is given a scope in which "it" is the card, and a label to jump to if the card is not wanted."""
    kept = scope.get(Op.ONLY, scope.tables.none)
    with scope.each_card(cards) as (one, onward):
        require(scope.saying(it=one, its_source="").but(credit=None), onward)
        scope.emit(Op.INCLUDE, kept, one)
    return kept


def keep_tag(scope: Scope, cards: Register, tag: Tag) -> Register:
    if tag.column and tag.column.holds is Holds.FACES:
        return scope.get(Op.KEEP_MARKED, cards, FACE, scope.constant(scope.tables.word(tag)))
    return keep_word(scope, Cards(cards), tag.column, scope.constant(scope.tables.word(tag))).register


def keep_word(scope: Scope, cards: Cards, column: Any, word: Operand) -> Cards:
    """Those that have a word, a face or a number in a column."""

    def require(inner: Scope, fail: object) -> None:
        inner.emit(Op.IF_UNEQUAL, columns.trait(inner, column, it(inner)).cell, word, fail)

    if not columns.holds_words(column):
        return replace(cards, register=keep_if(scope, cards.register, require))
    if column.holds is Holds.NAMES:
        return replace(cards, register=scope.get(Op.KEEP_NAME, cards.register, word), is_named=True)
    if column.holds is Holds.FACES:
        return replace(cards, register=scope.get(Op.KEEP_MARKED, cards.register, FACE, word))
    register = scope.get(Op.KEEP, cards.register, word)
    if (guise := scope.tables.guise(column)) is not None:
        wilds = scope.get(Op.KEEP, cards.register, scope.constant(scope.tables.marks[guise].wilds))
        register = scope.get(Op.UNION, register, scope.get(Op.KEEP_MARKED, wilds, guise, word))
    return replace(cards, register=register, is_named=cards.is_named or _has_one_name_a_word(cards, column))


def _has_one_name_a_word(cards: Cards, column: Column) -> bool:
    """As face-up "gems of that colour" may, which are then no choice."""
    if cards.kinds is None or not cards.piles:
        return False
    is_public = all(ref.plan.pile.facing is Facing.UP for ref in cards.piles)
    return is_public and all(len(cards.kinds & tag.kinds.keys()) <= 1 for tag in column.tags.values())


def keep_alike(scope: Scope, cards: Cards, column: object, model: Operand) -> Cards:
    """Those that have the same in a column as a card has."""
    return keep_word(scope, cards, column, columns.trait(scope, column, model).cell)


def _keep_by_column(scope: Scope, cards: Cards, column: object, comparison: Node) -> Cards:
    if columns.holds_words(column) and kind_of(comparison) in ("equal", "unequal"):
        assert isinstance(column, Column)
        word = conditions.comparable(scope, comparison.children[0], column)
        if word.column is column or column.holds is Holds.FACES:
            alike = keep_word(scope, cards, column, word.cell)
            if kind_of(comparison) == "equal":
                return alike
            return replace(cards, register=scope.get(Op.WITHOUT, cards.register, alike.register))
    test = conditions.comparer(scope, comparison, column)
    if not scope.tables.script.deck.has_twins or not isinstance(column, Column) or column.holds is not Holds.NUMBERS:
        register = keep_if(
            scope, cards.register, lambda inner, fail: test(columns.trait(inner, column, it(inner)), fail)
        )
        return replace(cards, register=register)
    kept = scope.get(Op.ONLY, scope.tables.none)  # identical cards stand or fall together
    with scope.each_card(scope.get(Op.DISTINCT, cards.register)) as (one, onward):
        test(columns.trait(scope.but(credit=None), column, one), onward)
        scope.emit(Op.TWINS, kept, cards.register, one)
    return replace(cards, register=kept)


def _keep_extreme(scope: Scope, cards: Cards, node: Node) -> Register:
    which, column = node.children
    if (table := columns.plain_table(scope, column.thing)) is not None:
        return scope.get(Op.KEEP_EXTREME, cards.register, table, 1 if kind_of(which) == "most" else -1)
    best = columns.extreme(scope, column.thing, cards.register, kind_of(which) == "most")

    def require(inner: Scope, fail: object) -> None:
        inner.emit(Op.IF_UNEQUAL, columns.amount(inner, column.thing, it(inner)), best, fail)

    return keep_if(scope, cards.register, require)
