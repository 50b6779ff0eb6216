"""What an editor can offer someone who is writing a game's rules: its names, the language's words, and sentences."""

from dataclasses import dataclass

from simulator.language.reading.hints import FORMS
from simulator.language.reading.parser import grammar
from simulator.language.reading.script import Script

_OPENINGS = (
    "game: ", "players: 2 to 4", "cards: cards.csv", "dice: 2 dice with faces 1 to 6", "setting hand size: 5",
    "assumed: ", "the table has:", "each player has:", "each card has:", "setup:", "play:", "winner:", "example:",
    "to buy (a card):", "a card is playable if: ", "a meld is: 3 or more cards of one COLUMN",
    "cards: numbered 1 to 50",
)  # fmt: skip
_DECLARATIONS = (
    "deck, face down", "deck, face down, refilled by shuffling discards", "discards, face up", "hand, private",
    "points, from 0", "coins, from 0, never below 0", "passed, yes or no",
)  # fmt: skip
_SORTS = {"PILE": "pile", "TAG": "card", "COLUMN": "column", "SETTING": "setting", "ACTION": "action"}


@dataclass(frozen=True)
class WritingAids:
    """In a sentence, a word in capitals stands for one of the game's own names."""

    names: dict[str, list[str]]  # by sort, such as "pile"
    keywords: list[str]
    sentences: dict[str, list[str]]  # by where they can stand


def writing_aids(script: Script | None) -> WritingAids:
    """With no script, as when the rules cannot be read at all, there are no names."""
    known = script.vocabulary.names if script else {}
    names: dict[str, list[str]] = {}
    for terminal, spellings in known.items():
        sort = _SORTS.get(terminal, "counter" if "COUNTER" in terminal or "FLAG" in terminal else "name")
        names[sort] = list(dict.fromkeys([*names.get(sort, []), *spellings]))
    steps = [*FORMS["step"], *(f"{head}:" for head in FORMS["head"])]
    triggers = [f"{head}:" for head in FORMS["trigger"]]
    return WritingAids(
        names=names,
        keywords=sorted(word for word in grammar().words if word.isalpha()),
        sentences={
            "margin": [*_OPENINGS, *triggers],
            "declaration": list(_DECLARATIONS),
            "step": steps,
            "winner": list(FORMS["criterion"]),
            "lasting": [*FORMS["lasting_boost"], *triggers],
            "formula": list(FORMS["formula"]),
        },
    )
