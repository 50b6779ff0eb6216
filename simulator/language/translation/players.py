"""Descriptions of players."""

from collections.abc import Callable

from simulator.language.machine.instructions import Op
from simulator.language.machine.records import ACTIVE, DIRECTION, OUT
from simulator.language.translation import amounts, cards, choices, conditions, numbers
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import Node, Scope, contains, kind_of, part, parts
from simulator.language.translation.tables import LEAVING_PLAY, MarkPlan, Tables

_CROWDS = ("crowd", "everyone", "nobody", "whoever_has", "whichever", "both_players")
_PEOPLE = ("all_players", "other_players", "opponents", "teammates", "neighbours", "defined_players")
FILTERS = ("who", "having", "for_whom", "other_than_player")


def played_by(tables: Tables) -> int:
    """The mark that holds one more than the seat which played a card."""
    return tables.mark("played by", MarkPlan("played by", is_told=False))


def whose(scope: Scope, seat: Operand) -> str:
    return "your" if seat is scope.you else "their"


def is_one(node: Node) -> bool:
    return kind_of(node) not in _CROWDS


def is_every(node: Node) -> bool:
    return kind_of(node) in ("everyone", "both_players") or (kind_of(node) == "crowd" and bool(part(node, "every_one")))


def is_nobody(node: Node) -> bool:
    return kind_of(node) == "nobody" or (kind_of(node) == "crowd" and bool(part(node, "no_one")))


def is_just_a_player(node: Node) -> bool:
    return kind_of(node) == "crowd" and part(node, "all_players") is not None and not parts(node, "no_one", *FILTERS)


def is_all(node: Node) -> bool:
    return kind_of(node) == "everyone" or (is_just_a_player(node) and is_every(node))


def is_anyone(scope: Scope, node: Node) -> bool:
    """Whether it leaves open which player is meant, as "another player" does."""
    if kind_of(node) != "crowd" or parts(node, "every_one", "no_one"):
        return False
    before = scope.sentence.text[: node.meta.start_pos].lower().split()[-1:] if scope.sentence else []
    is_definite = before == ["the"] or scope.text_of(node).lower().startswith("your")
    is_definite |= scope.text_of(part(node, *_PEOPLE)).lower().endswith("s")
    has_one_rival = scope.tables.seats == 2 and bool(parts(node, "other_players", "opponents"))
    return not (is_definite or contains(node, "the_most") or (has_one_rival and not parts(node, *FILTERS)))


def still_in(scope: Scope) -> Operand:
    tables = scope.tables
    return scope.get(Op.BUT, tables.everybody, OUT) if tables.uses(*LEAVING_PLAY) else tables.everybody


def still_playing(scope: Scope) -> Operand:
    """Neither out, nor dropped out."""
    tables = scope.tables
    return scope.get(Op.BUT, still_in(scope), tables.cell("dropped")) if tables.uses("drop_out") else still_in(scope)


def owner(scope: Scope, node: Node) -> Operand:
    if kind_of(node) == "owned_by":
        return seat(scope, node.children[0])
    if kind_of(node) in ("you", "they"):
        return seat(scope, node)
    if kind_of(node) == "opponents" and scope.tables.seats > 2:
        raise scope.error('there may be several opponents. Choose one first, and then write "their".')
    return first_of(scope, _people(scope, node))


def first_of(scope: Scope, some: Operand) -> Register:
    """Going round from the first player."""
    first = scope.number_register(scope.tables.none)
    with scope.until() as nobody:
        scope.emit(Op.POP_SEAT, first, scope.copy(some), scope.tables.first_player, nobody)
    return first


def one_player(scope: Scope, node: Node, verb: str) -> Operand:
    """Where the sentence leaves it open, whoever is acting chooses."""
    if is_every(node):
        raise scope.error(f'this needs one player, and "{scope.text_of(node)}" may be several.')
    if is_anyone(scope, node):
        scope.note(f'whoever is acting chooses "{scope.text_of(node)}"')
        return choices.choose_player(scope, seats(scope, node), verb)
    return seat(scope, node)


