"""Choices. A decision gathers its options from one or more *sites*, and play goes on from the one that is taken.

"You may", "choose one" and costs open an `Offer`. If the first step under it is a choice, its options become the
offer's own, so that a seat makes one decision and not two. Any other step is one plain option.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from lark import Tree

from simulator.kit import NONE
from simulator.language.machine.instructions import ONLY_IF_SEVERAL, SEALED, Op
from simulator.language.machine.records import CHOSEN_NUMBER, CHOSEN_SECOND, TRYING
from simulator.language.reading.lines import shortened
from simulator.language.reading.names import Column, Counter, Whose
from simulator.language.translation import appraising, cards, columns, conditions, counting, loops, numbers, players
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import Branch, Node, Offer, Scope, contains, kind_of, name_of, part, parts
from simulator.language.translation.tables import STOP, STOPS_THERE, SitePlan

PRICE_NEEDS_A_CARD = (
    'a cost with "its" needs a card that is chosen, as in "pay its cost in coins to take a card from shop".'
)


def as_template(text: str) -> str:
    return shortened(text).replace("{", "{{").replace("}", "}}")


def third_person(verb: str) -> str:
    first, _, rest = verb.partition(" ")
    if first.endswith("y") and first[-2:-1] not in "aeiou":
        first = first[:-1] + "ie"
    elif first.endswith(("s", "sh", "ch", "x", "z", "o")):
        first += "e"
    return f"{first}s {rest}".strip()


def chance(scope: Scope) -> None:
    """Call this before anything is drawn, rolled or shown. A trial stops there, so that it learns nothing."""
    if scope.exits.trial:
        scope.emit(Op.IF_UNEQUAL, TRYING, scope.tables.zero, scope.exits.trial)
        scope.said.after_chance = True


def _take_up(scope: Scope, offer: Offer, plan: SitePlan, gather: Callable[[int], object]) -> None:
    if offer.price is not None:
        raise scope.error(PRICE_NEEDS_A_CARD)
    offer.is_open = False
    if offer.success:
        scope.jump(offer.success)
        return
    offer.sites.append(plan)
    plan.row, plan.option = offer.row, offer.called
    gather(scope.tables.site(plan))
    scope.jump(offer.fail)
    scope.place(plan.resume)


def _afterwards(offer: Offer) -> None:
    for hook in offer.afterwards:
        hook()


def begin(
    scope: Scope, verb: str, appraise: Callable[[SitePlan], None] | None = None, about: Register | None = None
) -> None:
    """A step that is not a choice is about to be done. Any test of whether it can be has come before.

    `about` holds the one card that goes with its option, or else is empty.
    """
    if offer := scope.open_offer:
        text = offer.verb or offer.words or (scope.sentence.text if scope.sentence else verb)
        plan = SitePlan(offer.verb or verb, f'chooses "{as_template(text)}"', scope.sentence, is_plain=True)
        is_own = offer.chooser is scope.actor
        plan.has_amount = offer.amount is not None
        if offer.within:
            plan.shown = f'chooses "{as_template(offer.within)}: {as_template(text)}"'
        elif plan.has_amount:
            plan.shown = f'chooses "{as_template(text)} {offer.amount}"'
        if offer.pile:
            name = offer.pile.plan.pile.name
            plan.shown = f'chooses "{as_template(offer.verb or verb)}: {as_template(name)}"'
            plan.pile = offer.pile.plan.first if offer.pile.seat == scope.tables.zero else NONE

        def gather(site: int) -> None:
            with scope.until() as is_offered:
                if about and is_own:
                    scope.emit(Op.OFFER_CARDS, site, about)
                    scope.emit(Op.IF_ANY, about, is_offered)
                scope.emit(Op.OFFER, site, scope.constant(offer.amount or 0), scope.tables.zero)
            if appraise and is_own:
                appraise(plan)

        _take_up(scope, offer, plan, gather)
        _afterwards(offer)


def _tell_apart(sites: Sequence[SitePlan]) -> None:
    """Options that would read alike say where their cards go or, if that is not enough, which line they are from."""
    words = [site.shown or site.words for site in sites]
    for site, own in zip(sites, words, strict=True):
        alike = [other for other, theirs in zip(sites, words, strict=True) if theirs == own and other is not site]
        if alike and site.destination and all(other.destination != site.destination for other in alike):
            site.shown = f"{own} (to {as_template(site.destination)})"
        elif alike and site.sentence:
            site.shown = f'{own}, for "{as_template(site.sentence.text)}"'


def _ask(scope: Scope, chooser: Operand, sites: Sequence[SitePlan], only_if_several: bool = False) -> None:
    manner = ONLY_IF_SEVERAL if only_if_several else 0
    if scope.exits.trial:
        if chooser is not scope.you:
            raise scope.error('under "everyone at once", only "you" can choose. Move this out of that block.')
        if scope.said.after_chance and not only_if_several:
            raise scope.error(
                'under "everyone at once", no choice can follow a draw, a roll or a look. Do those before it.'
            )
        manner |= SEALED
    _tell_apart(sites)
    if not all(site.is_a_formality or (site.is_plain and only_if_several) for site in sites):
        scope.tables.questions.append((scope.sentence, sites))
    appraising.position(scope, chooser)
    scope.emit(Op.ASK, chooser, None, manner).leads_to = [site.resume for site in sites]


def ask(
    scope: Scope,
    plan: SitePlan,
    gather: Callable[[int], object],
    read: Callable[[], object],
    none: Label,
    *,
    at_random: bool = False,
    may_stop: Label | None = None,
    only_if_several: bool = False,
) -> None:
    """`gather` offers a site's options, and `read` takes in the answer. With no options, play jumps to `none`."""
    offer = scope.open_offer
    if offer and not at_random and offer.chooser is scope.actor:
        if offer.verb and offer.verb != plan.verb:
            plan.shown = f"{third_person(offer.verb)}, and {plan.words}"
            plan.words = plan.words.replace(third_person(plan.verb), third_person(offer.verb), 1)
            plan.verb = offer.verb
        _take_up(scope, offer, plan, gather)
        read()
        _afterwards(offer)
        return
    begin(scope, plan.verb)
    if at_random:
        chance(scope)
        plan.is_by_chance = True
    gather(scope.tables.site(plan))
    if at_random:
        scope.emit(Op.PICK_ANY).leads_to = [plan.resume]
    else:
        stop = [_offer_to_stop(scope, STOPS_THERE, may_stop)] if may_stop else []
        _ask(
            scope,
            scope.need_actor('nobody can choose. Write "at random", or "the top card"'),
            [plan, *stop],
            only_if_several,
        )
    scope.jump(none)
    scope.place(plan.resume)
    read()


