"""The search itself: information-set Monte Carlo tree search, for any game.

Each simulation starts from a state that `imagine` makes up to fit what the seat knows, so the bot never sees the true
one. A node of the tree stands for all that the seat to move there knows. At the root, the first move on a
shortlist meets the rest on the same imagined deals, and the worse half of those is dropped in turn (sequential
halving).
"""

import math
from collections.abc import Callable
from typing import Annotated, Any

from simulator.engine.referee import Choose, make_wipe, rank, reset
from simulator.interface.rules import Rules
from simulator.kit import (
    NONE,
    Action,
    Array,
    Long,
    Moves,
    Record,
    Result,
    Rng,
    Short,
    World,
    copy_into,
    happens,
    inline_rule,
    rule,
    scratch,
)
from simulator.kit.chance import mix
from simulator.kit.contest import count_winners, lead_of
from simulator.kit.events import MAX_SEATS
from simulator.kit.hashing import hash_of
from strategies.weighing import Features
from strategies.weighted import best_at_random

_WIDTH = 16  # the most moves that a node tries
_NODES = 2**13
_DEEPEST = 32
_THOUGHTS = 4096
_THOUGHT_WIDTH = 4
_MOST_IMAGINED = 30
_CURIOSITY = 0.6
_FOR_THE_SCORE = 0.1  # of a reward, in a cooperative game


class Style(Record):
    """One strategy's settings. It does not search if it has no `simulations`."""

    simulations: int
    depth: int
    lead: float
    doubt: float
    knows_leg: bool


class Edge(Record):
    move: Short
    visits: int
    reward: float  # at the root, less that of the first move on the same deals
    squares: float


class Node(Record):
    key: Long
    search: Long  # a node from an earlier search is free
    visits: int
    size: int
    edges: Annotated[Array[Edge], _WIDTH]


class Visit(Record):
    node: int
    edge: int
    seat: int


class Thought(Record):
    """The best few moves of one search, best first."""

    size: int
    edges: Annotated[Array[Edge], _THOUGHT_WIDTH]


class Mind(Record):
    """Room to search in. A replay reads `thoughts`, as searching again uncompiled would take too long."""

    searches: Long
    simulations: Long
    depth: int
    path: Annotated[Array[Visit], _DEEPEST]
    rewards: Annotated[Array[float], MAX_SEATS]
    moves: Moves
    world: World
    nodes: Annotated[Array[Node], _NODES]
    thoughts: Annotated[Array[Thought], _THOUGHTS]


@inline_rule
def judge(mind: Mind, result: Result, players: int, over: bool, lead: float) -> None:
    """Half of a reward is for winning and half for the margin, which is less noisy. Cut short, it is all margin.

    A cooperative game has only its score for a margin, which may say little of winning, and so counts for less.
    """
    contest = mind.world.contest
    cooperative = contest.teams == 1
    signed_by_score = cooperative or (players == 1 and contest.lowest_wins)
    winners = 0
    if over:
        rank(result, players)
        winners = count_winners(contest, result.ranks, players)
    for seat in range(players):
        ahead = lead_of(contest, result.scores, players, seat)
        won = result.ranks[seat] == 1
        if over and not signed_by_score:
            ahead = abs(ahead) if won else -abs(ahead)
        margin = 0.5 + 0.5 * ahead / (abs(ahead) + lead)
        if not over:
            mind.rewards[seat] = margin
        elif cooperative:
            mind.rewards[seat] = won * (1 - _FOR_THE_SCORE) + margin * _FOR_THE_SCORE
        else:
            mind.rewards[seat] = (won / winners + margin) / 2


@inline_rule
def most_promising(node: Node, guided: bool) -> int:
    """UCB1. Where weights have ordered the moves, later ones are let in as the visits grow."""
    size = min(node.size, 1 + int(math.sqrt(node.visits / 2))) if guided else node.size
    curiosity = _CURIOSITY * math.sqrt(math.log(node.visits))
    best, highest = 0, -1.0
    for place in range(size):
        edge = node.edges[place]
        if edge.visits == 0:
            return place
        bound = edge.reward / edge.visits + curiosity / math.sqrt(edge.visits)
        if bound > highest:
            best, highest = place, bound
    return best


