"""The cards that each option would bring to a seat, where it takes several at once, such as a row."""

from simulator.kit import NONE, add, inline_rule, rule
from simulator.kit.events import Hauls
from simulator.kit.sets import members
from simulator.language.machine.foreseeing import begin, play_out, take_back
from simulator.language.machine.records import BITS, Content, Machine, State

_MOST_STEPS = 600


@inline_rule
def _owned(machine: Machine, content: Content, seat: int, word: int) -> int:
    cards = 0
    for pile in range(content.piles_used):
        if content.piles[pile].owner == seat:
            cards |= machine.sets[pile * content.words + word]
    return cards


@rule
def list_hauls(game: State, content: Content, seat: int, hauls: Hauls) -> None:
    """Only cards that the seat could see count."""
    kept = game.hidden.foresight
    has_begun = False
    for place in range(game.table.size):
        option = game.table.options[place]
        if option.kind != NONE or not content.cues.sites[option.site].may_haul:
            continue
        if not has_begun:
            begin(game, content, seat)
        has_begun = True
        play_out(game, content, seat, place, _MOST_STEPS)
        for word in range(content.words):
            gained = _owned(game.hidden.machine, content, seat, word) & ~_owned(kept.machine, content, seat, word)
            for bit in members(gained & ~kept.unknown[word]):
                kind = content.kind_of[word * BITS + bit]
                if kind < content.rated and hauls.cards.size < len(hauls.cards.cards):
                    add(hauls.cards, kind)
                    add(hauls.moves, place)
        take_back(game, content)
