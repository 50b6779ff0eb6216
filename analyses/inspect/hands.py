"""Scoring some cards that a designer has picked, with no game played."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from analyses.inspect.read_back import score_team
from analyses.service.loaded_game import LoadedGame
from simulator.errors import InputError, Place
from simulator.interface.source import TextLine
from simulator.language.examples import run_example
from simulator.language.game import TextComponents, TextGame
from simulator.language.reading.names import Definition, Pile, Whose

TEAM = "team"
_PLACE = Place("This hand")
T = TypeVar("T")


class Score(NamedTuple):
    lines: list[tuple[str, int]]
    total: int


def places_for_cards(loaded: LoadedGame) -> list[str]:
    """Where cards can be put to be scored: a player's piles first. None in a game that cannot score a hand."""
    game = loaded.game
    if not isinstance(game, TextGame):
        return [TEAM] if game.score_team else []
    piles = sorted(game.script.declared.piles, key=lambda pile: pile.whose is not Whose.PLAYER)
    return [_called(pile) for pile in piles] if game.scored else []


def _called(pile: Pile) -> str:
    return f"your {pile.name}" if pile.whose is Whose.PLAYER else pile.name


def score_hand(loaded: LoadedGame, players: int, placed: Mapping[str, Sequence[str]]) -> Score:
    """`placed` has the cards' names for some of `places_for_cards`.

    In a text game they are put there, not played. Any of the player's piles that the rules score are scored, and
    the total is the first measure under "winner:".
    """
    game = loaded.game
    if not isinstance(game, TextGame):
        found = score_team(loaded, loaded.build(players), placed.get(TEAM, ()))
        return Score([(line["line"], line["points"]) for line in found["lines"]], found["total"])
    own = [place for place in placed if place.startswith("your ")]
    steps = [f"put 1 {card} into {place}" for place, cards in placed.items() for card in cards]
    steps += [f"score {place}" for place in map(_called, _scored(game, Pile)) if place in own and placed[place]]
    steps += [f"score your {group.name}" for group in _scored(game, Definition) if group.terminal == "GROUP"]
    lines = [f"example with {players} players:", *(f"  {step}" for step in steps), "  expect 1 is 1"]
    source = loaded.source.model_copy(
        update={"text": [*loaded.source.text, *(TextLine(text=line, place=_PLACE) for line in lines)]}
    )
    with_hand = loaded.with_source(source)
    assert isinstance(with_hand.game, TextGame)
    checking = with_hand.game.for_checking()
    components = checking.build(with_hand.design, players)
    assert isinstance(components, TextComponents)
    outcome = run_example(components, len(checking.script.examples) - 1, then_score=True)
    if outcome.faults:
        raise InputError(*outcome.faults)
    return Score(outcome.items, outcome.score)


def _scored(game: TextGame, sort: type[T]) -> list[T]:
    """The piles, or the groups of cards, that a "score" sentence of the rules names."""
    trees = (sentence.tree for sentence in game.script.of_rules() if sentence.tree is not None)
    named = [
        token.thing
        for tree in trees
        for node in tree.find_data("score_cards")
        for token in node.scan_values(lambda token: isinstance(getattr(token, "thing", None), sort))
    ]
    return list({id(thing): thing for thing in named}.values())