def seat(scope: Scope, node: Node) -> Operand:
    tables = scope.tables
    match kind_of(node):
        case "you":
            return scope.need_you(scope.text_of(node))
        case "they":
            return scope.need(scope.said.they, scope.text_of(node), "Choose a player first, or say which.")
        case "target":
            return scope.need(scope.target, "the target", 'It is the "(a player)" of a named action.')
        case "active_player":
            return scope.copy(ACTIVE)
        case "first_player":
            return scope.copy(tables.first_player)
        case "player_counter":
            return scope.copy(tables.counter(node.children[0].thing))
        case "seat":
            number = node.children[0].thing
            if not 1 <= number <= tables.seats:
                raise scope.error(f"seats are numbered from 1 to {tables.seats}.")
            if number > tables.script.declared.players[0]:  # it is nobody in a smaller game
                return first_of(scope, scope.get(Op.SEAT, scope.constant(number - 1)))
            return scope.constant(number - 1)
        case "player_after" | "player_before":
            way: Operand = tables.one if kind_of(node) == "player_after" else tables.none
            if scope.text_of(node).lower().split()[1] != "to":  # "after" follows the direction of play
                way = scope.get(Op.MULTIPLY, way, DIRECTION)
            return scope.get(Op.NEXT_SEAT, still_in(scope), seat(scope, node.children[0]), way)
        case "random_player":
            if scope.is_bot or not (scope.is_main or scope.is_card_text or scope.cancelled):
                raise scope.error("a score, a modifier or a bot cannot pick a player by chance.")
            return choices.choose_player(scope, still_in(scope), "choose", at_random=True)
        case "last_player":
            scope.note("if several are still in, it is the earliest of them from the first player")
            return first_of(scope, still_playing(scope))
        case "last_in_order":
            scope.note(f'"{scope.text_of(node)}" comes just before the first player')
            backwards = scope.get(Op.SUBTRACT, tables.zero, DIRECTION)
            return scope.get(Op.NEXT_SEAT, still_in(scope), tables.first_player, backwards)
        case "its_holder":
            return scope.get(Op.HOLDER, cards.it(scope))
        case "holder_of":
            return scope.get(Op.HOLDER, cards.card(scope, node.children[0]))
        case "whoever_played":
            _, description = amounts.in_full(scope, node.children[0])
            scope.note('a card that was only moved there, without the verb "play", was played by nobody')
            played = scope.get(Op.MARK, played_by(tables), cards.card(scope, description))
            return scope.get(Op.SUBTRACT, played, tables.one)
        case "next_player" | "previous_player":
            direction = DIRECTION if kind_of(node) == "next_player" else scope.get(Op.SUBTRACT, tables.zero, DIRECTION)
            start = "the first player" if scope.actor is None else "whoever is acting"
            after = tables.first_player if scope.actor is None else scope.actor
            scope.note(f'"{scope.text_of(node)}" counts from {start}')
            return scope.get(Op.NEXT_SEAT, still_in(scope), after, direction)
        case "left_player" | "right_player":
            direction = tables.one if kind_of(node) == "left_player" else tables.none
            return scope.get(Op.NEXT_SEAT, still_in(scope), scope.need_you("your"), direction)
    if scope.text_of(node).casefold() not in ("nobody", "no one", "no player"):
        scope.note(f'if "{scope.text_of(node)}" fits several, it is the earliest of them from the first player')
    return first_of(scope, seats(scope, node))


def seats(scope: Scope, node: Node) -> Operand:
    """Those who are out fit no description."""
    match kind_of(node):
        case "everyone":
            return still_in(scope)
        case "nobody":
            return scope.tables.zero
        case "both_players":
            return scope.get(Op.EITHER, *(seats(scope, child) for child in node.children))
        case "whoever_has":
            return _having(scope, still_in(scope), node.children[0])
        case "whichever":
            pair = scope.get(Op.EITHER, seats(scope, node.children[0]), seats(scope, node.children[1]))
            return _having(scope, pair, node.children[2])
        case "crowd":
            return _crowd(scope, node)
    return scope.get(Op.SEAT, seat(scope, node))


