"""Finding the winner, saying who leads, and sharing out prizes."""

from simulator.errors import InputError
from simulator.kit.events import MAX_SEATS
from simulator.language.limits import MAX_TIEBREAKS
from simulator.language.machine.instructions import Op
from simulator.language.machine.records import IMAGINED, OUT, SCORES, WINNERS
from simulator.language.reading.lines import Sentence
from simulator.language.reading.names import Whose
from simulator.language.translation import choices, conditions, counting, numbers, players, steps
from simulator.language.translation.code import Label, Operand, Register
from simulator.language.translation.scope import Node, Scope, contains, kind_of, part, parts
from simulator.language.translation.tables import Tables


def criteria(tables: Tables) -> list[Sentence]:
    """The winner's lines that compare a number."""
    lines = tables.script.sections.get("winner", [])
    return [line for line in lines if line.tree is not None and kind_of(line.tree) == "by_measure"]


def is_lowest(criterion: Sentence) -> bool:
    return kind_of(criterion.tree.children[0]) == "fewest"


def _measure(scope: Scope, criterion: Sentence, seat: Operand, is_credited: bool = False) -> Operand:
    inner = Scope(scope.tables, scope.routine, criterion, within=scope.within, viewer=scope.viewer).as_player(seat)
    return numbers.measured(inner.but(credit=(seat, 1) if is_credited else None), *criterion.tree.children)


def final_score(scope: Scope, seat: Operand) -> Operand:
    if not criteria(scope.tables):
        raise scope.error('there is no score. Add a line such as "winner: most points".')
    return _measure(scope, criteria(scope.tables)[0], seat)


def _is_shared(tables: Tables, criterion: Sentence) -> bool:
    """Whether it is nobody's own number, in a game that is played together. The team then counts it once."""
    if not tables.script.declared.cooperative:
        return False
    scope = Scope.of_new_routine(tables, sentence=criterion)
    tables.routines.pop()
    try:
        numbers.measured(scope, *criterion.tree.children)
    except InputError:
        return False
    scope.note("the team counts it once")
    return True


def write_scoring(tables: Tables) -> Label:
    """The routine that fills in the cells by which seats are ranked. It may be run before the game is over."""
    scope = Scope.of_new_routine(tables)
    for level, criterion in enumerate(criteria(tables)):
        with tables.problems.gather():
            if level >= MAX_TIEBREAKS:
                raise criterion.error(f"the winner can be found in at most {MAX_TIEBREAKS} lines.")
            steps.trace(scope.but(sentence=criterion))
            with scope.each_seat(tables.one if _is_shared(tables, criterion) else tables.everybody) as (seat, _):
                scope.emit(Op.PUT, SCORES + level * MAX_SEATS, seat, _measure(scope, criterion, seat, level == 0))
    for line in tables.script.sections.get("winner", []):
        with tables.problems.gather(), scope.until() as passed_over:
            if line.body is not None and line.tree is not None:
                raise line.error('the lines under "winner:" have no colons. Write one such as "most points".')
            if line.tree is not None and kind_of(line.tree) == "by_name":
                inner = scope.but(sentence=line)
                inner.emit(Op.IF_UNEQUAL, WINNERS, tables.zero, passed_over)
                steps.trace(inner)
                if len(line.tree.children) > 1:
                    conditions.require(inner, line.tree.children[1], passed_over)
                inner.emit(Op.COPY, WINNERS, players.seats(inner, line.tree.children[0]))
    if tables.uses("finish"):
        scope.emit(Op.BUT, OUT, OUT, tables.cell("finished"))
    scope.emit(Op.HALT)
    return scope.routine.entry


def _scores_cards_at_the_end(tables: Tables) -> bool:
    """If so, points before then say nothing of who leads."""
    endings = [each for each in tables.script.triggers if contains(each.tree, "game_end")]
    return any(contains(sentence.tree, "score_cards") for ending in endings for sentence in ending.walk())


def take_standings(scope: Scope) -> None:
    tables = scope.tables
    if not criteria(tables) or tables.script.declared.cooperative or _scores_cards_at_the_end(tables):
        return
    if tables.uses("finish"):  # a finishing place says nothing of who leads until it is settled
        return
    criterion = criteria(tables)[0]
    with tables.problems.gather(), scope.until() as imagined:
        scope.emit(Op.IF_UNEQUAL, IMAGINED, tables.zero, imagined)
        measured = criterion.tree.children[1]
        if (
            kind_of(measured) == "counter"
            and measured.children[-1].thing.whose is Whose.PLAYER
            and not tables.script.declared.team_size
        ):
            scope.emit(Op.STANDINGS, tables.counter(measured.children[-1].thing), -1 if is_lowest(criterion) else 1)
            return
        with scope.each_seat(tables.everybody, tables.zero) as (seat, _):
            points = _measure(scope, criterion, seat)
            points = scope.copy(scope.get(Op.SUBTRACT, tables.zero, points) if is_lowest(criterion) else points)
            if tables.uses("go_out"):
                with scope.until() as is_in:
                    scope.emit(
                        Op.IF_UNEQUAL,
                        scope.get(Op.BOTH, scope.get(Op.SEAT, seat), players.still_in(scope)),
                        tables.zero,
                        is_in,
                    )
                    scope.emit(Op.COPY, points, scope.constant(-1_000_000_000))
            scope.emit(Op.STANDING, seat, points)
        scope.emit(Op.CHECKPOINT)


