"""Turning a finished game's events into one row and into integer sums, in compiled code."""

from typing import Any

import numpy as np

from simulator.engine.card_tally import count_cards, has_no_repeats, observe_cards, observe_draws, tally_picks
from simulator.engine.ratios import (
    ROUNDS_FOLLOWED,
    SUMS,
    WIN,
    Ledger,
    Measure,
    close_batch,
    close_deal,
    observe,
    observe_once,
    outcomes_for,
    size_of,
    turn_to_training,
)
from simulator.engine.referee import Brief
from simulator.engine.rows import halfway_leader, result_hash, winners_lead, winning_margin, write_row, write_trace
from simulator.engine.seating import deal_of, training_of, turn_of
from simulator.kit import NONE, Result, World, each, inline_rule, rule
from simulator.kit.chance import mix
from simulator.kit.contest import count_winners, team_of
from simulator.kit.events import MAX_SNAGS
from simulator.kit.links import ArrayOf, Link
from simulator.kit.rules import unchecked


@rule
def tally_matchups(sums: Any, world: World, seat: int, share: int, sides: int) -> None:
    side = world.seats[seat].side
    for rival in range(world.players):
        against = world.seats[rival].side
        rivals = team_of(world.contest, seat) != team_of(world.contest, rival)
        if rivals and side != NONE and against != NONE and (side != against or seat < rival):
            observe(sums, Measure.MATCHUP, side * sides + against, share)


@rule
def tally_game(sums: Any, world: World, result: Result, lead: int, seated: np.ndarray, brief: Brief) -> None:
    """Add a finished game to the deal in hand. Each seat of a team has the whole of its team's share."""
    winners = count_winners(world.contest, result.ranks, world.players)
    leader = halfway_leader(world)
    if winners == 0 and world.contest.teams != 1:
        raise RuntimeError("no seat has rank 1")
    win = WIN // max(winners, 1)
    has_cards = size_of(sums[0], Measure.DEALT) > 0
    are_counted = has_cards and sums[0].is_direct and has_no_repeats(sums, world)
    for seat in range(world.players):
        share = win if result.ranks[seat] == 1 else 0
        observe_once(sums, Measure.SEAT, seat, share)
        observe(sums, Measure.STRATEGY, seated[seat], share)
        observe_once(sums, Measure.SCORE, seat, result.scores[seat])
        for which in each(world.seats[seat].roles):
            observe(sums, Measure.ROLE, which, share)
        if seat == leader:
            observe_once(sums, Measure.HALFWAY, 0, share)
        if are_counted:
            count_cards(sums, world, seat, outcomes_for(sums, max(winners, 1) if share else 0))
        elif world.seats[seat].dealt.size or world.seats[seat].held.size:
            observe_cards(sums, world, seat, share)
        for card in each(world.seats[seat].passed_over):
            observe(sums, Measure.PASSED_OVER, card, share)
        if world.seats[seat].draws.size:
            observe_draws(sums, world, seat, share)
        if brief.sides:
            tally_matchups(sums, world, seat, share, brief.sides)
    observe_once(sums, Measure.LENGTH, 0, result.length)
    observe_once(sums, Measure.MARGIN, 0, winning_margin(world, lead))
    observe_once(sums, Measure.SHARED_WIN, 0, winners > 1)
    observe_once(sums, Measure.TIEBREAK, 0, winners == 1 and lead == 0)
    observe_once(sums, Measure.CAUSE, result.cause, 1)
    if world.checkpoints:
        observe_once(sums, Measure.LEAD_CHANGES, 0, world.lead_changes)
        for stage in range(min(world.checkpoints, ROUNDS_FOLLOWED)):
            if world.leaders[stage] != NONE:
                observe_once(sums, Measure.LEADER, stage, win if result.ranks[world.leaders[stage]] == 1 else 0)
    for counter in range(brief.counters):
        observe_once(sums, Measure.COUNTER, counter, world.counters[counter])


@rule
def tally_snags(ledger: Ledger, world: World, declared: int) -> None:
    for number in range(MAX_SNAGS):
        if world.snags[number]:
            if number >= declared:
                raise IndexError("a rule names a snag that the game does not declare")
            snag = ledger.snags[number]
            if snag.games == 0:
                snag.first = ledger.playing + 1
            snag.games += 1


@unchecked  # `slot` checks what a game's rules supply
@inline_rule
def _record_game(
    rows: np.ndarray, sums: Any, by_deal: np.ndarray, traces: np.ndarray, at: int, brief: Brief, world: World,
    result: Result, moves: int, seated: np.ndarray,
) -> None:  # fmt: skip
    """Write down the game that the ledger says is being played, at place `at` of its batch."""
    ledger = sums[0]
    players = brief.players
    lead = winners_lead(world, result, players)
    write_row(rows, at, world, result, moves, lead, players, brief.counters)
    ledger.digest += mix(result_hash(result, moves, players), ledger.playing)  # a sum, which no batching changes
    if brief.trainings:
        turn_to_training(ledger, training_of(deal_of(ledger.playing, brief.games_per_deal)))
    if not result.unfinished:
        tally_game(sums, world, result, lead, seated, brief)
    if world.snagged:
        tally_snags(ledger, world, brief.snags)
    tally_picks(sums, world)
    if at < len(traces):
        write_trace(traces, at, world, brief)
    if turn_of(ledger.playing + 1, brief.games_per_deal) == 0 or at + 1 == rows.shape[1]:
        close_deal(sums, by_deal)
    if at + 1 == rows.shape[1]:
        close_batch(sums)


_OUTPUTS = (ArrayOf(np.int32, 2), SUMS, ArrayOf(np.int32, 3), ArrayOf(np.int16, 2))
RECORD_GAME = Link("record_game", _record_game, (*_OUTPUTS, int, Brief, World, Result, int, ArrayOf(np.int8)))
