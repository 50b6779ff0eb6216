"""Cards that the rules treat alike are rated together, and the ranks of a pack are no faults."""

from pathlib import Path

import numpy as np
import pytest

from tests.support import play, set_up_for

RULES = """game: Showdown
players: 2
cards: {cards}

the table has:
  deck, face down
  stall, face up
each player has:
  field, face up

setup:
  shuffle all cards into deck

play:
  {play}

winner: highest total value in field{bonus}
"""
DEAL = "deal 2 cards from deck to each player's field"
DRAFT = "move 4 cards from deck to stall\n  each player in turn: play a card from stall to your field"
PACK = "numbered 1 to 5 in red, blue and green"
FRUIT = "name,copies,value,notes\nApple,4,1,\nPear,4,1,ripe\nFig,3,1,\nPeach,2,5,\nPlum,2,5,\n"


def showdown(cards=PACK, play=DEAL, bonus=""):
    folder = Path("showdown")
    folder.mkdir()
    if "\n" in cards:
        (folder / "cards.csv").write_text(cards, "utf-8")
        cards = "cards.csv"
    (folder / "game.rules").write_text(RULES.format(cards=cards, play=play, bonus=bonus), "utf-8")
    return folder


def cards_of(game):
    return set_up_for(game, 2, strategies=["random"]).lineups[2].components.cards


def family_of(game, name):
    cards = cards_of(game)
    family = next(card.family for card in cards if card.name == name)
    return [card.name for card in cards if family and card.family == family]


@pytest.mark.parametrize(
    ("options", "name", "family"),
    [
        ({}, "Red 3", ["Red 3", "Blue 3", "Green 3"]),
        ({"bonus": " + the number of red cards in field"}, "Blue 3", ["Blue 3", "Green 3"]),
        ({"bonus": " + the number of red cards in field"}, "Red 3", []),
        ({"cards": FRUIT}, "Apple", ["Apple", "Pear"]),
        ({"cards": FRUIT, "bonus": " + the number of Plums in field"}, "Peach", []),
    ],
)
def test_cards_are_alike_unless_a_rule_or_their_copies_tell_them_apart(options, name, family):
    assert family_of(showdown(**options), name) == family


def test_suits_are_alike_only_if_they_have_the_same_cards():
    cards = "name,suit,value\nA,sun,1\nB,sun,2\nC,moon,1\nD,moon,2\nE,star,1\nF,star,3\n"
    game = showdown(cards, bonus=" + the number of different suits in field")
    assert (family_of(game, "A"), family_of(game, "E")) == (["A", "C"], [])


def test_ranks_are_called_by_their_numbers_and_have_nothing_of_their_own():
    rows = [
        f"{suit} {name},{value},0," for suit in ("Sun", "Moon") for value, name in enumerate(["One", 2, 3, 4, "King"])
    ]
    rows[1] = "Sun 2,1,9,"
    sheet = "\n".join(["name,value,gold,when played", *rows, "Dragon 9,9,0,draw 1 card to your field", ""])
    cards = cards_of(showdown(sheet, bonus=" + total gold in field"))
    assert [card.name for card in cards if not card.is_a_rank] == ["Sun 2", "Moon 2", "Dragon 9"]


@pytest.mark.parametrize(("how", "measure"), [(DEAL, "effect"), (DRAFT, "worth")])
def test_alike_cards_share_a_figure_and_a_place_on_the_shortlist(how, measure):
    run = play(showdown(FRUIT, how), games=6000, strategies="random")
    figures = dict(run.cards()["card", measure].rows())
    assert figures["Peach"] == figures["Plum"] > 0.1
    assert figures["Apple"] == figures["Pear"] != figures["Fig"]
    reasons = [item["reason"] for item in run.summary()["shortlist"]]
    assert [reason for reason in reasons if "Plum" in reason] == reasons[:1]
    assert "Peach is strong" in reasons[0]
    assert run.summary()["verdict"]["text"].startswith("It needs work, unless these cards are meant to stand out")


def test_a_family_that_the_games_tell_apart_is_rated_apart():
    game = showdown(FRUIT, f"{DEAL}\n  each player: you may remove a card from your field")
    Path("picky.bot").write_text("bot Picky:\n  remove a Plum\n  otherwise stop\n", "utf-8")
    effects = dict(play(game, games=4000, strategies="picky.bot").cards()["card", "effect"].rows())
    assert effects["Peach"] > effects["Plum"] + 0.2


def test_pooled_intervals_are_narrower_and_hold_the_truth():
    """With one card each, a 4 beats 9 of the 14 others and ties with 2."""
    game = showdown(play=DEAL.replace("2 cards", "1 card"))
    rows = [play(game, games=300, seed=seed, strategies="random").cards().filter(card="Red 4") for seed in range(30)]
    low, high, dealt = (np.array([row[key][0] for row in rows]) for key in ("low", "high", "times_dealt"))
    assert ((low < 3 / 14) & (high > 3 / 14)).sum() >= 26
    assert (high - low).mean() < 0.7 * 2 * 1.96 * np.sqrt(0.17 / dealt.mean())


def test_ranks_are_no_faults_unless_a_target_asks_for_even_cards():
    game = showdown()
    run = play(game, games=20_000, strategies="random")
    assert run.summary()["verdict"]["text"].startswith("It is balanced")
    assert any("meant to differ" in each and "shared with 2 alike cards" in each for each in run.findings())
    assert run.cards().filter(card="Red 5")["tier"][0] == "Strong"
    judged = play(game, games=2000, strategies="random", edits={"targets.card_effect": 2})
    assert judged.summary()["verdict"]["text"].startswith("It needs work")


def test_a_game_with_no_tiebreak_is_never_said_to_be_won_on_one():
    plain = play(showdown(), games=50, strategies="random")
    assert "tiebreak" not in plain._results.counts[0].tables["shape"]["measure"]


@pytest.mark.parametrize(("how", "getting"), [(DEAL, "being dealt"), (DRAFT, "taking")])
def test_kinds_are_known_before_their_cards_and_only_a_real_difference_is_named(how, getting):
    rows = [f"Card {n},{n},{('moon', 'sun')[n % 2]},{('ink', 'oil', 'chalk')[n % 3]}" for n in range(60)]
    sheet = "\n".join(["name,value,sky,art", *rows, ""])
    run = play(showdown(sheet, how, " + 30 x the number of sun cards in field"), games=1500, strategies="random")
    said = [each for each in run.findings() if "surely differs from average" in each]
    assert any(f"By sky, {getting} a card" in each and "sun (+" in each for each in said)
    assert any("By value" in each and "48 to 59 (+" in each for each in said)
    assert not any("By art" in each for each in said)
