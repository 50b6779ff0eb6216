"""Offering options, and taking an answer.

In an `everyone at once`, each player first goes through the block alone, as a *trial* that is then undone, and their
picks are sealed. So nothing can leak to a later player. The block is then played in earnest, from the sealed picks.
"""

from simulator.kit import NONE, World, add, chosen, copy_into, count_at, inline_rule, offered, rule
from simulator.kit.moves import MAX_MOVES
from simulator.kit.sets import has, members, only
from simulator.kit.spans import clear_first
from simulator.language.limits import MAX_SECRET_PICKS
from simulator.language.machine.card_sets import holds, include, make_empty
from simulator.language.machine.cues import MOST_APPRAISED
from simulator.language.machine.instructions import Liking
from simulator.language.machine.records import (
    BITS,
    CHOSEN_CARD,
    CHOSEN_NUMBER,
    CHOSEN_SECOND,
    NUMBERS_CHOSEN,
    OPTIONS_PASSED,
    OUT,
    TRYING,
    Content,
    Option,
    State,
)
from simulator.language.machine.stack import copy_machine


@inline_rule
def offer(game: State, site: int, card: int, kind: int, number: int, second: int) -> None:
    """One too many is only counted, and stops the game when the question is asked."""
    table = game.table
    place = table.size
    table.size = place + 1
    if 0 <= place < MAX_MOVES:
        option = table.options[place]
        option.site = site
        option.kind = kind
        option.number = number
        option.second = second
        game.hidden.machine.offered[place] = card


@inline_rule
def offer_cards(game: State, content: Content, world: World, site: int, cards: int) -> None:
    machine = game.hidden.machine
    counted = content.rated if content.sites[site].is_pick and not machine.cells[TRYING] else 0
    last = NONE
    for word in range(content.words):
        for bit in members(machine.sets[cards + word]):
            kind = content.kind_of[word * BITS + bit]
            offer(game, site, word * BITS + bit, kind, 0, 0)
            if kind < counted and (kind != last or not content.cues.has_twins):
                offered(world, kind)
            last = kind


@rule
def offer_names(game: State, content: Content, site: int, cards: int) -> None:
    """No card goes with a name, as that would say where one is."""
    last = NONE
    for word in range(content.words):
        for bit in members(game.hidden.machine.sets[cards + word]):
            kind = content.kind_of[word * BITS + bit]
            if kind != last:
                offer(game, site, NONE, kind, kind + 1, 0)
            last = kind


@rule
def appraise(game: State, place: int, which: int, value: int) -> None:
    if place <= MAX_MOVES:
        game.hidden.appraisals[place][which] = min(max(value, -MOST_APPRAISED), MOST_APPRAISED)


@inline_rule
def withdraw_options(game: State) -> None:
    table = game.table
    table.most_options = max(table.most_options, table.size)
    table.size = 0


@inline_rule
def take_option(game: State, content: Content, place: int) -> int:
    """Returns where the rules go on."""
    machine = game.hidden.machine
    option = game.table.options[place]
    machine.cells[CHOSEN_CARD] = machine.offered[place]
    machine.cells[CHOSEN_NUMBER] = option.number
    machine.cells[CHOSEN_SECOND] = option.second
    withdraw_options(game)
    return content.sites[option.site].resume


@inline_rule
def note_pick(game: State, content: Content, world: World, seat: int, place: int) -> None:
    option = game.table.options[place]
    if content.sites[option.site].is_pick and option.kind < content.rated:
        game.hidden.picks_made[seat] += 1
        chosen(world, option.kind, game.hidden.picks_made[seat])


@rule
def note_passed_over(game: State, content: Content, world: World, place: int) -> None:
    """Each of the rules' own options, whose cards or numbers lie side by side, counts once."""
    taken = last = content.sites[game.table.options[place].site].row
    for other in range(game.table.size):
        row = content.sites[game.table.options[other].site].row
        if row != NONE and row != taken and row != last:
            count_at(world, OPTIONS_PASSED, row)
        last = row


@inline_rule
def note_number(game: State, content: Content, world: World, place: int) -> None:
    """The last of its rows is for all that the others are not."""
    option = game.table.options[place]
    first, last = content.sites[option.site].first_number, content.numbers_counted - 1
    if first != NONE:
        count_at(world, NUMBERS_CHOSEN, first + (option.number if 0 <= option.number < last else last))


