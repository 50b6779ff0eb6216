"""A game with known answers, for any teams. Each seat is dealt a card, makes one move, and scores a die and the card.

A seat may rest, or work for `wage` points. Seat 1 may also hinder seat 3, which costs that seat two wages. A team's
points are its seats' added up, and one team alone wins if they reach the `goal`. Each of the first `snags` faces of
seat 1's die is a snag.
"""

from enum import IntEnum
from typing import Annotated

from evenhand import kit
from evenhand.kit import NONE, Array, Card, CardGroup, Components, Game, Pile, Record, Row, Settings, rule, setting
from evenhand.kit.advanced import snag
from evenhand.kit.reading import LISTED

LOWEST_WINS = False
SIDES = 6


class Move(IntEnum):
    REST = 0
    WORK = 1
    HINDER = 2


class AlliesSettings(Settings):
    teams: Annotated[list[int], LISTED] = setting([], "Each seat's team")
    goal: int = setting(0, "The points that one team alone must reach")
    wage: int = setting(0, "Points for working")
    snags: int = setting(0, "How many faces of the die are snags")
    sets_ranks: int = setting(1, "1 to rank the teams, 0 to forget, and 2 to rank seats apart")
    flags_dead: bool = setting(True, "Whether a card can be called dead")


class CardRow(Row):
    points: int = 0
    printed: str = ""


class Content(Record):
    players: int
    teams: int
    sign: int
    goal: int
    wage: int
    snags: int
    sets_ranks: int
    team: Annotated[Array[int], 4]
    deck: Annotated[Pile, 8]
    points: Annotated[Array[int], 8]


class Table(Record):
    turn: int
    left: int
    points: Annotated[Array[int], 4]  # by team


class State(Record):
    table: Table
    seats: Annotated[Array[Record], 4]


@rule
def setup(game, content, world):
    deck = kit.scratch(Content).deck
    kit.shuffle_new_deck(deck, content.deck, world)
    game.table.left = content.players
    for seat in range(content.players):
        card = kit.draw(deck)
        die = kit.roll(world.dice, SIDES)
        kit.dealt(world, seat, card)
        kit.plays_as(world, seat, seat)
        if card != 0:
            kit.held(world, seat, card)
        game.table.points[content.team[seat]] += die + content.points[card]
        if seat == 0 and die <= content.snags:
            snag(world, die - 1)
            snag(world, die - 1)
    take_stock(game, content, world)


@rule
def take_stock(game, content, world):
    for seat in range(content.players):
        kit.standing(world, seat, content.sign * game.table.points[content.team[seat]])
    kit.checkpoint(world)


@rule
def to_move(game):
    return game.table.turn if game.table.left else NONE


@rule
def legal(table, mine, content, seat, moves):
    kit.allow(moves, Move.REST)
    kit.allow(moves, Move.WORK)
    if seat == 0 and content.players > 2:
        kit.allow(moves, Move.HINDER)


@rule
def apply(game, content, world, seat, action):
    if action.kind == Move.WORK:
        game.table.points[content.team[seat]] += content.wage
    elif action.kind == Move.HINDER:
        game.table.points[content.team[2]] -= 2 * content.wage
    game.table.turn += 1
    game.table.left -= 1
    if game.table.left == 0:
        take_stock(game, content, world)


@rule
def finish(game, content, world, result):
    for seat in range(content.players):
        result.scores[seat] = game.table.points[content.team[seat]]
    for seat in range(content.players):
        ahead = 0
        for other in range(content.players):
            ahead += content.sign * result.scores[other] > content.sign * result.scores[seat]
        if content.teams == 1:
            ahead = 0 if result.scores[seat] >= content.goal else 1
        if content.sets_ranks == 1:
            result.ranks[seat] = 1 + ahead
        elif content.sets_ranks == 2:
            result.ranks[seat] = 1 + seat


@rule
def imagine(table, mine, content, seat, rng, game):
    kit.copy_into(game.table, table)


def build(design, players):
    rules = design.rules
    sheet = design.sheets["cards"]
    teams = rules.teams[:players]
    content = Content(
        **rules.model_dump(include={"goal", "wage", "snags", "sets_ranks"}),
        players=players,
        teams=len(set(teams)),
        sign=-1 if LOWEST_WINS else 1,
        team=teams or list(range(players)),
        deck=sheet.deck(),
        points=[row.points for row in sheet.rows],
    )
    group = CardGroup(flags_dead=rules.flags_dead)
    cards = [Card(row.name, f"Scores {row.points}.", group, row.printed) for row in sheet.rows]
    snags = [f"the die shows {face}" for face in range(1, SIDES + 1)]
    return Components(content, cards, teams=teams, snags=snags, sides=["North", "East", "South", "West"])


GAME = Game(
    players=range(1, 5),
    state=State,
    setup=setup,
    to_move=to_move,
    legal=legal,
    apply=apply,
    finish=finish,
    imagine=imagine,
    describe=lambda action, names: f"{Move(action.kind).name.lower()}s",
    build=build,
    settings=AlliesSettings,
    sheets={"cards": CardRow},
    actions={move: move.name.lower() for move in Move},
    lowest_wins=LOWEST_WINS,
)