@inline_rule
def promise(edge: Edge) -> float:
    return edge.reward / max(edge.visits, 1)


@rule
def sort_edges(node: Node, start: int, stop: int) -> None:
    held = scratch(Edge)
    for place in range(start + 1, stop):
        while place > start and promise(node.edges[place]) > promise(node.edges[place - 1]):
            copy_into(held, node.edges[place])
            copy_into(node.edges[place], node.edges[place - 1])
            copy_into(node.edges[place - 1], held)
            place -= 1


def _make_rate_moves(features: Features, think: Callable[..., None]) -> Callable[..., None]:
    """A rule that leaves each move's merit on the strategy's scales. `think` is that of any learned bots."""
    assess = features.assess

    @inline_rule
    def rate_moves(table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int) -> None:
        if bots.learner.trainings[bot] == 0:
            assess(table, mine, content, bots.notes, seat, moves, bots.strategies[bot])
            return
        think(table, mine, content, seat, moves, bots, bot)
        for move in range(moves.size):
            bots.strategies[bot].totals[move] = bots.learner.thinking.scores[move]

    return rate_moves


def _make_shortlist(rate_moves: Callable[..., None]) -> Callable[..., None]:
    @rule
    def shortlist(
        node: Node, most: int, table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, bot: int,
        rng: Rng,
    ) -> None:  # fmt: skip
        scales = bots.strategies[bot]
        for move in range(moves.size):
            scales.totals[move] = 0
        if scales.mistakes < 1:
            rate_moves(table, mine, content, seat, moves, bots, bot)
        node.size = min(moves.size, most)
        for place in range(node.size):
            edge = node.edges[place]
            edge.move, edge.visits, edge.reward = best_at_random(scales, moves.size, rng), 0, 0.0
            scales.totals[edge.move] = -math.inf

    return shortlist


@inline_rule
def _identify(state: Any, content: Any, seat: int) -> int:
    return mix(hash_of(state.table) + seat, hash_of(state.seats[seat]))


def _make_glance(rules: Rules) -> Callable[..., None]:
    """Imagined players of a text game need their inputs, if they have learned."""
    glance, foresee = rules.glance, rules.foresee
    if glance is None or foresee is None:
        return inline_rule(lambda state, content, seat, bots, bot: None)

    @inline_rule
    def glance_if_learned(state: Any, content: Any, seat: int, bots: Any, bot: int) -> None:
        if bots.learner.looks_ahead[bot]:
            foresee(state, content, seat)
        if bots.learner.trainings[bot]:
            glance(state, content, seat)

    return glance_if_learned


