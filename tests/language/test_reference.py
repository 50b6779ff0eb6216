"""Every example in docs/rules.md loads and runs, and between them and the sentences' tests, so does every pattern."""

import random
import re
from functools import cache

import pytest

from simulator.errors import Problems
from simulator.language.reading import parser
from simulator.language.reading.script import read_script
from simulator.loading.folders import read_source
from tests.language import test_flow, test_sentences
from tests.language.sample import CARDS, PAGE, RULES, failed_examples, write_game
from tests.language.stepping import Stepped
from tests.language.test_trials import TRIALS
from tests.support import play, ready

BEFORE = "choose another player; name a card; draw a Knight; you may gain 1 coin"
FRAMES = {
    "Steps": "{}",
    "Blocks": "{}\n        gain 1 point\n        stop repeating",
    "Melds": "{}",
    "Cards": "gain (the number of {}) coins",
    "Players": "if {} is shielded: gain 1 coin",
    "Conditions": "if {}: gain 1 coin",
    "Numbers": "gain ({}) coins",
}
TURN = "play:\n  repeat 1 rounds:\n    take turns until a player has any turns taken:\n      {}\n"
BLOCKS = re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL)


def rows_of(section):
    text = PAGE.split(f"\n## {section}\n")[1].split("\n## ")[0]
    cells = [line.split("|")[1] for line in text.split("\n") if line.startswith("| `")]
    return [re.findall("`([^`]+)`", cell) for cell in cells]


def examples_in(section):
    return [example for row in rows_of(section) for example in row]


def steps_of_examples():
    return [frame.format(example) for section, frame in FRAMES.items() for example in examples_in(section)]


def with_play(text):
    return re.sub(r"(?ms)^play:.*?(?=^winner)", lambda _: text, RULES)


@cache
def games():
    found = {}
    for section, frame in FRAMES.items():
        for row in rows_of(section):
            if "rounds" in row[0]:
                found[row[0]] = with_play("play:\n" + "".join(f"  {head} stop repeating\n" for head in row))
            else:
                blocks = "".join(f"\n      repeat 1 times:\n       {frame.format(example)}" for example in row)
                found[row[0]] = with_play(TURN.format(BEFORE + blocks))
    for row in rows_of("Triggers"):
        found[row[0]] = RULES + "".join(f"{head} set night to yes\n" for head in row)
    return found


@pytest.mark.parametrize("example", games())
def test_a_row_of_examples_loads_and_runs(example):
    game = Stepped(ready(write_game(games()[example]), 3, strategies=["random"])[1], 0)
    chance = random.Random(1)
    for _ in range(100):
        if not game.over:
            game.choose(chance.choice(game.options))
    assert game.over
    assert not game.result().unfinished


def test_the_worked_example_comes_out():
    assert failed_examples(write_game(RULES + BLOCKS[1])) == (1, {})


def bots_game():
    turn = "choose another player; choose a number from 1 to 6; name a colour; you may discard a card"
    turn += "; gain 5 coins; you may gain 5 coins"
    folder = write_game(
        with_play(TURN.format(f"{turn}; put all units from the box into market; you may buy a card from market"))
    )
    (folder / "strategies").mkdir()
    (folder / "strategies" / "big.bot").write_text(BLOCKS[2])
    return folder


def test_the_list_bot_plays():
    folder = bots_game()
    (folder / "game.rules").write_text(
        (folder / "game.rules").read_text().replace("shuffle all cards", "shuffle all spells")
    )
    cards = play(folder, players=2, games=20, strategies=["big"]).summary()["results"][0]["cards"]
    assert {card["card"]: card["pick_rate"] for card in cards}["Giant"] == 1


def test_every_pattern_of_the_grammar_is_tested():
    used = set()
    all_examples = "".join(
        f"to do number {'o' * size}:\n  {step}\n" for size, step in enumerate(steps_of_examples(), 1)
    )
    texts = [*(game for example, game in games().items() if "rounds" in example), test_sentences.ALL_RULES]
    triggers = "".join(f"{example} set night to yes\n" for example in examples_in("Triggers"))
    sheets = dict.fromkeys([*texts, RULES + all_examples + triggers], CARDS) | {
        test_flow.rules_of(case): case.cards for case in test_flow.CASES.values()
    }
    folders = [write_game(rules, cards, f"game{number}") for number, (rules, cards) in enumerate(sheets.items())]
    for folder in (*folders, *TRIALS.values()):
        script = read_script(read_source(folder), Problems())
        used |= {node.data for node in script.trees()}
    bots = ready(bots_game(), strategies=["big"])[1].components.game._with_bots
    sentences = {step.sentence for program in bots.values() for step in program.assembly.steps if step.sentence}
    used |= {node.data for sentence in sentences if sentence.tree for node in sentence.tree.iter_subtrees()}
    assert {rule.alias for rule in parser.grammar().lark.rules if rule.alias} - used == set()
