"""Descriptions of cards: where they are, and which of them are meant."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from lark import Tree

from simulator.language.machine.instructions import UNDER, Op, Summary
from simulator.language.reading.names import Definition, Tag, Whose
from simulator.language.translation import columns, melding, narrowing, numbers, places, players, summing
from simulator.language.translation.code import Operand, Register
from simulator.language.translation.scope import Node, OutOfSightError, Scope, contains, kind_of, part, parts
from simulator.language.translation.selections import Cards, Default, PileRef

MEND_FIRST = "has to be mended first."
OWNERS = ("you", "they", "owned_by", "defined_players", "opponents", "teammates")
ONE_CARD = ("that_card", "this_card", "that_tag", "end_card", "card_at")
_PLACES = ("within", "from_top", "from_bottom", "within_owned", "in_the_game", "from_everywhere")
_MANNERS = ("at_random", "all_alike", "all_different", "per_player", "left_there", "adding_up")
_OF_A_CHOICE = ("all_alike", "all_different", "of_each_word", "adding_up")


def everywhere(scope: Scope) -> Cards:
    return Cards(scope.get(Op.FIXED, scope.tables.fixed_set(frozenset(range(len(scope.tables.script.deck.kinds))))))


def actors_cards(scope: Scope) -> Cards:
    """What a description with no place counts."""
    if scope.actor is None:
        raise scope.error('say where these cards are, as in "in PILE", "in all PILEs" or "in the game".')
    scope.note(f"it counts among all {players.whose(scope, scope.actor)} cards")
    return places.owned_by(scope, scope.actor)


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


def looked_into(scope: Scope, cards: Cards, only_known: bool = False) -> Cards:
    """Call this before going by what cards are. A bot may do so only where its seat knows."""
    if not cards.is_secret:
        return cards
    if not (only_known or cards.owner is scope.viewer) or cards.is_filtered:
        words = 'a bot cannot see these cards. It can count them, or ask for the "known cards" among them.'
        raise OutOfSightError(*scope.error(words).details)
    return replace(cards, register=scope.get(Op.KNOWN, cards.register, scope.viewer), is_secret=False)


def resolve(scope: Scope, node: Node, default: Default = None, as_a_choice: bool = False) -> Cards:
    """`default` gives the place, for a description that names none.

    Words such as "of one colour" fit some cards together, and so are left to a caller that takes it `as_a_choice`.
    """
    if (together := part(node, *_OF_A_CHOICE)) and not as_a_choice:
        fix = 'Choose such cards, ask whether a pile has some, or count "the largest set of one COLUMN in PILE".'
        raise scope.error(f'"{scope.text_of(together)}" does not say which cards are meant here. {fix}')
    if kind_of(node.children[0]) == "end_card" and (extremes := parts(node, "with_extreme")):
        scope.note("of those that tie, it is the one at that end")
        rest = [child for child in node.children if child not in extremes]
        end_card = Tree("end_card", [*extremes, *rest[0].children], rest[0].meta)
        return resolve(scope, Tree(node.data, [end_card, *rest[1:]], node.meta), default, as_a_choice)
    qualifiers = [child for child in node.children[1:] if kind_of(child) not in ("kinds", *OWNERS)]
    kinds = part(node, "kinds") if kind_of(node) == "described" else None
    _refuse_if_it_may_be_about_the_others(scope, qualifiers)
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
    cards = narrowing.keep_kinds(scope, cards, [each for each in fixed if each is not None])
    for each, is_fixed in zip(filters, fixed, strict=True):
        if is_fixed is None:
            cards = narrowing.narrow(scope, looked_into(scope, cards), each)
            cards = replace(cards, is_filtered=True, card=None)
    if part(node, summing.QUALIFIER):
        cards = looked_into(scope, cards)
        found = summing.parts_of(scope, summing.column_of(scope, node), cards.register, summing.total_of(scope, node))
        cards = replace(cards, register=found, is_filtered=True, card=None)
    for each in parts(node, "with_extreme"):
        cards = replace(
            cards, register=narrowing.keep_extreme(scope, looked_into(scope, cards), each), is_filtered=True, card=None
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
    if part(node, "of_each_word", summing.QUALIFIER):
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


def _refuse_if_it_may_be_about_the_others(scope: Scope, qualifiers: Sequence[Node]) -> None:
    for earlier, later in pairwise(qualifiers):
        if kind_of(earlier) == "with_same_as_any" and scope.text_of(later).casefold().startswith(("with", "wh")):
            raise scope.error(
                f'"{scope.text_of(later)}" could be about either lot of cards. For the first, put it before "with the '
                'same". For the second, define a name for them, as in "a model is: a card with ...", and use that.'
            )


def _place(scope: Scope, node: Node, kinds: Node, qualifiers: Sequence[Node], default: Default) -> Cards:
    named = [each for each in qualifiers if kind_of(each) in _PLACES]
    owner = players.owner(scope, node.children[0]) if kinds is not None and node.children[0] is not kinds else None
    inner = scope if owner is None else scope.but(actor=owner)
    found = [source(scope, node.children[0])] if kinds is None else []
    found += [_qualified_place(inner, each) for each in named]
    if sum(bool(each.piles) for each in found) > 1:
        raise scope.error(
            f'"{scope.text_of(node)}" is given two places. Put brackets round the one that is meant apart.'
        )
    if found:
        cards = found[-1] if found[-1].piles else found[0]
        owned = [each for each in named if kind_of(each) == "within_owned"]
        if owned and cards.piles and all(ref.plan.pile.whose is Whose.TABLE for ref in cards.piles):
            pile, words = cards.piles[0].plan.pile.name, scope.text_of(owned[0])
            raise scope.error(f"{pile} is the table's, so no card in it is a player's. Cut \"{words}\".")
        for other in found:
            if other is not cards:
                register = scope.get(Op.SHARED, cards.register, other.register)
                cards = Cards(register, is_whole=True, is_filtered=True, is_secret=cards.is_secret or other.is_secret)
        return cards
    if owner is not None:
        return places.owned_by(scope, owner)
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
            return places.owned_by(scope, players.owner(scope, node.children[0]))
        case "in_the_game" | "from_everywhere":
            tables = scope.tables
            plans = [plan for plan in tables.piles.values() if plan.pile in tables.script.declared.piles]
            if kind_of(node) == "from_everywhere":
                plans.append(tables.pile(tables.script.box))
                if tables.uses("remove"):
                    scope.note("but not those that were removed, which never come back")
            refs = [PileRef(plan, None if plan.pile.whose is Whose.PLAYER else tables.zero) for plan in plans]
            return places.in_piles(scope, refs) if refs else just(scope, tables.none)
    cards = source(scope, node.children[0])
    places.keep_ordered(scope, cards.piles)
    return replace(cards, end=UNDER if kind_of(node) == "from_bottom" else 0)


def source(scope: Scope, node: Node) -> Cards:
    said = scope.said
    match kind_of(node):
        case "piles":
            refs: list[PileRef] = []
            for child in node.children:
                earlier = [ref.seat for ref in refs if ref.plan.pile.whose is Whose.PLAYER]
                refs.append(places.pile_ref(scope, child, earlier[-1] if earlier else None))
            return places.in_piles(scope, refs)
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
            places.keep_ordered(scope, whole.piles)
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
    inner = scope.inside(definition.name, definition.sentence).but(sentence=definition.sentence)
    return inner if scope.actor is None else inner.but(you=scope.actor)


def _is_unclear_whose(definition: Definition) -> bool:
    return not definition.is_personal and contains(definition.sentence.tree, "you", "your_turn_now")


def _by_position(scope: Scope, node: Node) -> Cards:
    cards = source(scope, node.children[-1])
    if len(cards.piles) > 1 or cards.piles[0].seat is None:
        fix = 'Give each its own line under "choose one:", or list them for an action that takes "(a pile)".'
        raise scope.error(f'"{scope.text_of(node.children[-1])}" is several piles, and each has its own order. {fix}')
    places.keep_ordered(scope, cards.piles)
    if kind_of(node) == "card_at":
        position = numbers.number(scope, node.children[0])
        before = scope.get(Op.END_CARDS, cards.register, scope.get(Op.SUBTRACT, position, scope.tables.one), UNDER)
        found = scope.get(Op.WITHOUT, scope.get(Op.END_CARDS, cards.register, position, UNDER), before)
        return replace(just(scope, scope.get(Op.FIRST, found)), is_secret=cards.is_secret)
    end = UNDER if part(node, "bottom") else 0
    fixed = columns.fixed_kinds(scope, node.children[-2])
    cards = (
        narrowing.narrow(scope, looked_into(scope, cards), node.children[-2])
        if fixed is None
        else narrowing.keep_kinds(scope, cards, [fixed])
    )
    for each in parts(node, "with_extreme"):
        cards = replace(
            cards, register=narrowing.keep_extreme(scope, looked_into(scope, cards), each), is_filtered=True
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