def _crowd(scope: Scope, node: Node) -> Operand:
    found = _people(scope, part(node, *_PEOPLE))
    for each in parts(node, *FILTERS):
        inner = each.children[0]
        if kind_of(each) == "other_than_player":
            found = scope.get(Op.BUT, found, seats(scope, inner))
        elif kind_of(each) == "for_whom":
            found = keep_if(scope, found, lambda one, fail, test=inner: conditions.require(one, test, fail))
        elif kind_of(each) == "having":
            found = _having(scope, found, inner)
        else:
            for predicate in each.children:
                found = fitting(scope, found, predicate)
    return found


def fitting(scope: Scope, some: Operand, predicate: Node) -> Operand:
    if kind_of(predicate) == "having":
        return _having(scope, some, predicate.children[0])
    return keep_if(scope, some, lambda one, fail: conditions.require_of(one, predicate, fail))


def _people(scope: Scope, node: Node) -> Operand:
    tables = scope.tables
    kind = kind_of(node)
    if kind == "all_players":
        return still_in(scope)
    if kind == "defined_players":
        definition = node.children[0].thing
        return seats(cards.defining(scope, definition), definition.sentence.tree)
    me = scope.need_actor(f'it is not clear who "{scope.text_of(node)}" is')
    others = scope.get(Op.BUT, still_in(scope), scope.get(Op.SEAT, me))
    declared = tables.script.declared
    if kind == "neighbours":
        left, right = (
            scope.get(Op.SEAT, scope.get(Op.NEXT_SEAT, others, me, way)) for way in (tables.one, tables.none)
        )
        return scope.get(Op.EITHER, left, right)
    if kind == "other_players" or (kind == "opponents" and not declared.team_size and not declared.cooperative):
        return others
    if not declared.team_size and not declared.cooperative:
        raise scope.error('this game has no teams. End the "players:" line with ", in teams of 2".')
    return scope.get(Op.BOTH if kind == "teammates" else Op.BUT, others, scope.get(Op.GET, tables.team_cells(), me))


def about(scope: Scope, one: Operand) -> Scope:
    """For a test of one player, who is "they", and owns whatever is named bare."""
    return scope.saying(they=scope.said.they if one is scope.you else one).but(
        actor=one, credit=None, is_by_another=False
    )


def keep_if(scope: Scope, some: Operand, require: Callable[..., None]) -> Register:
    kept = scope.copy(scope.tables.zero)
    with scope.each_seat(some, scope.tables.zero) as (one, onward):
        require(about(scope, one), onward)
        scope.emit(Op.EITHER, kept, kept, scope.get(Op.SEAT, one))
    return kept


def _having(scope: Scope, some: Operand, possession: Node) -> Operand:
    if kind_of(possession) != "the_most":
        return keep_if(scope, some, lambda one, fail: conditions.require_possession(one, possession, fail))
    found = leaders(scope, some, possession.children[0], possession.children[1])
    if part(possession, "nobody_if_tied"):
        with scope.until() as alone:
            scope.emit(Op.IF_EQUAL, scope.get(Op.COUNT_SEATS, found), scope.tables.one, alone)
            scope.emit(Op.COPY, found, scope.tables.zero)
    elif not part(possession, "all_if_tied"):
        scope.note("all who tie for it count")
    return found


def leaders(scope: Scope, some: Operand, which: Node, measure: Node) -> Register:
    """Those who have the most of something, or the fewest."""
    tables = scope.tables
    found = scope.copy(tables.zero)
    best = scope.copy(tables.zero)
    with scope.each_seat(some, tables.zero) as (one, onward):
        theirs = numbers.measured(about(scope, one), which, measure)
        takes_lead, joins = Label(), Label()
        scope.emit(Op.IF_EQUAL, found, tables.zero, takes_lead)
        scope.emit(Op.IF_EQUAL, theirs, best, joins)
        scope.emit(Op.IF_LESS if kind_of(which) == "most" else Op.IF_AT_LEAST, theirs, best, onward)
        scope.place(takes_lead)
        scope.emit(Op.COPY, found, tables.zero)
        scope.emit(Op.COPY, best, theirs)
        scope.place(joins)
        scope.emit(Op.EITHER, found, found, scope.get(Op.SEAT, one))
    return found
