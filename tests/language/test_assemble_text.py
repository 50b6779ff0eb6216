from pathlib import Path

import pytest

import evenhand
from tests.language.beside_python import play_both
from tests.language.sample import failed_examples

# What is put where, what is done, any answers, and what must then hold. Points in brackets are the Heroes' own.
TRICKS = {
    "steal a Hero": (
        "put Pickpocket into row; put Bulwark into their hand; recruit Pickpocket from row",
        "your hand has Bulwark and their hand is empty",
    ),
    "rivals lose points": ("put Heckler into row; recruit Heckler from row", "their bonus is -4 and your bonus is 0"),
    "triple my next recruit": (
        "put Talent Scout, Bulwark and Latchkey into row; recruit Talent Scout from row; recruit Bulwark from row;"
        " recruit Latchkey from row",
        "your final score is 3 x 6 + 4",
    ),
    "recruit twice": (
        "put Double Act and Bulwark into row; recruit Double Act from row",
        "row is empty and your hand has Bulwark",
    ),
    "points for each round left": ("put Early Bird into row; recruit Early Bird from row", "your bonus is 3 x 6"),
    "for each discarded card of a kind": (
        "put Gravedigger into your hand; put Gloaming, Latchkey and Bulwark into discards",
        "your final score is 8",
    ),
    "copy a neighbour's best": (
        "put Copycat into your hand; put Bulwark and Nova Regent into their hand",
        "your final score is 12",
    ),
    "first in a majority": ("put Ringleader and Abacus into your hand", "your final score is 14 + 4"),
    "second in a majority": (
        "put Ringleader and Field Medic Juno into your hand; put Abacus into their hand",
        "your final score is 7 + 4",
    ),
    "A and not B": ("put Purist and Bramblejack into your hand", "your final score is 14 + 4"),
    "A, but B too": ("put Purist, Bramblejack and Abacus into your hand", "your final score is 4 + 4"),
    "odd Power": ("put Oddball, Bulwark, Abacus and Latchkey into your hand", "your final score is 2 x 3 + 6 + 4 + 4"),
    "each El Número Uno": ("put Número Dos into your hand; gain 2 Unos", "your final score is 2 + 2 x 5"),
}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_agrees_with_the_python_game_on_legal_moves_scores_and_ranks(players):
    assert play_both(players, 0, 200) > 200 * 12 * players


def test_the_new_tricks_do_what_they_say():
    rules = Path(evenhand.init("assemble-text", "mine"), "game.rules")
    examples = "".join(f"example: {name}\n  {steps}\n  expect {holds}\n" for name, (steps, holds) in TRICKS.items())
    rules.write_text(rules.read_text("utf-8") + examples, "utf-8")
    assert failed_examples(rules.parent, ["new-tricks"]) == (len(TRICKS) + 1, {})
