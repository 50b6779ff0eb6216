"""Steps that a player may choose among, decline, or pay for."""

import re
from collections.abc import Sequence

from simulator.language.machine.instructions import Op
from simulator.language.reading.lines import Sentence
from simulator.language.translation import (
    choices,
    counting,
    players,
    steps,
)
from simulator.language.translation.scope import (
    Branch,
    Node,
    Offer,
    Scope,
    contains,
    kind_of,
)

_UNSURE = ("if_step", "unless_step", "step_if", "step_unless", "may", "otherwise", "otherwise_if", "otherwise_step")


_OR = ("or_step", "or_head")


def has_options(body: Sequence[Sentence]) -> bool:
    return any(each.starts_option or (each.tree is not None and kind_of(each.tree) in _OR) for each in body)


def words_of_offer(body: Sequence[Sentence]) -> str:
    """What is declined, if a block starts with just one thing to do."""
    first = next((each for each in body if each.tree is None or kind_of(each.tree) != "only_if"), body[0])
    return "" if first.body or has_options(body) else first.text


def _words_of_option(option: Sequence[Sentence]) -> str:
    """Without the conditions under which it is offered, or the steps that may not follow."""
    while len(option) > 1 and option[0].tree is not None and kind_of(option[0].tree) == "only_if":
        option = option[1:]
    sure = [option[0], *(each for each in option[1:] if not contains(each.tree, *_UNSURE))]
    said = [
        _words_of_option(each.body) if each.body and each.tree is not None and steps.test_of(each.tree) else each.text
        for each in sure
    ]
    if len(sure) == 1 and (tree := option[0].tree) is not None and kind_of(tree) == "if_step":
        return option[0].text[tree.children[1].meta.start_pos :] if not tree.children[1].meta.empty else said[0]
    return re.split(",? (?:then|and|and then) if ", "; ".join(said))[0].removeprefix("or ")


def options_in(body: Sequence[Sentence]) -> list[list[Sentence]]:
    """Each line is one. Within a line each "or" starts one or, if there is none, each sentence does."""
    is_split = any(sentence.tree is not None and kind_of(sentence.tree) in _OR for sentence in body)
    is_split |= any(sentence.starts_line for sentence in body[1:])
    options: list[list[Sentence]] = []
    for sentence in body:
        kind = kind_of(sentence.tree) if sentence.tree is not None else ""
        if not options or (kind not in steps.OTHERWISE and (sentence.starts_line or kind in _OR or not is_split)):
            options.append([])
        options[-1].append(sentence)
    return options


def name_option(scope: Scope, offer: Offer, words: str) -> None:
    """Reports count how often each of the rules' own options is taken, so that one which bots ignore is noticed."""
    offer.words = words
    is_counted = scope.is_main and not (scope.in_example or offer.success)
    if is_counted and (row := scope.tables.option(offer.called)) is not None:
        offer.row = row
        offer.afterwards.append(lambda: scope.emit(Op.TOOK, row))


def choose_one(scope: Scope, node: Node, body: Sequence[Sentence]) -> None:
    def branch_of(option: Sequence[Sentence]) -> Branch:
        first = option[0]
        first.starts_option = True
        if first.tree is not None and kind_of(first.tree) in _OR:
            first.tree = first.tree.children[0]
            first.starts_line = True

        def branch(inner: Scope) -> None:
            if offer := inner.open_offer:
                name_option(inner, offer, _words_of_option(option))
            steps.block(inner.but(is_even=False), option)

        return branch

    branches = [branch_of(option) for option in options_in(body)]

    def choose(inner: Scope) -> None:
        with inner.until() as none:
            choices.choose_among(inner.but(you=inner.actor, is_by_another=False), branches, None, none)

    if kind_of(node) == "may_choose_one":
        may(scope, node.children[0], choose, "")
    elif node.children:
        steps.by_players(scope, node.children[0], choose)
    else:
        choose(scope)


def may(scope: Scope, who: Node, branch: Branch, words: str) -> None:
    """Afterwards, "if you do" asks whether anyone did, and "they" is the last who did."""
    tables = scope.tables
    did = scope.copy(tables.zero)
    doer = scope.number_register(tables.none)
    is_one = players.is_one(who)
    with scope.until() as done:

        def offer_it(inner: Scope) -> None:
            def take(chosen: Scope) -> None:
                assert chosen.offer
                if words:
                    name_option(chosen, chosen.offer, words)
                chosen.offer.afterwards += [
                    lambda: scope.emit(Op.COPY, did, tables.one),
                    lambda: scope.emit(Op.COPY, doer, inner.actor),
                ]
                branch(chosen.but(is_even=False))

            with inner.until() as declined:
                choices.choose_among(inner, [take], declined, declined, words)
                if not is_one and players.is_anyone(scope, who):
                    scope.note("they are asked in turn, until one does")
                    scope.jump(done)

        steps.by_players(scope, who, offer_it, until_one_does=done)
    scope.said.did = did
    if not is_one:
        scope.said.they = doer


def if_able(scope: Scope, branch: Branch) -> None:
    """It is done if all of its first step can be."""
    did = scope.copy(scope.tables.zero)
    with scope.until() as unable:
        offer = scope.open_offer
        choices.require_possible(scope, branch, offer.fail if offer else unable)
        scope.emit(Op.COPY, did, scope.tables.one)
        branch(scope.leading(block=unable).but(if_able=True))
    scope.said.did = did


def either(scope: Scope, node: Node) -> None:
    def branch_of(deed: Node) -> Branch:
        def branch(inner: Scope) -> None:
            if offer := inner.open_offer:
                name_option(inner, offer, scope.text_of(deed))
            steps.doing(inner.saying().but(is_even=False), deed)

        return branch

    scope.note("whoever does it chooses which")
    with scope.until() as none:
        choices.choose_among(scope, [branch_of(deed) for deed in node.children], None, none)


def in_order_to(scope: Scope, cost: Node, benefit: Node) -> None:
    """Neither is done unless both can be."""
    did = scope.copy(scope.tables.zero)

    def both(inner: Scope) -> None:
        offer = inner.offer
        assert offer
        offer.afterwards.append(lambda: scope.emit(Op.COPY, did, scope.tables.one))
        offer.words = offer.words or scope.text_of(benefit)
        if kind_of(cost) == "pay":
            _pay_at_the_choice(inner, offer, counting.Price(cost.children, inner.but(offer=None)), benefit)
        else:
            anything = inner.saying(it=inner.card_register(), those=inner.set_register(), number=scope.tables.one)
            if not _speaks_of_the_cost(benefit):
                choices.require_possible(anything, lambda later: steps.doing(later, benefit), offer.fail)
            steps.doing(inner, cost)
        steps.doing(inner, benefit)

    if scope.open_offer:
        both(scope)
    else:
        with scope.until() as unable:
            choices.choose_among(scope, [both], None, unable)
    scope.said.did = did


def _speaks_of_the_cost(benefit: Node) -> bool:
    return any(
        node.data in ("that_card", "its_column", "those_cards", "that_number") for node in benefit.iter_subtrees()
    )


def _pay_at_the_choice(scope: Scope, offer: Offer, price: counting.Price, benefit: Node) -> None:
    if price.depends_on_a_card and any(node.data == "selection" for node in benefit.iter_subtrees()):
        scope.note('"its" is the card that is chosen, and only those that can be paid for are offered')
        offer.price = price
    else:
        price.require(scope, offer.fail)
        offer.afterwards.append(lambda: price.pay(scope))
