"""Imagining the cards that a seat cannot see."""

from evenhand import kit
from evenhand.kit import Moves, Pile, Rng, rule

from .heroes import allow_free_heroes
from .records import Content, Move, Phase, Seat, State, Table
from .teams import join


@rule
def imagine(table: Table, mine: Seat, content: Content, seat: int, rng: Rng, game: State) -> None:
    kit.copy_into(game.table, table)
    kit.copy_into(game.seats[seat], mine)
    unseen = game.hidden.deck
    kit.copy_into(unseen, content.deck)
    kit.remove_all(unseen, table.row)
    kit.remove_all(unseen, table.discards)
    for other in range(content.players):
        kit.remove_all(unseen, mine.team.faces if other == seat else table.known.seats[other].faces)
    kit.shuffle(unseen, rng)
    for other in range(content.players):
        if other != seat:
            imagine_rival(table, game.seats[other], content, other, unseen, rng)
    kit.shuffle(unseen, rng)  # Public Identities that no hand could hold were passed over, and would lie on top


@rule
def imagine_rival(table: Table, rival: Seat, content: Content, seat: int, unseen: Pile, rng: Rng) -> None:
    place = table.places[seat]
    kit.copy_into(rival.team, table.known.seats[seat])
    kit.add_all(rival.hand, rival.team.faces)
    kit.remove_all(rival.hand, place.face_up)
    kit.remove_all(rival.hand, place.locked)
    at = unseen.size
    while rival.hand.size < place.hand_size:
        at -= 1
        if not (content.rules.public_when_drawn and content.heroes[unseen.cards[at]].public):
            hero = kit.take(unseen, at)
            kit.add(rival.hand, hero)
            join(rival.team, content, hero)
    rival.offer = place.last_offer
    if table.phase == Phase.OFFER and seat < table.turn:
        moves = kit.scratch(Moves)
        allow_free_heroes(table, rival, content, seat, moves, Move.OFFER)
        rival.offer = moves.actions[kit.below(rng, moves.size)].card