def _offer_to_stop(scope: Scope, words: str, resume: Label) -> SitePlan:
    plan = SitePlan(STOP, words, scope.sentence, resume=resume)
    scope.emit(Op.OFFER, scope.tables.site(plan), scope.tables.zero, scope.tables.zero)
    return plan


def choose_among(
    scope: Scope, branches: Sequence[Branch], declined: Label | None, none: Label, words: str = ""
) -> None:
    """One decision among all that the branches can start with. Each goes on to the end of this code.

    Declining is an option if there is a label for it, and if there is anything to decline.
    """
    chooser = scope.need_actor("nobody can choose")
    outer = scope.open_offer
    if outer and outer.chooser is chooser and declined is None:
        outer.is_open = False
        with scope.until() as done:
            for branch in branches:
                with scope.until() as onward:
                    _offer_branch(
                        scope,
                        branch,
                        replace(
                            outer,
                            fail=onward,
                            afterwards=list(outer.afterwards),
                            is_open=True,
                            verb="",
                            within=outer.words if outer.amount is not None and outer.verb else outer.within,
                            has_other_steps=False,
                        ),
                    )
                    scope.jump(done)
            scope.jump(outer.fail)
        return
    begin(scope, "choose")
    scope.routine.start_afresh()
    sites: list[SitePlan] = []
    with scope.until() as done:
        for branch in branches:
            with scope.until() as onward:
                _offer_branch(scope, branch, Offer(chooser, onward, sites, words=words))
                scope.jump(done)
        if declined:
            scope.emit(Op.IF_EQUAL, scope.get(Op.OPTIONS), scope.tables.zero, none)
            declining = f'declines "{as_template(words)}"' if words else "declines"
            sites.append(_offer_to_stop(scope, declining, declined))
        is_choice = declined or len(branches) > 1 or not all(site.is_plain for site in sites)
        _ask(scope, chooser, sites, only_if_several=not is_choice)
        scope.jump(none)


