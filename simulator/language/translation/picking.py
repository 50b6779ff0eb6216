"""Going through the cards that a sentence is about: all of them, from the top, at random, or by choice."""

from dataclasses import replace
from functools import partial
from typing import Any

from lark import Tree

from simulator.language.machine.instructions import UNDER, Op, Summary
from simulator.language.machine.records import CHOSEN_CARD
from simulator.language.reading.lines import shortened
from simulator.language.reading.names import Facing, Whose
from simulator.language.translation import (
    amounts,
    appraising,
    cards,
    choices,
    columns,
    loops,
    melding,
    narrowing,
    numbers,
    places,
    players,
    summing,
)
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import Node, Scope, contains, kind_of, part
from simulator.language.translation.selections import Cards, Deed, Picked, PileRef, Way
from simulator.language.translation.tables import SitePlan


class Picking:
    def __init__(self, scope: Scope, selection: Node, deed: Deed) -> None:
        self.scope = scope
        self.deed = deed
        self.amount, self.description = amounts.in_full(scope, selection)
        is_several = self.amount is None or kind_of(self.amount) == "all_of"
        self.meld = None if is_several else melding.of_noun(self.description)  # of which one is chosen
        if self.meld and scope.text_of(self.amount).lower() not in ("a", "an", "1", "one"):
            raise scope.error(f'melds are chosen one at a time. Write "a {self.meld.name}", perhaps under "repeat".')
        is_best_melds = is_several and melding.of_noun(self.description) is not None
        self.found = cards.resolve(scope, self.description, deed.default, as_a_choice=not is_best_melds)
        self.to_make = self._total_to_make()
        if self.to_make:
            self.how_many = "any_number"
        else:
            self.how_many = kind_of(self.amount) if self.amount else self._unsaid_amount()
        self.way = self._way()
        self.picked = Picked(self.description, self.found, self.how_many, self.way)
        self.card = scope.card_register()
        self.those = scope.set_register()
        self.done = scope.number_register()
        self.is_one = False  # whether the sentence is surely about a single card

    def _total_to_make(self) -> Register | None:
        """For cards that must add up to a total: what is left of it, as they are chosen."""
        if not part(self.description, summing.QUALIFIER):
            return None
        if self.amount and self.scope.text_of(self.amount).lower() not in ("any number of", "1 or more", "one or more"):
            raise self.scope.error('any number of cards may make a total. Write "cards that add up to", with no count.')
        return self.scope.copy(summing.total_of(self.scope, self.description))

    def _unsaid_amount(self) -> str:
        if self.found.is_whole or melding.of_noun(self.description):
            return "all_of"
        if self.found.is_named or part(self.description, "with_extreme") or self.scope.one_at_a_time:
            return "exactly_so_many"
        text = self.scope.text_of(self.description)
        raise self.scope.error(f'say how many, as in "1 {text}", "up to 2 {text}" or "all {text}".')

    def _way(self) -> Way:
        found, scope, verb = self.found, self.scope, self.deed.verb
        is_optional = self.how_many in ("up_to", "any_number", *amounts.RANGES)
        if self.how_many in ("all_of", "of_each"):
            if together := part(self.description, "all_alike", "all_different"):
                column = together.children[0]
                fix = f'Write "name a {column}", and then "all cards of that {column}".'
                raise scope.error(f'"all" does not say which {column} is meant. {fix}')
            return Way.ALL
        is_random = part(self.description, "at_random") or contains(part(self.description, "kinds"), "at_random")
        is_face_down = bool(found.piles) and all(ref.plan.pile.facing is Facing.DOWN for ref in found.piles)
        if (
            found.piles
            and not is_random
            and (found.end is not None or verb == "draw" or (is_face_down and verb != "choose"))
        ):
            places.keep_ordered(scope, found.piles)
            return Way.TOP
        if is_random:
            return Way.RANDOM
        can_differ = bool(scope.tables.marks) and scope.actor is not None and not self._is_in_the_box()
        if found.is_named and verb not in ("play", "choose") and not (is_optional or can_differ or self._is_offered()):
            return Way.ANY_COPY
        if self.is_unseen() and found.is_named and verb != "choose":
            return Way.ANY_COPY
        if self.is_unseen() and verb != "choose" and scope.actor is not None:
            raise scope.error(
                'whoever does this cannot see those cards. Add "at random", or let them look, with "choose".'
            )
        return Way.CHOSEN

    def _is_in_the_box(self) -> bool:
        return bool(self.found.piles) and self.found.piles[0].plan.pile is self.scope.tables.script.box

    def _is_drafted(self, deed: Deed) -> bool:
        """A card that is played from a hand which goes round the table was not yet the player's own."""
        return deed.verb == "play" and self.scope.tables.uses("pass_piles")

    def _is_offered(self) -> bool:
        offer = self.scope.open_offer
        return offer is not None and offer.chooser is self.scope.actor and not self._is_in_the_box()

    def is_unseen(self) -> bool:
        return not all(ref.is_seen_by(self.scope.actor) for ref in self.found.piles)

    @property
    def one_pile(self) -> PileRef | None:
        piles = self.found.piles
        return piles[0] if len(piles) == 1 and piles[0].seat is not None else None

    def run(self) -> None:
        scope = self.scope
        scope.emit(Op.COPY, self.done, scope.tables.zero)
        if self.way is Way.ALL:
            self._all()
        else:
            scope.emit(Op.ONLY, self.those, scope.tables.none)
            self._some()
        said = scope.said
        if contains(self.description, "those_cards", "the_rest"):
            offered = said.rest if contains(self.description, "the_rest") else said.those
            said.rest = scope.get(Op.WITHOUT, offered, self.those)
        said.those = self.those
        said.number = said.did = self.done
        is_single = self.is_one or self.found.card is not None or (self.found.is_whole and self.amount is None)
        is_itself = self.found.card is not None and kind_of(self.description.children[0]) == "that_card"
        if not is_itself and (is_single or said.it is None):
            said.it = self.card
            which = shortened(scope.text_of(self.description))
            said.its_source = f'the last card of "{which}"' if " " in which else "the last card moved or chosen"
        tags = [node.children[0].thing for node in self.description.find_data("tag")]
        said.by_tag = {**said.by_tag, **dict.fromkeys(tags, self.card)}

    # Tests and costs.

    def _allowed(self, among: Register) -> Register:
        """Those whose cost can be paid, and that the deed allows."""
        offer = self.scope.open_offer
        tests = [test for test in (offer and offer.price and offer.price.require, self.deed.allows) if test]
        for test in tests:
            among = narrowing.keep_if(self.scope.but(offer=None), among, test)
        return among

    def _take_price(self) -> Any:
        offer = self.scope.open_offer
        price = offer.price if offer else None
        if offer:
            offer.price = None
        return price

    def _do(self, price: Any = None) -> None:
        scope = self.scope.but(offer=None)
        scope.emit(Op.INCLUDE, self.those, self.card)
        scope.emit(Op.ADD, self.done, self.done, scope.tables.one)
        if price:
            price.pay(scope.saying(it=self.card, its_source=""))
        if self.deed.once_chosen and self.way is Way.CHOSEN:
            self.deed.once_chosen(scope, self.card)
        if self.deed.each:
            self.deed.each(scope, self.card, self.picked)

    # All of them.

    def _all(self) -> None:
        scope, deed, found = self.scope, self.deed, self.found
        among = found.register
        if self.how_many == "of_each":
            among = self._so_many_of_each(numbers.number(scope, self.amount.children[0]))
        price = None
        if offer := scope.open_offer:
            scope.emit(Op.IF_NONE, self._allowed(among) if found.card is not None else among, offer.fail)
            price = self._take_price() if found.card is not None else None
            if found.card is None and not offer.success:
                scope.note("it is offered only if there are some")
            self._offer_all()
        if found.end is not None:
            choices.chance(scope)
            among = self._refilled(among)
        if deed.together and not price and not (deed.each and found.card is not None):
            scope.emit(Op.UNION, self.those, among, among)
            scope.emit(Op.COUNT, self.done, among)
            scope.emit(Op.FIRST, self.card, among)
            deed.together(scope.but(offer=None), self.those, self.picked)
            return
        scope.emit(Op.ONLY, self.those, scope.tables.none)
        if found.card is not None:
            scope.emit(Op.COPY, self.card, found.card if found.end is None else scope.get(Op.FIRST, among))
            with scope.until() as no_card:
                scope.emit(Op.IF_EQUAL, self.card, scope.tables.none, no_card)
                self._do(price)
            self._finish_together()
            return
        left = scope.copy(among)
        with scope.loop() as done:
            self._drop_those_that_left(left)
            scope.emit(Op.COPY, self.card, scope.get(Op.POP, left, done))
            self._do()

    def _offer_all(self) -> None:
        """An option that is about "it" shows the card, if whoever chooses can see it."""
        scope = self.scope
        if kind_of(self.description.children[0]) == "that_card" and scope.actor is not None:
            seen = scope.get(Op.SHARED, self.found.register, places.seen_by(scope, scope.actor))
            choices.begin(scope, self.deed.verb, partial(self._appraise, seen), about=seen)
        elif self._is_one_in_view():
            choices.begin(scope, self.deed.verb, partial(self._appraise, self.found.register))
        elif (source := self.one_pile) and (target := self.deed.target) and not self.is_unseen():
            appraise = partial(appraising.last_option_as_a_lot, scope, self.found.register, source, target)
            choices.begin(scope, self.deed.verb, appraise)
        else:
            choices.begin(scope, self.deed.verb)

    def _is_one_in_view(self) -> bool:
        source = self.description.children[0]
        if kind_of(source) not in ("end_card", "card_at"):
            return False
        return all(ref.is_seen_by(self.scope.actor) for ref in cards.source(self.scope, source.children[-1]).piles)

    def _appraise(self, card: Register, site: SitePlan) -> None:
        appraising.last_options(self.scope, site, card, self.deed.target)

    def _refilled(self, among: Register) -> Register:
        """An empty deck is refilled before its top card is taken."""
        scope = self.scope
        source = self.description.children[0]
        if kind_of(source) not in ("end_card", "end_cards"):
            return among
        refs = [
            ref
            for ref in cards.source(scope, source.children[-1]).piles
            if ref.plan.pile.refill and ref.seat is not None
        ]
        for ref in refs:
            scope.emit(Op.REFILL, ref.plan.first, ref.seat)
        return cards.resolve(scope, self.description).register if refs else among

    def _so_many_of_each(self, count: Operand) -> Register:
        scope = self.scope
        kept = scope.get(Op.ONLY, scope.tables.none)
        left = scope.copy(count)
        with scope.loop() as done:
            numbers.jump_unless_positive(scope, left, done)
            more = scope.get(Op.ONE_OF_EACH, scope.get(Op.WITHOUT, self.found.register, kept))
            scope.emit(Op.IF_NONE, more, done)
            scope.emit(Op.UNION, kept, kept, more)
            scope.emit(Op.SUBTRACT, left, left, scope.tables.one)
        return kept

    def _drop_those_that_left(self, left: Register) -> None:
        """A card's text may have moved some of the others."""
        if self.found.piles:
            self.scope.emit(Op.SHARED, left, left, places.in_piles(self.scope, self.found.piles).register)

    # Some of them, one at a time.

    def _limits(self) -> tuple[Operand | None, Operand]:
        """The fewest cards after which the chooser may stop, if that is before the most; and the most."""
        scope = self.scope
        least: Operand
        if self.meld or self.how_many == "any_number":
            least = scope.tables.one if self.meld or self.to_make else scope.tables.zero
            return least, scope.get(Op.COUNT, self.found.register)
        if self.amount is None:
            return None, scope.tables.one
        if self.how_many in amounts.RANGES:
            least, most = amounts.limits(scope, self.amount)
            return least, scope.get(Op.COUNT, self.found.register) if most is None else most
        count = scope.kept(numbers.number(scope, self.amount.children[0]))
        if part(self.description, "per_player"):
            count = scope.get(Op.MULTIPLY, count, scope.get(Op.COUNT_SEATS, players.still_in(scope)))
        if self.how_many == "all_but":
            return None, scope.get(Op.SUBTRACT, scope.get(Op.COUNT, self.found.register), count)
        if self.how_many == "up_to" and self.deed.verb == "draw":
            self._refuse_if_it_may_mean_filling(self.amount.children[0])
        return (scope.tables.zero if self.how_many == "up_to" else None), count

    def _refuse_if_it_may_mean_filling(self, count: Node) -> None:
        text = self.scope.text_of(count)
        if kind_of(count) != "INT":
            either = f'"refill your hand to {text} cards", or "up to {text} times: draw 1 card"'
            raise self.scope.error(f'"draw up to" could mean two things. Write {either}.')
        self.scope.note(f'you choose how many: to draw until you hold {text}, write "refill your hand to {text} cards"')

    def _some(self) -> None:
        scope = self.scope
        least, wanted = self._limits()
        is_optional = least is not None and scope.value_of(least) == 0
        is_one = self.is_one = scope.value_of(wanted) == 1
        left = self.found.register if is_one else scope.copy(self.found.register)
        needed = scope.tables.one if is_optional else wanted if least is None else least
        left = self._with_enough_alike(left, needed)
        if self.meld:
            self._among = scope.copy(left)
            left = melding.completing(scope, self.meld, self._among, self.those)
        if offer := scope.open_offer:
            is_free = self.how_many == "exactly_so_many"  # as a cost that comes to no cards is
            numbers.jump_unless_positive(scope, wanted, offer.success if offer.success and is_free else offer.fail)
            scope.emit(Op.IF_LESS, self._available(left), needed, offer.fail)
        if self.way is Way.CHOSEN and self.is_unseen():
            choices.begin(scope, self.deed.verb)
            choices.chance(scope)
            scope.note("whoever chooses looks at those cards")
            scope.emit(Op.SHOW, left, scope.get(Op.SEAT, scope.need_actor("nobody can choose")), 0)
        if self.way is not Way.CHOSEN:
            choices.begin(scope, self.deed.verb)
        if self._is_a_plain_draw() and least is None and not is_one:
            self._draw(wanted)
            return
        finished, none, top, picked = Label(), Label(), Label(), Label()
        is_offered = scope.open_offer is not None
        price = scope.open_offer.price if scope.open_offer else None
        if is_offered:
            self._pick(scope, left, none, None)
            scope.jump(picked)
        if not (is_offered and is_one):
            scope.place(top)
            if not is_one:
                scope.emit(Op.IF_AT_LEAST, self.done, wanted, finished)
                self._drop_those_that_left(left)
            later = narrowing.keep_if(scope.but(offer=None), left, price.require) if price else left
            if least is not None:
                with scope.until() as too_few:
                    self._require_enough(least, too_few)
                    self._pick(scope.but(offer=None), later, finished, finished)
                    scope.jump(picked)
            if not is_optional:
                self._pick(scope.but(offer=None), later, none, None)
        scope.place(picked)
        self._do(price)
        if not is_one:
            self._after_one(left)
            scope.emit(Op.AGAIN, top, scope.snag)
        scope.jump(finished)
        scope.place(none)
        self._fell_short()
        scope.place(finished)
        self._finish_together()

    def _require_enough(self, least: Operand, fail: Label) -> None:
        if self.meld:
            melding.require_whole(self.scope, self.meld, self.those, fail)
        elif self.to_make:
            self.scope.emit(Op.IF_UNEQUAL, self.to_make, self.scope.tables.zero, fail)
        elif self.scope.value_of(least) != 0:
            self.scope.emit(Op.IF_LESS, self.done, least, fail)

    def _is_a_plain_draw(self) -> bool:
        is_plain = self.way is Way.TOP and not self.found.is_filtered and self.deed.off_the_top is not None
        return is_plain and self.one_pile is not None and not part(self.description, "all_alike", "all_different")

    def _draw(self, wanted: Operand) -> None:
        """In one instruction, as nothing happens between one card and the next."""
        scope = self.scope.but(offer=None)
        assert self.deed.off_the_top
        choices.chance(scope)
        if self.found.end is None:
            scope.note("off the top")
        self.deed.off_the_top(scope, self.those, wanted, self.picked)
        scope.emit(Op.COPY, self.card, CHOSEN_CARD)
        scope.emit(Op.COUNT, self.done, self.those)
        with scope.until() as enough:
            scope.emit(Op.IF_AT_LEAST, self.done, wanted, enough)
            self._fell_short()

    def _finish_together(self) -> None:
        if self.deed.together and not self.deed.each:
            self.deed.together(self.scope.but(offer=None), self.those, self.picked)

    def _available(self, left: Register) -> Operand:
        scope = self.scope
        if different := part(self.description, "all_different"):
            return columns.summary(scope, different.children[0].thing, left, Summary.DIFFERENT)
        offer = scope.open_offer
        count = scope.get(Op.COUNT, self._allowed(left) if offer and offer.success else left)
        ref = self.one_pile
        if self.way is Way.TOP and ref and ref.plan.pile.refill and not self.found.is_filtered:
            refill = ref.plan.pile.refill
            spare = PileRef(scope.tables.pile(refill), ref.seat if refill.whose is Whose.PLAYER else scope.tables.zero)
            more = scope.get(Op.COUNT, places.in_piles(scope, [spare]).register)
            if ref.plan.pile.refill_keeps_top:
                more = scope.get(Op.MOST, scope.get(Op.SUBTRACT, more, scope.tables.one), scope.tables.zero)
            count = scope.get(Op.ADD, count, more)
        return count

    def _with_enough_alike(self, among: Register, needed: Operand) -> Register:
        alike = part(self.description, "all_alike")
        if not alike:
            return among

        def require(inner: Scope, fail: Label) -> None:
            same = narrowing.keep_alike(inner, Cards(among), alike.children[0].thing, cards.it(inner))
            inner.emit(Op.IF_LESS, inner.get(Op.COUNT, same.register), needed, fail)

        return narrowing.keep_if(self.scope, among, require)

    def _after_one(self, left: Register) -> None:
        scope = self.scope
        scope.emit(Op.WITHOUT, left, left, scope.get(Op.ONLY, self.card))
        if self.meld:
            scope.emit(Op.SHARED, left, left, melding.completing(scope, self.meld, self._among, self.those))
        if self.to_make:
            column = summing.column_of(scope, self.description)
            scope.emit(Op.SUBTRACT, self.to_make, self.to_make, columns.amount(scope, column, self.card))
            scope.emit(Op.SHARED, left, left, summing.parts_of(scope, column, left, self.to_make))
        for name, op in (("all_alike", Op.SHARED), ("all_different", Op.WITHOUT)):
            if node := part(self.description, name):
                scope.emit(
                    op, left, left, narrowing.keep_alike(scope, Cards(left), node.children[0].thing, self.card).register
                )

    def _pick(self, scope: Scope, left: Register, none: Label, may_stop: Label | None) -> None:
        if self.way is Way.CHOSEN:
            self._choose(scope, left, none, may_stop)
            return
        if may_stop:
            scope.emit(Op.IF_EQUAL, self._available(left), scope.tables.zero, none)
            words = f"{self.deed.verb} another card"
            choices.choose_among(scope, [lambda inner: choices.begin(inner, self.deed.verb)], may_stop, none, words)
        if self.way is Way.TOP:
            self._top_card(scope, left)
        elif self.way is Way.RANDOM:
            choices.chance(scope)
            scope.emit(Op.ANY_CARD, self.card, left)
        else:
            scope.emit(Op.FIRST, self.card, left)
        scope.emit(Op.IF_EQUAL, self.card, scope.tables.none, none)

    def _top_card(self, scope: Scope, left: Register) -> None:
        choices.chance(scope)
        end = self.found.end or 0
        ref = self.one_pile
        if self.found.end is None:
            scope.note("off the top")
        if (
            ref
            and not self.found.is_filtered
            and self.deed.each
            and not part(self.description, "all_alike", "all_different")
        ):
            if ref.plan.pile.refill:
                scope.emit(Op.REFILL, ref.plan.first, ref.seat)
            scope.emit(Op.END_CARD, self.card, ref.plan.first, ref.seat, end)
        else:
            scope.emit(Op.FIRST, self.card, scope.get(Op.END_CARDS, left, scope.tables.one, end & UNDER))

    def _choose(self, scope: Scope, left: Register, none: Label, may_stop: Label | None) -> None:
        deed = self.deed
        options = scope.get(Op.DISTINCT, left) if scope.tables.script.deck.has_twins else left
        options = self._allowed(options)
        for preference in deed.preferences:
            options = _preferred(scope, Cards(options), preference)
        if offer := scope.open_offer:
            scope.emit(Op.IF_NONE, options, offer.fail)
            offer.price = None
        elif may_stop:
            scope.emit(Op.IF_NONE, options, none)
        is_own = all(ref.seat is scope.actor and ref.plan.pile.whose is Whose.PLAYER for ref in self.found.piles)
        words = deed.words or f"{choices.third_person(deed.verb)} {{card}}"
        is_extreme = part(self.description, "with_extreme") is not None  # so that only a tie leaves a choice
        is_from_table = deed.is_named and all(ref.plan.pile.whose is Whose.TABLE for ref in self.found.piles)
        gains = (deed.gains and (not is_own or self._is_drafted(deed))) or (is_from_table and bool(self.found.piles))
        plan = SitePlan(deed.verb, words, scope.sentence, gains=gains and not is_extreme, has_cards=True)
        plan.has_sources = len(self.found.piles) > 1 or any(ref.seat is None for ref in self.found.piles)
        plan.destination = deed.target.plan.pile.name if deed.target else ""
        is_formality = (self.found.is_named or is_extreme) and deed.verb not in ("play", "choose") and not may_stop
        plan.is_a_formality = is_formality and is_extreme

        def gather(site: int) -> None:
            scope.emit(Op.OFFER_CARDS, site, options)
            appraising.last_options(scope, plan, options, deed.target)

        if scope.actor is not None and not is_formality:
            scope.note("you choose" if scope.actor is scope.you else "they choose")
        choices.ask(
            scope,
            plan,
            gather,
            lambda: scope.emit(Op.COPY, self.card, CHOSEN_CARD),
            none,
            may_stop=may_stop,
            only_if_several=is_formality,
        )

    def _fell_short(self) -> None:
        """The rules do as much as they can. A card's text stops at a choice with no options, and so does `choose`."""
        scope = self.scope
        is_only_a_choice = not self.deed.each and not self.deed.together
        piles = [ref.plan.pile for ref in self.found.piles]
        is_shared_deck = self.way is Way.TOP and any(pile.whose is Whose.TABLE for pile in piles)
        is_own_deck = self.way is Way.TOP and not is_shared_deck and all(pile.refill for pile in piles)
        is_expected = scope.if_able or is_own_deck or self.deed.verb == "choose" or self.how_many == "all_but"
        if not is_expected and (is_shared_deck or not scope.is_card_text):
            where = " and ".join(dict.fromkeys(pile.name for pile in piles)) or "the pile"
            scope.emit(Op.SNAG, scope.tables.snag(scope.sentence, f"{where} could not supply a card"))
        if self.way is Way.CHOSEN and (scope.is_card_text or is_only_a_choice) and scope.exits.block:
            scope.emit(Op.IF_EQUAL, self.done, scope.tables.zero, scope.exits.block)