@inline_rule
def note_recent(game: State, content: Content, seat: int, place: int) -> None:
    recent = game.table.recent
    option = game.table.options[place]
    copy_into(recent[1], recent[0])
    recent[0].seat = seat
    recent[0].site = option.site
    recent[0].target = option.number if content.cues.sites[option.site].offers_seats else NONE


@inline_rule
def _are_alike(one: Option, other: Option) -> bool:
    return (
        one.site == other.site and one.kind == other.kind and one.number == other.number and one.second == other.second
    )


@rule
def seal_pick(game: State, seat: int, place: int) -> None:
    """Past the limit a pick is lost, and so is asked for again in the open."""
    mine = game.seats[seat]
    if mine.made == MAX_SECRET_PICKS:
        return
    pick = mine.picks[mine.made]
    copy_into(pick.option, game.table.options[place])
    pick.twin = 0
    for other in range(place):
        pick.twin += _are_alike(game.table.options[other], pick.option)
    mine.made += 1
    mine.used = mine.made
    mine.most = max(mine.most, mine.made)


@rule
def sealed_pick(game: State, seat: int) -> int:
    """The place of the option that a seat has already picked. If that has gone, the seat must choose again."""
    mine = game.seats[seat]
    if mine.used == mine.made:
        return NONE
    pick = mine.picks[mine.used]
    found = NONE
    twins = 0
    for place in range(game.table.size):
        if twins <= pick.twin and _are_alike(game.table.options[place], pick.option):
            found = place
            twins += 1
    if found == NONE:
        mine.made = mine.used
    else:
        mine.used += 1
    return found


@rule
def seal(game: State, content: Content, at: int) -> None:
    """`at` is the place of the `NEXT_TRIAL`."""
    hidden = game.hidden
    hidden.machine.at = at
    hidden.machine.live = content.code[at].c
    copy_machine(hidden.before_sealing, hidden.machine, content)
    hidden.waiting = (1 << content.players) - 1 & ~hidden.machine.cells[OUT]
    hidden.first_to_try = 0
    forget_picks(game, content)


@rule
def forget_picks(game: State, content: Content) -> None:
    for seat in range(content.players):
        mine = game.seats[seat]
        clear_first(mine.picks, mine.most)
        mine.made = mine.used = mine.most = 0


@rule
def next_trial(game: State, content: Content) -> int:
    """Undo the last trial, and return the seat that has the next, or `NONE` once all have picked."""
    hidden = game.hidden
    if hidden.machine.cells[TRYING]:
        copy_machine(hidden.machine, hidden.before_sealing, content)
    for step in range(content.players):
        seat = (hidden.first_to_try + step) % content.players
        if has(hidden.waiting, seat):
            hidden.waiting &= ~only(seat)
            hidden.machine.cells[TRYING] = 1
            return seat
    for seat in range(content.players):
        game.seats[seat].used = 0
    return NONE


@rule
def offered_cards(game: State, content: Content, result: int, verb: int) -> None:
    machine = game.hidden.machine
    make_empty(machine, result, content.words)
    for place in range(game.table.size):
        card = _card_of_option(game, content, place)
        if (
            card != NONE
            and game.hidden.is_allowed[place]
            and content.sites[game.table.options[place].site].verb == verb
        ):
            include(machine, result, card)


@inline_rule
def _card_of_option(game: State, content: Content, place: int) -> int:
    """A name on offer is stood for by the first card that has it."""
    kind = game.table.options[place].kind
    card = game.hidden.machine.offered[place]
    return content.first_copy[kind] if card == NONE and kind != NONE else card


@rule
def like(game: State, content: Content, verb: int, liking: int, number: int, cards: int) -> bool:
    """List the options that fit a line of a list bot, and say whether there are any."""
    liked = game.hidden.liked
    liked.size = 0
    for place in range(game.table.size):
        option = game.table.options[place]
        fits = content.sites[option.site].verb == verb and game.hidden.is_allowed[place]
        if liking == Liking.CARDS:
            card = _card_of_option(game, content, place)
            fits = fits and card != NONE and holds(game.hidden.machine, cards, card)
        elif liking == Liking.SEATS:
            fits = fits and 0 <= option.number < content.players and has(number, option.number)
        elif liking == Liking.NUMBER:
            fits = fits and option.number == number
        elif liking == Liking.SITE:
            fits = fits and option.site == number
        elif fits and liked.size and liking != Liking.ANY:  # numbers are offered from the lowest up
            fits = liking == Liking.HIGHEST
            liked.size -= fits
        if fits:
            add(liked, place)
    return liked.size > 0
