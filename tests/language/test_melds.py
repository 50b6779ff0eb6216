"""The search for melds, beside one that tries every subset."""

import random
from functools import cache
from itertools import combinations

from tests.language.sample import failed_examples, write_game

RULES = """
players: 2
cards: numbered 1 to 7 in red, green and blue, 2 of each
each player has:
  hand, private
a meld is: 3 or 4 cards of one value, or 3 or more cards of one colour in a run of value
play: do nothing
"""
PACK = [(colour, value) for colour in ("Red", "Green", "Blue") for value in range(1, 8)] * 2


def is_a_meld(cards):
    colours, values = {colour for colour, _ in cards}, sorted(value for _, value in cards)
    is_a_run = len(colours) == 1 and values == list(range(values[0], values[0] + len(cards)))
    return is_a_run or (len(set(values)) == 1 and len(cards) <= 4)


@cache
def least_left(hand):
    best = sum(value for _, value in hand)
    for size in range(3, len(hand) + 1):
        for places in combinations(range(len(hand)), size):
            if is_a_meld([hand[place] for place in places]):
                best = min(best, least_left(tuple(card for place, card in enumerate(hand) if place not in places)))
    return best


def test_the_best_split_leaves_as_little_as_any():
    chance = random.Random(1)
    hands = [tuple(sorted(chance.sample(PACK, chance.randint(1, 11)))) for _ in range(80)]
    examples = [
        "example:\n"
        + "".join(f"  put a {colour} {value} into your hand\n" for colour, value in hand)
        + f"  expect total value of cards in your hand outside melds is {least_left(hand)}\n"
        for hand in hands
    ]
    assert sum(least_left(hand) < sum(value for _, value in hand) for hand in hands) > 20
    assert failed_examples(write_game(RULES + "".join(examples))) == (80, {})


def test_too_many_cards_to_meld_stop_the_game():
    rules = RULES.replace("2 of each", "3 of each") + "example:\n  put all cards into hand\n  expect hand has a meld\n"
    (faults,) = failed_examples(write_game(rules))[1].values()
    assert "too many cards to count or to meld" in faults[0]