def _make_simulate(
    rules: Rules, features: Features, weigh_up: Choose, shortlist: Callable[..., None]
) -> Callable[..., None]:
    imagine, to_move, legal, apply, finish = rules.imagine, rules.to_move, rules.legal, rules.apply, rules.finish
    credence = features.credence
    wipe = make_wipe(rules)
    identify = rules.identify or _identify
    glance = _make_glance(rules)

    @inline_rule
    def descend(state: Any, content: Any, seat: int, bots: Any, strategy: int, rng: Rng) -> int:
        """The tree's move here, or `NONE` at its edge, where it grows by one node."""
        mind = bots.mind
        table, mine = state.table, state.seats[seat]
        key = identify(state, content, seat)
        place = key & _NODES - 1
        node = mind.nodes[place]
        if node.search != mind.searches:
            node.key, node.search, node.visits, node.size = key, mind.searches, 1, 0
            return NONE
        if node.key != key or mind.depth == _DEEPEST:
            return NONE
        if node.size == 0:
            shortlist(node, _WIDTH, table, mine, content, seat, mind.moves, bots, strategy, rng)
        guided = bots.strategies[strategy].mistakes < 1
        visit = mind.path[mind.depth]
        visit.node, visit.edge, visit.seat = place, most_promising(node, guided), seat
        node.visits += 1
        mind.depth += 1
        return node.edges[visit.edge].move  # type: ignore[no-any-return]

    @rule
    def simulate(
        table: Any, mine: Any, content: Any, seat: int, action: Action, bots: Any, strategy: int, key: int, state: Any
    ) -> None:
        mind, style = bots.mind, bots.styles[strategy]
        result, rng = scratch(Result), scratch(Rng)
        moves, world = mind.moves, mind.world
        rng.key = key
        mind.depth = 0
        in_tree = True
        mind.simulations += 1
        for tries_left in range(_MOST_IMAGINED - 1, -1, -1):
            wipe(state)
            imagine(table, mine, content, seat, rng, state)
            believed = credence(table, mine, content, bots.notes, seat, state)
            if believed >= 1 or tries_left == 0 or happens(rng, believed):
                break
        reset(world, bots.players, mix(key, -1))
        world.leg = bots.leg if style.knows_leg else 0
        apply(state, content, world, seat, action)
        mover = to_move(state)
        for _ in range(style.depth):
            if mover == NONE:
                break
            theirs = state.seats[mover]
            moves.size = choice = 0
            legal(state.table, theirs, content, mover, moves)
            if moves.size > 1:
                glance(state, content, mover, bots, strategy)
                if in_tree:
                    choice = descend(state, content, mover, bots, strategy, rng)
                    in_tree = 0 <= choice < moves.size
                if not in_tree:
                    choice = weigh_up(state.table, theirs, content, mover, moves, bots, strategy, rng)
            apply(state, content, world, mover, moves.actions[choice])
            mover = to_move(state)
        finish(state, content, world, result)
        judge(mind, result, bots.players, mover == NONE and not result.unfinished, style.lead)
        for depth in range(mind.depth):
            visit = mind.path[depth]
            edge = mind.nodes[visit.node].edges[visit.edge]
            edge.visits += 1
            edge.reward += mind.rewards[visit.seat]

    return simulate


def with_search(rules: Rules, features: Features, others: Choose, think: Callable[..., None]) -> Choose:
    """A way of choosing that searches for strategies with a budget, and is `others` for the rest."""
    state_kind: Any = rules.state
    shortlist = _make_shortlist(_make_rate_moves(features, think))
    simulate = _make_simulate(rules, features, others, shortlist)

    @rule
    def choose(table: Any, mine: Any, content: Any, seat: int, moves: Moves, bots: Any, strategy: int, rng: Rng) -> int:
        budget = bots.styles[strategy].simulations
        mind = bots.mind
        scales = bots.strategies[strategy]
        if budget == 0 or moves.size == 1:
            return others(table, mine, content, seat, moves, bots, strategy, rng)
        copy_into(mind.world.contest, bots.contest)
        root, state = scratch(Node), scratch(state_kind)
        guided = scales.mistakes < 1
        width = min(_WIDTH, 2 + int(math.sqrt(budget) / 4) if guided else max(budget // 2, 2))
        shortlist(root, width, table, mine, content, seat, moves, bots, strategy, rng)
        mind.searches += 1
        key = mix(rng.key, rng.drawn)
        first = root.edges[0]
        left = root.size
        deals = 0
        while True:
            each = max(budget // (left * (1 + math.ceil(math.log2(left - 1)))), 1)
            for deal in range(deals, deals + each):
                usual = 0.0
                for place in range(left):
                    edge = root.edges[place]
                    simulate(
                        table, mine, content, seat, moves.actions[edge.move], bots, strategy, mix(key, deal), state
                    )
                    usual = usual if place else mind.rewards[seat]
                    edge.visits += 1
                    edge.reward += mind.rewards[seat] - usual
                    edge.squares += (mind.rewards[seat] - usual) ** 2
            sort_edges(root, 1, left)
            if left == 2:
                break
            deals += each
            budget -= each * left
            left = 1 + left // 2
        if guided:  # the weights' choice stands unless its rival is ahead by more than luck
            first.reward = bots.styles[strategy].doubt * math.sqrt(root.edges[1].squares)
        sort_edges(root, 0, 2)
        if mind.searches <= _THOUGHTS:
            thought = mind.thoughts[mind.searches - 1]
            thought.size = min(root.size, _THOUGHT_WIDTH)
            for place in range(thought.size):
                copy_into(thought.edges[place], root.edges[place])
        return root.edges[0].move

    return choose
