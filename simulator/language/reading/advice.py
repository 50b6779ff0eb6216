"""What to tell a designer who has used a word that the language lacks, by what they were likely to be after."""

import re
from collections.abc import Sequence

from simulator.language.reading.words import forms_of

_ADVICE = {
    "match matching share same": 'Say in what, as in "a card that matches it in COLUMN or COLUMN".',
    "meld sequence consecutive straight flush": (
        'Define it at the margin first, as in "a run is: 3 or more cards of one suit in a run of rank". Then write '
        '"play a run to PILE", "your hand has a run" or "cards in your hand outside runs".'
    ),
    "extend layoff": 'To add to melds, write "a card that extends a meld in PILE".',
    "took drew drawn taken just chose chosen played": (
        'The last card that was moved or chosen in this block is "it", as in "a card other than it". To remember one '
        'for longer, declare "fresh, yes or no" under "each card has:", or keep it in a pile of its own.'
    ),
    "meet afford cover enough need": (
        "Name the sum, as in \"a card's shortfall is: for each colour, its cost in that colour - your cards of that "
        'colour, never below 0". Then write "a card with shortfall 0".'
    ),
    "using instead substitute": 'Give each way to do it a step of its own, or a line under "choose one:".',
    "legal valid playable allowed": 'Define it at the margin, as in "a card is playable if: its rank is more than 3".',
    "tie tied": (
        'Write "the player with the most COUNTER (if tied, nobody)", or "choose a player with the most COUNTER at '
        'random", or add a line under "winner:".'
    ),
    "double rolled": 'Dice are tested where they lie, as in "PILE has 2 dice of one face" or "PILE shows 1 and 6".',
    "clockwise anticlockwise beginning": 'Write "each player in turn, starting with the dealer:".',
    "kind pair triple": 'Write "3 or more cards of one COLUMN", or count "sets of 2 of one COLUMN in PILE".',
    "alone sole only": 'To ask whether one player is alone, write "only 1 player has the most COUNTER".',
    "aside": 'Declare a pile for them, and "move" them there. What never comes back can be "removed".',
    "back": 'Cards that are only looked at stay where they are. Otherwise say which pile, as in "put it on deck".',
    "halve": 'Write "lose half your COUNTER".',
    "secretly together": 'Choices that are made together go under "everyone at once:".',
    "average percent fraction": "Numbers are whole: scale them all up, or divide.",
    "adjacent beside": 'Cards in a row have a "position", as in "the card at position (its position + 1) in PILE".',
    "faceup facedown": "A card is face up or face down as its pile is. Declare a pile for each way.",
    "face die": (
        'A die\'s face is a column: write "dice showing 6", "3 or more dice of one face" or "turn it to 6". A card is '
        "face up or face down as its pile is."
    ),
    "s": 'Write "dice showing 1", or "cards with COLUMN 1".',
    "sold bought": 'Just after a step, "that many" is how many cards it moved, as in "if that many is 3".',
    "ask": 'Write "choose another player", "name a COLUMN", and then what they must give or show.',
    "keep kept": 'To keep dice or cards, move them to a pile of their own, or "reroll any number of dice".',
    "bid": 'Write "choose a number from 1 to your COUNTER", and set a counter to "that number".',
    "steal": 'Write "take a random card from their hand".',
    "clear empty": 'Write "set COUNTER to none", or move all the cards of a pile to another.',
    "out": 'A player who is beaten "is out". One who has shed all their cards can "finish".',
}
_BY_SHAPE = {  # what was read, and what could not be
    (r"\b(smaller|larger|lower|higher) of\b", r"[-+x*/]"): (
        'Put a sum in brackets, as in "the smaller of (coins + 2) and 10".'
    ),
    (r"\b(with|that has|whose)\b", r"or (with|that has|whose|[a-z]+ (at most|at least|less|more|is))\b"): (
        'For cards that pass either of two tests, write "cards where (its cost is 1 or its colour is red)".'
    ),
}


def advice_on_shape(text: str, stuck_at: int) -> str:
    """For a sentence whose words are all known, and which could be read only up to some character."""
    read = text[:stuck_at].casefold().removesuffix("or ")
    rest = text[len(read) :].casefold()
    fitting = (
        advice for (before, after), advice in _BY_SHAPE.items() if re.search(before, read) and re.match(after, rest)
    )
    return next(fitting, "")


def advice_on(words: Sequence[str]) -> str:
    """For the first of some words that there is any for."""
    for word in words:
        for keys, advice in _ADVICE.items():
            if forms_of(word) & set(keys.split()):
                return advice
    return ""