def _offer_branch(scope: Scope, branch: Branch, offer: Offer) -> None:
    inner = scope.but(offer=offer)
    branch(inner)
    begin(inner, "choose")  # if the branch does nothing


def require_possible(scope: Scope, branch: Branch, fail: Label) -> None:
    """Jump unless a branch's first step could be done. The rest of its code is never reached, and so is dropped."""
    sites = len(scope.tables.sites)
    with scope.until() as success:
        _offer_branch(scope.saying(), branch, Offer(scope.actor, fail, [], success))
    del scope.tables.sites[sites:]


def nothing_to_choose(scope: Scope, none: Label, onward: Label | None) -> None:
    """Place the code for a choice with no options, out of the way. It skips the rest of its block."""
    with scope.until() as past:
        scope.jump(past)
        scope.place(none)
        if onward:
            scope.jump(onward)


def _chosen_number(
    scope: Scope, plan: SitePlan, gather: Callable[[int], object], at_random: bool, blank: int
) -> Register:
    chosen = scope.number_register(blank)
    none = Label()
    ask(scope, plan, gather, lambda: scope.emit(Op.COPY, chosen, CHOSEN_NUMBER), none, at_random=at_random)
    nothing_to_choose(scope, none, scope.exits.block)
    return chosen


def choose_player(scope: Scope, some: Operand, verb: str = "choose", at_random: bool = False) -> Register:
    if offer := scope.open_offer:
        scope.emit(Op.IF_EQUAL, some, scope.tables.zero, offer.fail)

    def gather(site: int) -> None:
        with scope.each_seat(some) as (seat, _):
            scope.emit(Op.OFFER, site, seat, scope.tables.zero)

    words = "chooses {seat}" if verb == "choose" else f"chooses {{seat}}, to {as_template(verb)}"
    chosen = _chosen_number(scope, SitePlan(verb, words, scope.sentence), gather, at_random, scope.tables.none)
    scope.said.they = chosen
    return chosen


def carry_out(scope: Scope, node: Node) -> None:
    """Any choice but one of cards."""
    at_random = contains(node, "at_random")
    match kind_of(node):
        case "choose_player" if kind_of(node.children[0]) == "random_player":
            players.seat(scope, node.children[0])
        case "choose_player":
            who = node.children[0]
            choose_player(
                scope, scope.get(Op.BOTH, players.seats(scope, who), players.still_in(scope)), "choose", at_random
            )
        case "choose_number" | "choose_counters":
            _choose_numbers(scope, node, part(node, "at_random") is not None)
        case "name_card":
            _name_card(scope, node.children[0], at_random)
        case _:
            _name_word(scope, node, part(node, "at_random") is not None)


def _name_card(scope: Scope, node: Node, at_random: bool) -> None:
    found = cards.resolve(scope, node, lambda: cards.everywhere(scope))
    if not at_random and not all(ref.is_seen_by(scope.actor) for ref in found.piles):
        raise scope.error('whoever names a card cannot see that pile. Leave the place out, or write "at random".')
    if offer := scope.open_offer:
        scope.emit(Op.IF_NONE, found.register, offer.fail)
    plan = SitePlan("name", "names {card}", scope.sentence)
    chosen = _chosen_number(
        scope, plan, lambda site: scope.emit(Op.OFFER_NAMES, site, found.register), at_random, scope.tables.zero
    )
    scope.said.words = {**scope.said.words, scope.tables.script.deck.names: chosen}