def award(scope: Scope, node: Node) -> None:
    """Those who tie take up as many places as there are of them, so a tie for first leaves no second."""
    tables = scope.tables
    prizes, counter, which, measured = node.children[:4]
    ties = parts(node, "ties_split", "ties_pool", "ties_all_score", "ties_score_nothing")
    if len(ties) != 1:
        raise scope.error(
            'say once what a tie does: "ties split", "ties pool", "ties all score" or "ties score nothing".'
        )
    if counter.thing.whose is not Whose.PLAYER:
        raise scope.error(f"{counter.thing.name} is the table's, so it cannot be awarded to a player.")
    choices.begin(scope, "award")
    amounts = [scope.kept(numbers.number(scope, prize)) for prize in prizes.children]
    values = tables.seat_cells("awards", is_scratch=True)
    everyone = scope.kept(players.still_in(scope))
    with scope.each_seat(everyone, tables.zero) as (seat, _):
        scope.emit(Op.PUT, values, seat, numbers.measured(players.about(scope, seat), which, measured))
    with scope.each_seat(everyone, tables.zero) as (seat, onward):
        ours = scope.get(Op.GET, values, seat)
        if needs := part(node, "needs"):
            scope.emit(Op.IF_LESS, ours, numbers.number(scope, needs.children[0]), onward)
        ahead, level = _ahead_and_level(scope, values, ours, everyone, kind_of(which) == "most")
        if part(node, "unless_all_tie"):
            scope.emit(Op.IF_EQUAL, level, scope.get(Op.COUNT_SEATS, everyone), onward)
        if kind_of(ties[0]) == "ties_score_nothing":
            scope.emit(Op.IF_UNEQUAL, level, tables.one, onward)
        prize = _prizes_for(scope, amounts, ahead, level if kind_of(ties[0]) == "ties_pool" else tables.one)
        scope.emit(Op.IF_EQUAL, prize, tables.zero, onward)
        if kind_of(ties[0]) in ("ties_split", "ties_pool"):
            scope.note("a split prize is rounded towards 0")
            prize = _share(scope, prize, level)
        counting.add(scope, counter.thing, seat, prize)


def _ahead_and_level(
    scope: Scope, values: int, ours: Operand, seats: Operand, is_most: bool
) -> tuple[Register, Register]:
    one = scope.tables.one
    ahead = scope.copy(scope.tables.zero)
    level = scope.copy(scope.tables.zero)
    with scope.each_seat(seats, scope.tables.zero) as (other, onward):
        theirs = scope.get(Op.GET, values, other)
        with scope.until() as differs:
            scope.emit(Op.IF_UNEQUAL, theirs, ours, differs)
            scope.emit(Op.ADD, level, level, one)
            scope.jump(onward)
        scope.emit(Op.IF_LESS if is_most else Op.IF_AT_LEAST, theirs, ours, onward)
        scope.emit(Op.ADD, ahead, ahead, one)
    return ahead, level


def _prizes_for(scope: Scope, amounts: list[Operand], ahead: Operand, places: Operand) -> Register:
    total = scope.copy(scope.tables.zero)
    past = scope.get(Op.ADD, ahead, places)
    for place, amount in enumerate(amounts):
        with scope.until() as not_ours:
            scope.emit(Op.IF_LESS, scope.constant(place), ahead, not_ours)
            scope.emit(Op.IF_AT_LEAST, scope.constant(place), past, not_ours)
            scope.emit(Op.ADD, total, total, amount)
    return total


def _share(scope: Scope, prize: Operand, among: Operand) -> Register:
    zero = scope.tables.zero
    share = scope.get(Op.DIVIDE, prize, among)
    with scope.until() as is_a_gain:
        scope.emit(Op.IF_AT_LEAST, prize, zero, is_a_gain)
        scope.emit(Op.SUBTRACT, share, zero, scope.get(Op.DIVIDE, scope.get(Op.SUBTRACT, zero, prize), among))
    return share
