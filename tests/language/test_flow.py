"""Turns, triggers and endings, in whole little games. A log takes a digit at a time, so it shows who did what when."""

# ruff: noqa: E501 - a case reads best on one line

from typing import NamedTuple

import pytest

from tests.language.sample import write_game
from tests.language.stepping import Stepped
from tests.support import ready

TOP = """
cards: cards.csv
the table has:
  log, from 0
each player has:
  hand, private
  field and discards, face up
  points and number one, from 0
to note (a number): set log to 10 x log + that number
to sign: note number one
to strike (a player) for (a number): the target loses that number points
setup:
  each player:
    add 1 to log; set number one to log
  set log to 0
"""
CARDS = "name,copies,side,when played,while in field,scores\nBlank,6,sun,,,\nOther,1,moon,,,\nThird,1,star,,,\n"


class Case(NamedTuple):
    rules: str
    log: int
    ranks: list[int] | None = None
    cards: str = CARDS
    players: str = "3"


def with_card(played="", lasting="", scores=""):
    return f'{CARDS}Trick,2,sun,"{played}","{lasting}","{scores}"\n'


TURNS = "play:\n  take turns until log is more than 9999:\n    sign\n    "
PLAYS = "play:\n  seat 1: put a Trick into your hand; play Trick to your field\n"
HOLDS = "play:\n  seat 2: put a Trick into your field\n  "
CASES = {
    "turns go round": Case(f"{TURNS}do nothing", 12312),
    "an extra turn": Case(f"{TURNS}if log is 12: take another turn", 12231),
    "a skipped turn": Case(f"{TURNS}if log is 1: the next player skips their next turn", 13123),
    "a change of direction": Case(f"{TURNS}if log is 12: reverse the direction of play", 12132),
    "dropping out": Case(f"{TURNS}drop out of the round if you are seat 2 or log is more than 200", 12313),
    "being out": Case(f"{TURNS}if log is 12: you are out; note 9", 12313, [1, 3, 1]),
    "ending a turn": Case(f"{TURNS}if you are not seat 2: end your turn. note 9", 12931),
    "winning at once": Case(f"{TURNS}if log is 12: you win", 12, [2, 1, 2]),
    "who starts": Case("play:\n  seat 3 goes first\n  repeat 2 rounds:\n    each player in turn: sign", 312312),
    "ending a round": Case(
        "play:\n  repeat 2 rounds:\n    each player in turn: sign; end the round if you are seat 2", 1212
    ),
    "the order of triggers": Case(
        f"after you play a card: seat 1 notes 4\nwhen you play a card: note 1\n{HOLDS}{PLAYS[8:]}",
        1234,
        cards=with_card("note 3", "when another player plays a card: note 2"),
    ),
    "a response cancels": Case(
        HOLDS + PLAYS[8:], 2, cards=with_card("note 3", "when a player plays a card: cancel it; sign")
    ),
    "a trigger changes a number": Case(
        f"{HOLDS}seat 1 strikes seat 2 for 5\n  seat 1 strikes seat 3 for 5\n  seat 1 notes 0 - seat 2's points",
        2,
        cards=with_card(lasting="when a player strikes you for any: reduce that number by 3"),
    ),
    "moments": Case(
        "at the start of each round: set log to 7\nat the end of the game: add 1 to log\n"
        f"{HOLDS}repeat 1 rounds:\n    each player in turn: sign",
        719238 // 10 + 1,
        cards=with_card(lasting="at the start of your turn: note 9"),
    ),
    "a card ends the turn": Case(
        "play:\n  each player in turn:\n    if you are seat 1: put a Trick into your hand; play Trick to your field\n    sign",
        923,
        cards=with_card("note 9; end your turn; note 8"),
    ),
    "a choice with no options ends a card's text": Case(PLAYS, 1, cards=with_card("note 1; discard a card; note 2")),
    "a card speaks of itself": Case(
        f"{PLAYS}  seat 1 notes total score of discards", 5, cards=with_card("discard this", scores="5 if this is sun")
    ),
    "a modifier ends with its turn": Case(
        "setting reach: 1\nplay:\n  each player in turn:\n    if you are seat 2: each player gets +4 reach this turn\n    note reach",
        151,
    ),
    "sides differ": Case(
        "play:\n  each player plays as a different side\n  each player: put all cards with your side into your hand\n"
        "  seat 1 notes the number of cards in all hands",
        8,
    ),
    "tiebreaks": Case(
        "play:\n  seat 1 gains 1 point; seat 3 gains 1 point\nwinner:\n  most points\n  then most number one",
        0,
        [2, 3, 1],
    ),
    "a team adds up": Case(
        "play:\n  seat 1 gains 3 points; seat 2 gains 2 points\n  seat 2: your partner gains your points points\nwinner: most points",
        0,
        [3, 1, 3, 1],
        players="4, in teams of 2",
    ),
    "all win together": Case(
        "play:\n  seat 2 signs\nwinner: everyone if log is 2", 2, [1, 1, 1], players="3, working together"
    ),
    "all lose together": Case(
        "play:\n  seat 1 signs\nwinner: everyone if log is 2", 1, [2, 2, 2], players="3, working together"
    ),
    "in order of points": Case(
        "play:\n  seat 2 gains 1 point; seat 3 gains 5 points\n  each player, from highest to lowest points: sign; lose 9 points",
        321,
    ),
    "a tie in the order": Case(
        "play:\n  seat 1 gains 1 point; seat 3 goes first\n  each player, from lowest to highest points: sign", 321
    ),
    "a finishing order": Case(
        "play:\n  seat 3 finishes; seat 2 is out\n  each player: sign\nwinner: first to finish", 1, [2, 3, 1]
    ),
    "all finish": Case(
        "play:\n  seat 2 goes first\n  take turns: sign; finish\nwinner: first to finish", 231, [3, 1, 2]
    ),
    "the game is won": Case("play:\n  the game is won\n  seat 1 signs", 0, [1, 1, 1], players="3, working together"),
    "the game is lost": Case(
        "play:\n  the game is lost\nwinner: everyone if log is 0", 0, [2, 2, 2], players="3, working together"
    ),
    "a meld of several shapes": Case(
        "a pair is: 2 cards of one name\na meld is: a pair or 3 cards of one side\nplay:\n  seat 1: put 5 Blanks into your hand; note the number of cards in your hand in melds",
        5,
    ),
    "a solo game is lost": Case("play:\n  each player: sign; you win if log is 2", 1, [2], players="1"),
}