def _preferred(scope: Scope, options: Cards, preference: Node) -> Register:
    fitting = cards.among(scope, preference.children[0], options)
    if kind_of(preference) == "avoid":
        fitting = scope.get(Op.WITHOUT, options.register, fitting)
    return scope.get(Op.PREFER, fitting, options.register)


def pick(scope: Scope, selection: Node, deed: Deed) -> None:
    if kind_of(amount := selection.children[0]) == "so_many_extremes":
        one: Node = Tree("selection", [amount.children[1], selection.children[1]], selection.meta)
        loops.so_many_times(scope, amount.children[0], lambda inner: Picking(inner, one, deed).run())
    elif each := part(selection.children[-1], "of_each_word"):
        choices.begin(scope, deed.verb)
        loops.for_each_word(
            scope.but(offer=None), each.children[0].thing, lambda inner: Picking(inner, selection, deed).run()
        )
    else:
        Picking(scope, selection, deed).run()


def pick_all(scope: Scope, selections: Node, deed: Deed) -> None:
    """In "7 Copper and 3 Estate from supply", the last place goes for those before it. A first "all" goes on."""
    last = selections.children[-1].children[-1]
    withins = [node for node in last.children if kind_of(node) == "within"]
    first = selections.children[0].children[0]
    for selection in selections.children:
        default = deed.default
        is_last = selection is selections.children[-1]
        if kind_of(first) == "all_of" and kind_of(selection.children[0]) == "described":
            selection = Tree("selection", [first, *selection.children], selection.meta)
        if withins and not is_last:
            default = lambda: cards.source(scope, withins[0].children[0])  # noqa: E731
        pick(scope, selection, replace(deed, default=default))
