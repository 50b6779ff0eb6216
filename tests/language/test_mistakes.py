"""What a designer is told about a text that is wrong, typed loosely, or too large."""

import re

import pytest

from analyses.service.loaded_game import LoadedGame
from simulator.errors import InputError
from simulator.language.limits import MAX_COPIES, MAX_KINDS
from tests.language.fuzzing import try_one
from tests.language.sample import CARDS, RULES, write_game
from tests.support import play, ready

TURN = "    gain 1 point\n"
LINE = RULES.split(TURN)[0].count("\n") + 1


def problems(rules=RULES, cards=CARDS):
    with pytest.raises(InputError) as caught:
        LoadedGame.open(write_game(rules, cards))[0].build(2)
    return [problem.worded() for problem in caught.value.details]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("drew 2 cards", 'Did you mean "draw 2 cards"?'),
        ("gain 2 coyns", 'Did you mean "gain 2 coins"?'),
        ("trash a card from your hand", 'Did you mean "remove a card from your hand"?'),
        ("mark all units as tired", '"all your units" or "all units in the game"'),
        (
            "choose a card in hand; move it to its colour's pile",
            '"red pile, blue pile, green pile, gold pile, face up"',
        ),
        ("shuffle all cards into deck", '"all cards from everywhere" to gather them in'),
        ("nobody gains 1 coin", "nobody would do anything here"),
        ("gain the larger of 0 and pot - 1 coins", 'Write "larger of 0 and (pot - 1)" or "(larger of 0 and pot) - 1"'),
        ("draw up to hand size cards", '"refill your hand to hand size cards"'),
        ("discard all cards of one colour", '"name a colour"'),
        ("gain total cost of cards of one colour in hand coins", "does not say which cards are meant"),
        ("discard 2 or 4 cards", "leaves a gap"),
        ("take the highest unit from market", "These cards have: cost, power."),
        ("take the top card of market or discards", "is several piles"),
        ("play 2 melds to market", "one at a time"),
        ("gain the number of melds in hand coins", "melds cannot be counted"),
        ("play a card that matches it to market", "that matches it in COLUMN"),
        ("gain 1 coin if cards in market is 2", 'Did you mean "gain 1 coin if the number of cards in market is 2"?'),
        ("take a card with the same colour as a unit in market with cost 2", "could be about either lot of cards"),
        ("gain 2 florins", "declare it at the top"),
        ("gain (your finishing place) coins", "nobody ever finishes"),
        ("gain a Knight from market", 'Did you mean "take a Knight from market"?'),
        ("gain the smaller of pot + 1 and 5 coins", "Put a sum in brackets"),
        ("move all cards with cost 1 or with power 2 from deck to market", '"cards where (its cost is 1 or'),
        ("clear trump", '"set COUNTER to none"'),
        ("take 2 cards with total cost 5 from market", "any number of cards may make a total"),
        ("take cards that add up to 5 from market", '"cards with total cost 7"'),
        ("gain 1.5 coins", "Numbers are whole"),
        ("repeat 3 times", "end it with a colon"),
        ("repeat 3 times, draw 1 card", 'Did you mean "repeat 3 times: draw 1 card"?'),
        ("then otherwise: draw 1 card", '"otherwise" must start its sentence'),
        ("move it to market", "means nothing here"),
        ("gain " + "(" * 13 + "1" + ")" * 13 + " coins", "brackets may be 12 deep"),
    ],
)
def test_a_bad_step_names_its_line_and_a_fix(typed, words):
    (problem,) = problems(RULES.replace("    draw 1 card\n" + TURN, f"    gain 1 coin\n    {typed}\n"))
    assert f"game.rules line {LINE}" in problem
    assert words in problem


def test_a_definition_that_is_too_long_is_the_only_fault():
    (problem,) = problems(RULES.replace(TURN, "    gain your bulk points\n") + "your bulk is: 1" + " + 1" * 80 + "\n")
    assert "a sentence may have 80 words" in problem


def test_actions_that_use_each_other_are_named_once():
    rules = RULES.replace(TURN, "    settle up\n") + "to settle up:\n  gain 1 coin\n  haggle\nto haggle: settle up\n"
    (problem,) = problems(rules)
    assert f"game.rules line {rules.count(chr(10))}" in problem
    assert '"haggle" uses "settle up", which uses "haggle"' in problem


