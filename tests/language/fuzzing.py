"""Spoilt and made-up games, by seed."""

import random
import re
import shutil
from functools import cache

from analyses.inspect.inspector import Inspector
from analyses.service.loaded_game import LoadedGame
from simulator.engine.referee import Brief
from simulator.errors import InputError
from simulator.kit.records import view
from simulator.language.reading.parser import grammar
from simulator.loading.folders import shipped_games
from tests.language.sample import RULES, write_game
from tests.support import set_up_for

JUNK = (":", ";", ".", ",", "(", ")", "{", "}", '"', "#", "\t", "0", "-1", "999999", "1.5", "it", "they", "all", "é")
NAMES = {
    "INT": "0 1 1 2 3", "PILE": "deck market discards hand field cup", "COUNTER": "pot coins points bid trump",
    "FLAG": "night shielded", "PLAYER_COUNTER": "dealer", "CARD_FLAG": "tired", "NOT_CARD_FLAG": "untired",
    "SETTING": "hand-size", "COLUMN": "cost power colour icons scores wounds toughness face name position",
    "TAG": "red unit Knight Charm sword hit wild", "KIND": "bargain", "GROUP": "army", "PLAYERS": "victim",
    "NUMBER": "might", "CONDITION": "rich",
}  # fmt: skip
CALLS = ("buy a card from market", "raid them for 2", "raid another player for pot")
TURN = "    choose another player; name a card; name a colour; you may draw 2 cards\n"


@cache
def rules_by_name():
    found = {}
    for rule in grammar().lark.rules:
        found.setdefault(rule.origin.name, []).append([symbol.name for symbol in rule.expansion])
    return found


def sentence(chance, symbol, depth=0):
    """Short expansions are likelier, and more so the deeper it goes."""
    if symbol == "action_call":
        return chance.choice(CALLS)
    if symbol in NAMES:
        return chance.choice(NAMES[symbol].split())
    if symbol not in rules_by_name():
        return chance.choice(grammar().spellings.get(symbol) or [""])
    if depth > 16:
        return ""
    options = rules_by_name()[symbol]
    inner = [sum(each in rules_by_name() for each in option) for option in options]
    (option,) = chance.choices(options, [(1 + depth / 2) ** -(1.5 * count) for count in inner])
    return " ".join(filter(None, (sentence(chance, each, depth + 1) for each in option)))


def make_up(chance, folder):
    """Sentences that are refused are cut, so that the rest are played."""
    lines = []
    for _ in range(14):
        heads = [sentence(chance, "head") + ": " for _ in range(chance.choice([0, 0, 1, 2]))]
        lines.append(f"    {''.join(heads)}{sentence(chance, 'deed', 1)}; {sentence(chance, 'step', 1)}"[:900])
    rules = RULES.replace("    gain 1 point\n", TURN + "    gain 2 points\n" + "\n".join(lines) + "\n")
    rules = rules.replace("setup:\n", "setup:\n  each player: put 1 random die into your cup\n")
    rules += "".join(f"{sentence(chance, 'trigger')}: {sentence(chance, 'step', 1)}\n" for _ in range(3))
    for _ in range(4):
        try:
            LoadedGame.open(write_game(rules, folder=folder))
            return
        except InputError as error:
            refused = {problem.row for problem in error.details if problem.file and problem.file.endswith(".rules")}
            rules = "\n".join(line for row, line in enumerate(rules.split("\n"), start=1) if row not in refused)


def spoil(chance, folder):
    games = [game for game in shipped_games().values() if (game / "game.rules").exists()]
    shutil.copytree(chance.choice(games), folder)
    file = chance.choice([folder / "game.rules"] * 3 + sorted(folder.glob("*.csv")))
    pieces = re.findall(r"\s+|\w+|\S", file.read_text("utf-8"))
    for _ in range(chance.choice([1, 1, 2, 4])):
        at = chance.randrange(len(pieces))
        span = chance.choice([0, 1, 1, 1, 2, 12])
        new = chance.choice([[], [chance.choice(pieces)], [chance.choice(JUNK)], pieces[at : at + span] * 2])
        pieces[at : at + span] = new
    file.write_text("".join(pieces), "utf-8")


def try_one(seed, folder):
    """Says whether the text was played or refused. Anything else raises."""
    chance = random.Random(seed)
    try:
        (make_up if seed % 2 else spoil)(chance, folder)
        edits = {"rules.max_moves": 60, "rules.max_repeats": 30}
        scenario = set_up_for(folder, strategies=["random"], edits=edits, seed=seed)
        scenario.loaded.game.for_checking()
    except InputError as error:
        if not all(problem.place and len(problem.worded()) < 2_000 for problem in error.details):
            raise
        return "refused"
    players = chance.choice(scenario.players)
    watched = scenario.varied(seated=scenario.loaded.reader().read_all(["search:10:random"])).playable(players)
    watched.input.bots["at_random"] = 1  # so each seat is shown its view, but does not stop to search
    watched.factory.kernel().play(watched.input, 0, 20)
    brief = view(Brief, scenario.lineups[players].input.brief)
    brief.noting, brief.max_moves = True, 20
    if seed % 2 or seed % 8 == 0:
        Inspector(scenario, players, 1).inspect()
    return "played"
