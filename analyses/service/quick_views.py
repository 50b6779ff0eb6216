"""Showing a position to a bot that looks ahead, in compiled code, while the game itself is played uncompiled."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from analyses.service.lineups import Lineup
from simulator.compiler.programs import Compiled, OnCompile
from simulator.interface.rules import Rules
from simulator.kit import raw

View = Callable[[Any, Any, int], None]


def with_quick_views(rules: Rules, lineup: Lineup, on_compile: OnCompile) -> Rules:
    """Uncompiled, playing every option out would take minutes a game."""
    if not rules.foresee or not rules.glance or not lineup.input.brief["foreseers"]:
        return rules
    return replace(rules, foresee=_quick(rules.foresee, on_compile), glance=_quick(rules.glance, on_compile))


@cache
def _compiled(view: View) -> Compiled:
    return Compiled(view, title="the bots")


def _quick(view: View, on_compile: OnCompile) -> View:
    def show(state: Any, content: Any, seat: int) -> None:
        arguments = (raw(state)[()], raw(content)[()], int(seat))
        _compiled(view).prepare(arguments, on_compile)
        _compiled(view)(*arguments)

    return show