def _place_of_word(scope: Scope, node: Node) -> Node:
    """With no pile, "a rank that you hold" is one in your hand."""
    found_in = part(node, "found_in", "held")
    if found_in is None or found_in.children:
        return found_in
    hand = scope.tables.script.vocabulary.find("hand", "PILE")
    if hand is None or hand.whose is not Whose.PLAYER:
        raise scope.error('say which pile, as in "in your PILE".')
    return Tree("held", [Tree("placed", [Tree("piles", [Tree("pile", [name_of("PILE", hand)])])])])


def _name_word(scope: Scope, node: Node, at_random: bool) -> None:
    column: Column = node.children[0].thing
    found_in, condition = _place_of_word(scope, node), part(node, "so_that")

    def each_option(found: Callable[[Operand], object]) -> None:
        def if_allowed(inner: Scope) -> None:
            with inner.until() as not_allowed:
                if condition:
                    conditions.require(inner, condition.children[0], not_allowed)
                found(inner.said.words[column])

        loops.for_each_word(scope.but(offer=None), column, if_allowed, found_in)

    def gather(site: int) -> None:
        each_option(lambda word: scope.emit(Op.OFFER, site, word, scope.tables.zero))

    columns.all_values(scope, column)  # which refuses a column that has none to name
    if (offer := scope.open_offer) and (found_in or condition):
        with scope.until() as possible:
            each_option(lambda word: scope.jump(possible))
            scope.jump(offer.fail)
    if columns.holds_words(column):
        plan = SitePlan("name", "names {word}", scope.sentence, column)
    else:
        plan = SitePlan("name", f"names {as_template(column.name)} {{number}}", scope.sentence)
    scope.said.words = {**scope.said.words, column: _chosen_number(scope, plan, gather, at_random, scope.tables.zero)}


def _choose_numbers(scope: Scope, node: Node, at_random: bool) -> None:
    tables = scope.tables
    spans = [span.children for span in parts(node, "span")] or [[None, *node.children[:2]]]
    counters: list[Counter] = [span[0].thing for span in spans if span[0] is not None]
    if any(counter.column for counter in counters):
        raise scope.error("this counter holds a word. Name one first, and then set the counter to it.")
    condition = part(node, "so_that")

    def each_option(found: Callable[[list[Register]], object], values: list[Register]) -> None:
        inner = scope.but(
            trying=dict(zip(counters, values, strict=False)),
            snag=tables.snag(scope.sentence, "this has too many options"),
        )
        if len(values) == len(spans):
            with scope.until() as not_allowed:
                if condition:
                    conditions.require(
                        inner.saying(number=values[0], given=values[0]), condition.children[0], not_allowed
                    )
                found(values)
            return
        low, high = (scope.kept(numbers.number(inner, limit)) for limit in spans[len(values)][1:])
        value = scope.copy(low)
        with inner.loop() as done:
            scope.emit(Op.IF_LESS, high, value, done)
            each_option(found, [*values, value])
            scope.emit(Op.ADD, value, value, tables.one)

    offer = scope.open_offer
    if offer and (offer.success or at_random or offer.chooser is not scope.actor):
        with scope.until() as possible:
            each_option(lambda values: scope.jump(possible), [])
            scope.jump(offer.fail)
    names = [as_template(counter.name) + " " for counter in counters] or [""]
    words = " and ".join(name + number for name, number in zip(names, ("{number}", "{second}"), strict=False))
    chosen = [scope.number_register(), scope.number_register()]

    def read() -> None:
        scope.emit(Op.COPY, chosen[0], CHOSEN_NUMBER)
        scope.emit(Op.COPY, chosen[1], CHOSEN_SECOND)

    def gather(site: int) -> None:
        each_option(lambda values: scope.emit(Op.OFFER, site, values[0], [*values, tables.zero][1]), [])

    none = Label()
    ask(scope, SitePlan("choose", f"chooses {words}", scope.sentence), gather, read, none, at_random=at_random)
    for counter, value in zip(counters, chosen, strict=False):
        seat = tables.zero if counter.whose is Whose.TABLE else numbers.whose_counter(scope, counter, None)
        counting.change(scope, counter, seat, value)
    nothing_to_choose(scope, none, scope.exits.block)
    scope.said.number = scope.said.given = chosen[0]