def rules_of(case):
    return f"players: {case.players}{TOP}{case.rules}\n"


def played(case):
    loaded, lineup = ready(write_game(rules_of(case), case.cards), strategies=["random"])
    game = Stepped(lineup, 0)
    while not game.over:
        (option,) = game.options
        game.choose(option)
    tables = loaded.game.program.tables
    return game, game.state.hidden.machine.cells[tables.counter(tables.script.vocabulary.find("log", "COUNTER"))]


@pytest.mark.parametrize("name", CASES)
def test_a_little_game_goes_as_written(name):
    game, log = played(CASES[name])
    assert log == CASES[name].log
    if ranks := CASES[name].ranks:
        assert list(game.result().ranks)[: len(ranks)] == ranks


@pytest.mark.parametrize(("measure", "score"), [("log", 7), ("points", 6), ("log + points", 27)])
def test_a_team_adds_up_its_own_numbers_and_counts_the_tables_once(measure, score):
    rules = f"play:\n  set log to 7; each player gains 2 points\nwinner: most {measure}"
    game, _ = played(Case(rules, 7, players="3, working together"))
    assert game.result().scores[0] == score


def test_triggers_that_set_each_other_off_stop_the_game():
    game, _ = played(Case(PLAYS, 0, cards=with_card("play it again")))
    assert game.result().unfinished
