"""How many chips a hand the best reply takes from a bot at Kuhn poker, worked out exactly."""

from itertools import permutations

from analyses.inspect.paused_game import PausedGame
from simulator.engine.seating import TRAININGS, training_of

HISTORIES = ("", "p", "b", "pb")  # at which someone must pass (check or fold) or bet (bet or call)
DEALS = list(permutations(range(3), 2))


def policies(scenario):
    """For each training, its chance of betting with each card after each history."""
    found = [{} for _ in range(TRAININGS)]
    number = 0
    while any(len(policy) < 3 * len(HISTORIES) for policy in found):
        for history in HISTORIES:
            game = PausedGame(scenario, 2, number + 1, lambda: None)
            game.deal(None)
            for move in history:
                game.make(game.legal()[move == "b"], None)
            chance = sum(game.bots_choice(explain=True).reasons[1].values()) / 100
            found[training_of(number)][game.state.seats[game.seat].card, history] = chance
        number += 1
    return found


def _first_seats_chips(cards, history):
    if history.endswith("bp"):
        return 1 if history == "bp" else -1
    stake = 1 if history == "pp" else 2
    return stake if cards[0] > cards[1] else -stake


def _best_reply(policy, seat, history, weights):
    """`weights` has the chance of each deal in which the reply holds one card, given the bot's moves so far."""
    if history not in HISTORIES:
        return sum(weight * _first_seats_chips(cards, history) for cards, weight in weights.items()) * (1 - 2 * seat)
    if len(history) % 2 == seat:
        return max(_best_reply(policy, seat, history + move, weights) for move in "pb")
    betting = {cards: weight * policy[cards[1 - seat], history] for cards, weight in weights.items()}
    passing = {cards: weight - betting[cards] for cards, weight in weights.items()}
    return _best_reply(policy, seat, history + "b", betting) + _best_reply(policy, seat, history + "p", passing)


def exploitability(policy):
    """Averaged over the two seats, so it is 0 for perfect play."""
    hands = ({cards: 1 / 6 for cards in DEALS if cards[seat] == card} for seat in range(2) for card in range(3))
    return sum(_best_reply(policy, place // 3, "", weights) for place, weights in enumerate(hands)) / 2
