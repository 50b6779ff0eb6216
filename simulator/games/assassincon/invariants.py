"""What must hold in every state, real or imagined."""

from collections.abc import Iterator
from typing import cast

from evenhand import kit
from evenhand.kit import NONE, Components

from .records import COLOURS, LETTERS, Attempt, Content, Phase, State
from .ring import now
from .words import COLOUR_NAMES


def invariants(game: State, components: Components) -> Iterator[str]:
    content = cast(Content, components.content)
    for check in (_colours, _pawns, _dummies, _ring, _points):
        yield from check(game, content)


def _colours(game: State, content: Content) -> Iterator[str]:
    colours = [game.seats[seat].colour for seat in range(content.players)]
    dealt = colours + [game.hidden.dummies[spare].colour for spare in range(content.dummies)]
    if sorted(dealt) != [colour for colour in range(COLOURS) if game.table.trail[0].pawns[colour].on_board]:
        yield "The players and Dummies do not each have one of the pawns that began the round."
    for seat in range(content.players):
        seen = kit.raw(game.seats[seat].seen).tolist()
        if any(shown not in (NONE, colour) for shown, colour in zip(seen, colours, strict=False)):
            yield f"Seat {seat + 1} remembers a colour wrongly."
        if any(seen[other] == NONE for other in (seat, game.table.places[seat].target) if other != NONE):
            yield f"Seat {seat + 1} does not know its own colour, or its Target's."


def _pawns(game: State, content: Content) -> Iterator[str]:
    table = game.table
    for colour, pawn in enumerate(now(table).pawns):
        if not pawn.on_board:
            continue
        name = COLOUR_NAMES[colour]
        cards = kit.raw(pawn.cards).tolist()
        if min(cards) < 0 or sum(cards) != content.deck.size - table.turn:
            yield f"{name} has not spent exactly one of its cards a turn."
        if not table.turn:
            if not kit.contains(content.stars, pawn.room):
                yield f"{name} does not start in a starred room."
        elif pawn.room != content.rooms[table.trail[table.turn - 1].pawns[colour].room].moves[pawn.letter]:
            yield f"{name} is not where its last card leads."


def _dummies(game: State, content: Content) -> Iterator[str]:
    for spare in range(content.dummies):
        dummy = game.hidden.dummies[spare]
        left = [kit.copies(dummy.deck, letter) for letter in range(LETTERS)]
        if left != list(now(game.table).pawns[dummy.colour].cards):
            yield f"The deck of the Dummy {COLOUR_NAMES[dummy.colour]} is not the cards that it has yet to play."


def _ring(game: State, content: Content) -> Iterator[str]:
    """Those who fall in an Elimination Phase stay in the ring until it ends."""
    table = game.table
    active = {seat for seat in range(content.players) if table.places[seat].active}
    if len(active) != table.remaining:
        yield f"{len(active)} assassins are left, and {table.remaining} are counted."
    if table.phase == Phase.OVER:
        return
    targets = {seat: table.places[seat].target for seat in range(content.players) if table.places[seat].target != NONE}
    if not active <= targets.keys() or (table.phase != Phase.ELIMINATION and active != targets.keys()):
        yield "The players with a Target are not the active ones."
    ring = set()
    seat = min(targets, default=NONE)
    while seat in targets and seat not in ring:
        ring.add(seat)
        seat = targets[seat]
    if ring != targets.keys() or any(table.places[target].pursuer != seat for seat, target in targets.items()):
        yield "Pursuers and Targets do not form one ring."


def _points(game: State, content: Content) -> Iterator[str]:
    table = game.table
    hunts = (table.hunts[number] for number in range(table.hunt_count))
    killers = [hunt.pursuer for hunt in hunts if hunt.attempt == Attempt.KILL and table.phase != Phase.OVER]
    for seat in range(content.players):
        place = table.places[seat]
        if place.round_points != killers.count(seat) * content.rules.kill_points:
            yield f"Seat {seat + 1}'s round points are not those of its kills this round."
        if place.banked != sum(place.earned):
            yield f"Seat {seat + 1}'s banked points are not those that it has earned."