@pytest.mark.parametrize(
    ("added", "words"),
    [
        ("the fee is: your coins\nto tax: each other player loses the fee in coins", '"your fee" or "their fee"'),
        ("a thug is: a card with mite 3\na gang is: a thug or a Knight\nto hire: draw a gang", '"mite" is not a word'),
        ("your luck is: your fate\nyour fate is: your luck", "depends on itself"),
        ("when deck is empty: end the game", 'Put "if deck is empty:" in the turn'),
        ("a card fits (a pile) if: night", "Make it an action"),
        ("to sell (a widget): discard it\nto trade: sell a card from market", "as in (a spell)"),
    ],
)
def test_a_bad_definition_or_action_is_one_problem_that_names_its_fix(added, words):
    (problem,) = problems(f"{RULES}{added}\n")
    assert words in problem


def test_mistakes_in_the_rules_and_in_cells_come_together():
    rules = RULES.replace(TURN, "    gain 1 poinnt\n").replace("most points\n  then", "most points, then")
    cards = CARDS.replace("draw 1 card,", 'draw 1 card,"at the start of your turn, gain 1 coin"')
    in_cell, in_turn, in_winner = problems(rules, cards)
    assert "cards.csv" in in_cell
    assert '"at the start of your turn: gain 1 coin"' in in_cell
    assert '"gain 1 point' in in_turn
    assert '"most points; then fewest cards in hand"' in in_winner


WAYS_OF_TYPING = {
    "capitals": str.upper,
    "tabs": lambda text: re.sub(r"(?m)^(  )+", lambda found: "\t" * (len(found[0]) // 2), text),
    "curly quotes": lambda text: text.replace("'", "\N{RIGHT SINGLE QUOTATION MARK}"),
    "no-break spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
    "a for 1": lambda text: text.replace("draw 1 card", "draw a card").replace("gain 1 point", "gain one points"),
    "full stops": lambda text: text.replace(TURN, "    Gain 1 point.\n"),
    "blank lines": lambda text: text.replace("\n", "  \n\n"),
}


@pytest.mark.parametrize("way", WAYS_OF_TYPING)
def test_a_file_as_people_type_it_gives_the_same_games(way):
    rules = RULES.replace(
        "    draw 1 card\n", "    draw 1 card\n    play a card to your field\n    gain its cost points\n"
    )
    typed = WAYS_OF_TYPING[way](rules).replace("CARDS.CSV", "cards.csv")
    folders = write_game(rules, folder="clean"), write_game(typed, folder="typed")
    clean, loose = (play(folder, players=2, games=50, strategies=["random"]).summary() for folder in folders)
    assert loose["results"][0]["digest"] == clean["results"][0]["digest"]


def sheet_of(kinds, copies):
    header, *rows = CARDS.strip().split("\n")
    more = [
        f"Hero {n},{copies},red,unit,{n % 7},1,,,gain {n % 5} coins; draw 1 card," for n in range(kinds - len(rows) - 2)
    ]
    return "\n".join([header, *rows, *more])


def test_the_most_kinds_of_card_are_played():
    rules = RULES.replace(TURN, TURN + "    play a card to your field\n")
    run = play(write_game(rules, sheet_of(MAX_KINDS, 3)), players=2, games=20, strategies=["random"])
    assert len(ready("sample", 2)[1].names) == MAX_KINDS
    assert any(card["pick_rate"] for card in run.summary()["results"][0]["cards"] if card["card"].startswith("Hero 4"))


def test_too_many_cards_are_refused():
    assert f"{MAX_KINDS}" in problems(cards=sheet_of(MAX_KINDS + 3, 1))[0]
    assert f"the limit is {MAX_COPIES:,}" in problems(cards=sheet_of(100, 30))[0]
    assert "the limit is 1,000 lines" in problems(RULES.replace(TURN, TURN * 1_000))[0]


def test_a_snag_past_the_last_that_is_named_still_says_what_happened():
    rules = RULES.replace(TURN, "    play Hero 400 to your field\n    you win\n")
    rules = rules.replace("shuffle all cards into deck", "put all Hero 400 into seat 1's hand")
    rules = rules.replace("  each player draws (hand size) cards\n", "").replace("    draw 1 card\n", "")
    run = play(write_game(rules, sheet_of(MAX_KINDS, 1)), players=2, games=5, strategies=["random"])
    assert "could not supply a card" in " ".join(run.findings())


@pytest.mark.parametrize("seed", range(16))
def test_any_text_gives_a_game_or_a_clear_error(seed, tmp_path):
    assert try_one(seed, tmp_path / "game") in ("played", "refused")


def test_no_card_in_a_pile_of_the_tables_is_a_players():
    (found,) = problems(RULES.replace(TURN, "    take all cards among your cards in market\n"))
    assert "market is the table's, so no card in it is a player's. Cut \"among your cards\"" in found
