"""What the cards played so far say about who is chasing whom. It is all public, and so the same for every seat."""

from typing import NamedTuple

from evenhand import kit
from evenhand.kit import inline_rule, rule
from simulator.games.assassincon.records import COLOURS, MAX_ROOMS, Content, Hunt, Scene, Table

from .notes import Evidence, Notes, chases_by


class Span(NamedTuple):
    """The evidence at either end of a hunt."""

    before: Evidence
    after: Evidence


@rule
def follow_trail(table: Table, content: Content, notes: Notes) -> None:
    """Set `notes.running` to the evidence up to each turn, as if nobody had struck.

    It is kept for as many turns as the trail is the same as the one that was followed last.
    """
    for turn in range(table.turn + 1):
        scene = _as_number(table.trail[turn])
        if turn >= notes.followed or notes.scenes[turn] != scene:
            notes.scenes[turn] = scene
            notes.followed = turn + 1
            if turn == 0:
                kit.clear(notes.running[0])
            else:
                _follow_turn(table, content, notes, turn)


@inline_rule
def _as_number(scene: Scene) -> int:
    """No two scenes have the same number. The cards left follow from the letters in the scenes before."""
    number = 0
    for colour in range(COLOURS):
        pawn = scene.pawns[colour]
        number = number * 8 * MAX_ROOMS + pawn.room * 8 + (pawn.letter + 1) * 2 + pawn.on_board
    return number


@inline_rule
def _follow_turn(table: Table, content: Content, notes: Notes, turn: int) -> None:
    before = table.trail[turn - 1]
    after = table.trail[turn]
    running = notes.running[turn]
    held_back = notes.held_back
    kit.copy_into(running, notes.running[turn - 1])
    for chaser in range(COLOURS):
        if before.pawns[chaser].on_board:
            chases = chases_by(notes, before.pawns[chaser])
            letter = after.pawns[chaser].letter
            room = content.rooms[after.pawns[chaser].room]
            for quarry in range(COLOURS):
                tell = chases.after[before.pawns[quarry].room].tell[letter]
                running.pairs[chaser * COLOURS + quarry] += tell + held_back * room.reaches[after.pawns[quarry].room]


@inline_rule
def span_of(notes: Notes, hunt: Hunt) -> Span:
    """Follow the trail first."""
    return Span(notes.running[hunt.since], notes.running[hunt.until])


@inline_rule
def during(span: Span, pair: int) -> int:
    """The evidence that the first of a pair of colours chased the second in a hunt's turns."""
    return span.after.pairs[pair] - span.before.pairs[pair]
