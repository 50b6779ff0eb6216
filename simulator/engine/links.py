"""The links between a game's rules, its bots and the tally, which are compiled apart."""

from dataclasses import replace
from typing import Any

from simulator.interface.rules import Rules
from simulator.kit import Action, Moves, Result, World
from simulator.kit.events import Hauls
from simulator.kit.links import Like, Link
from simulator.kit.records import dtype_of

CONTENT = Like("content")
BOTS = Like("bots", upto="at_random")  # all that the referee knows of the bots' record


def known_by_a_seat(rules: Rules) -> tuple[Any, ...]:
    """The types of `table`, `mine`, `content` and `seat`."""
    state = dtype_of(rules.state)
    return state["table"], state["seats"].base, CONTENT, int


def with_views(rules: Rules, look: bool, glance: bool, foresee: bool) -> Rules:
    """An interpreter's ways of showing a position to a bot are compiled apart, and only if a bot wants them."""
    if rules.look is None:
        return rules
    takes = (rules.state, CONTENT, int)
    return replace(
        rules,
        look=Link("look", rules.look if look else None, takes, title="the bots"),
        glance=Link("glance", rules.glance if glance else None, takes, title="the bots"),
        foresee=Link("foresee", rules.foresee if foresee else None, takes, title="the bots"),
        list_hauls=Link("list_hauls", rules.list_hauls, (*takes, Hauls)),
    )


def views_of(rules: Rules) -> list[Link]:
    """Those that `with_views` has kept."""
    views = (rules.look, rules.glance, rules.foresee, rules.list_hauls)
    return [view for view in views if isinstance(view, Link) and view.rule]


def _links_into(rules: Rules) -> dict[str, Any]:
    game = (rules.state, CONTENT, World)
    return {
        "setup": Link("setup", rules.setup, game),
        "to_move": Link("to_move", rules.to_move, (rules.state,), int),
        "legal": Link("legal", rules.legal, (*known_by_a_seat(rules), Moves)),
        "apply": Link("apply", rules.apply, (*game, int, Action)),
        "finish": Link("finish", rules.finish, (*game, Result)),
    }


def entries_of(rules: Rules) -> list[Link]:
    """What a kernel offers to other compiled code."""
    return [*_links_into(rules).values(), *rules.shared]


def from_outside(rules: Rules) -> Rules:
    """For code that plays the game by calling into its kernel, and so does not compile its rules again."""
    return replace(rules, **_links_into(rules))
