"""What is true of every state of Assemble!, for `evenhand check`."""

from collections import Counter
from collections.abc import Iterator

from evenhand.kit import Components, Pile, raw

from .records import Content, Phase, State, Team


def _cards(*piles: Pile) -> list[int]:
    return sorted(card for pile in piles for card in raw(pile.cards)[: pile.size].tolist())


def _tallied_rightly(team: Team, content: Content) -> bool:
    return bool((raw(content.faces)["tallies"][_cards(team.faces)].sum(axis=0) == raw(team.tallies)).all())


def invariants(game: State, components: Components) -> Iterator[str]:
    table = game.table
    content = components.content
    assert isinstance(content, Content)
    teams = [game.seats[seat].team for seat in range(content.players)]
    if _cards(game.hidden.deck, table.row, table.discards, *(team.faces for team in teams)) != _cards(content.deck):
        yield "a Hero has been lost or doubled"
    for seat, team in enumerate(teams):
        hand = game.seats[seat].hand
        place = table.places[seat]
        known = table.known.seats[seat]
        if _cards(hand, place.face_up, place.locked) != _cards(team.faces):
            yield f"seat {seat + 1}'s team is not its hand and the Heroes in its place"
        if hand.size != place.hand_size:
            yield f"seat {seat + 1}'s hand is not the size that the table shows"
        if Counter(_cards(known.faces)) - Counter(_cards(team.faces)):
            yield f"seat {seat + 1} is known to have a Hero that it does not have"
        if not (_tallied_rightly(team, content) and _tallied_rightly(known, content)):
            yield f"seat {seat + 1}'s tallies do not match its Heroes"
        if table.phase == Phase.OVER and team.faces.size != content.rules.starting_hand + content.rules.rounds:
            yield f"seat {seat + 1} ends with {team.faces.size} Heroes"
