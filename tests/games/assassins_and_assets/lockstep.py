"""Playing the compiled engine and the reference model side by side."""

import random
from collections import Counter
from functools import cache
from types import SimpleNamespace

import numpy as np

from simulator import kit
from simulator.engine.open_games import OpenGames
from simulator.engine.referee import Brief, begin
from simulator.games.assassins_and_assets import records, targets
from simulator.games.assassins_and_assets.records import Move
from simulator.games.assassins_and_assets.turns import STRETCH
from tests.games.assassins_and_assets.decks import as_edits
from tests.reference import assassins_and_assets as reference
from tests.support import ready

NONE = kit.NONE


class EnginesLuck:
    """Gives the reference model the shuffles and dice that the engine has for a deal."""

    def __init__(self, world):
        self.dice = SimpleNamespace(key=world.dice.key, drawn=world.dice.drawn)
        self.streams = {
            purpose: SimpleNamespace(key=world.deck.key, drawn=world.deck.drawn + stretch * STRETCH)
            for stretch, purpose in enumerate(("assets", "assassins", "news", "discards"))
        }

    def shuffled(self, cards, pile):
        slots, deck = (SimpleNamespace(size=len(cards), cards=list(cards)) for _ in range(2))
        if pile == "discards":
            kit.shuffle(deck, self.streams[pile])
        else:
            world = SimpleNamespace(deck=self.streams[pile], swap=SimpleNamespace(wanted=False))
            kit.shuffle_new_deck(deck, slots, world)
        return deck.cards

    def below(self, limit, purpose):
        return kit.below(self.streams.get(purpose, self.dice), limit)


def plainly(action, names):
    """An action as the reference model writes it."""
    move, card, target = Move(action[0]), *action[1:]
    if target == NONE or move == Move.PASS:
        target = None
    elif move in (Move.BUILD, Move.STORE, Move.STASH):
        target = targets.group_of(target)
    elif move == Move.ACTIVATE:
        target = names[target]
    elif move not in (Move.USE, Move.ABANDON):
        target = targets.group_of(target), "any" if targets.slot_of(target) == targets.ANY else targets.slot_of(target)
    return move.name.lower(), None if card == NONE else names[card], target


def copies_in(piles, cards):
    """How many of each card some piles hold, for each game along the first axis."""
    games = len(piles)
    most = int(piles["size"].max(initial=0))
    filled = np.arange(most) < piles["size"][..., None]
    return tally(piles["cards"][..., :most], filled, cards) if most else np.zeros((games, cards), int)


def tally(numbers, present, cards):
    games = len(numbers)
    return np.bincount(np.nonzero(present)[0] * cards + numbers[present], minlength=games * cards).reshape(games, cards)


def census(states, players, cards):
    """Every card in every place that a card can be."""
    table = states["table"]
    seats = states["seats"][:, :players]
    hidden = states["hidden"]
    places = table["places"][:, :players]
    piles = [hidden["deck"], hidden["asset_deck"], table["discards"], table["decommissioned"], seats["hand"]]
    found = sum(copies_in(pile, cards) for pile in [*piles, places["frontline"]["stored"]])
    found += tally(seats["bench"], seats["bench"] != NONE, cards)
    found += tally(places["frontline"]["card"], np.arange(records.MAX_BASES) < places["bases"][..., None], cards)
    return found + tally(hidden["rosters"]["cards"][:, :players], places["assets"]["alive"], cards)


def play_both(folder, players, games, settings, seed):
    """Make the same random moves in both, checking every decision, every card's whereabouts and every result.

    Returns how often each kind of move was made, and what the games' counters came to.
    """
    loaded, table = ready(folder, players, edits=as_edits(settings), seed=seed)
    cards = reference.read_cards(folder)
    names = [card.name for card in table.components.cards]
    world = kit.World()
    models = []
    rng = random.Random(seed)
    made = Counter()
    for deal in range(games):
        begin(world, kit.records.view(Brief, table.input.brief), deal)
        models.append(reference.Game(cards, players, EnginesLuck(world), settings))
    left_out = "breaking news" if settings.get("breaking_news") is False else None
    printed = np.array([0 if cards[name].kind == left_out else cards[name].copies for name in names])
    engine = OpenGames.stepped(loaded.rules, table.input, 0, games)
    read = cache(lambda action: plainly(action, names))
    paused = [kit.raw(engine.paused(at)) for at in range(games)]
    views = [(game["seat"], game["moves"]["size"], game["moves"]["actions"]) for game in paused]
    states = kit.raw(engine.state(0)).base
    while len(playing := engine.playing):
        choices = np.zeros(games, int)
        for at in playing.tolist():
            (seat, size, actions), model = views[at], models[at]
            moves = [read(action) for action in actions[:size].tolist()]
            assert (int(seat), len(moves), set(moves)) == (model.to_move, len(model.moves), set(model.moves))
            choices[at] = choice = pick(moves, rng)
            model.play(moves[choice])
            made[moves[choice][0]] += 1
        engine.advance(choices)
        first = playing[0]
        last = playing[-1] + 1
        assert (census(states[first:last], players, len(names)) == printed).all()
    for at, model in enumerate(models):
        check_ending(engine.state(at), engine.paused(at), model, names)
        made.update(model.counts, games=1, unfinished=int(model.unfinished))
    return made


def pick(moves, rng):
    """Any move, but rarely one that wastes a turn, so that games are short and eventful."""
    choice = rng.randrange(len(moves))
    for _ in range(3):
        if moves[choice][0] in ("trade", "end_turn", "pass"):
            choice = rng.randrange(len(moves))
    return choice


def check_ending(state, paused, model, names):
    result = paused.result
    players = len(model.players)
    assert (model.to_move, model.turn, model.unfinished) == (None, result.length, result.unfinished)
    assert kit.raw(result.scores)[:players].tolist() == [len(player.assets) for player in model.players]
    assert kit.raw(result.ranks)[:players].tolist() == ([0] * players if model.unfinished else model.ranks())
    first_out = model.counts["first_out"]
    counts = dict(model.counts) | {"turns": model.turn, "wait": first_out and model.turn - first_out}
    counted = kit.raw(paused.world.counters).tolist()
    for counter in records.Counter:
        assert counted[counter] == counts.get(counter.name.lower(), 0), counter
    for pile, expected in ((state.hidden.deck, model.deck), (state.table.decommissioned, model.decommissioned)):
        assert [names[card] for card in kit.raw(kit.each(pile)).tolist()] == expected
