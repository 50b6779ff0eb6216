"""Choosing the tab of a workbook that holds the cards."""

from dataclasses import dataclass, replace
from typing import Any

from simulator.errors import InputError
from simulator.interface.messages import Advice, Message, advice_in
from simulator.interface.source import Layout, Wanted
from simulator.loading.sheets.grid import Grid
from simulator.loading.sheets.header import read_header
from simulator.loading.sheets.titles import bare_title, best_header, nouns_for
from simulator.loading.sheets.wording import quoted
from simulator.loading.sheets.workbook import Workbook

_DECKS = {"card", "cards", "cardlist", "carddata", "allcards", "deck", "maindeck", "karten", "cartes", "cartas"}


@dataclass(frozen=True)
class _Tab:
    grid: Grid
    named: bool  # whether it has a name column
    matches: int  # how many of the game's columns it has


def choose_tab(book: Workbook, layout: Layout, wanted: Wanted) -> Grid:
    if name := layout.tab or (wanted.sheet and book.find(wanted.sheet)):
        return book.grid(name)
    grids, refusals = book.shown_grids()
    tabs = []
    for grid in grids:
        header = best_header(grid.rows, layout, wanted)
        tabs.append(_Tab(grid, header.named, header.matches) if header else _Tab(grid, False, 0))
    named = [tab for tab in tabs if tab.named]
    # Failing all else, a count column, with names under some other word.
    likely = [tab for tab in named if tab.matches > 1] or named or [tab for tab in tabs if tab.matches]
    if refusals and not likely:
        raise refusals[0]
    if not tabs:
        raise InputError.at(book.place, "this workbook is empty. Is it the right one?")
    chosen, *rivals = likely or sorted(tabs, key=lambda tab: -sum(map(len, tab.grid.rows)))
    doubts = [] if rivals else [tab for tab in tabs if tab is not chosen and _casts_doubt(tab, chosen, wanted)]
    if rivals or doubts:
        listed = [tab for tab in tabs if not likely or any(tab is other for other in (*named, *likely, *doubts))]
        names = quoted([tab.grid.tab for tab in listed])
        doubt = f"the tabs {names} could each hold" if likely else f"none of the tabs {names} has a name column for"
        first = max(doubts or [chosen, *rivals], key=lambda tab: _is_called_a_deck(tab.grid.tab, wanted))
        raise InputError.at(book.place, f"{doubt} the cards. To choose one, ", _to_read(first, layout, wanted), ".")
    notes = chosen.grid.notes
    if others := [tab for tab in named if tab is not chosen]:
        words = f'There are names on {quoted([tab.grid.tab for tab in others])} too. To read "{others[0].grid.tab}", '
        notes.append(Message.of(words, _to_read(others[0], layout, wanted), "."))
    if hidden := [name for name in book.tabs if name not in book.shown]:
        notes.append(f"Hidden tabs are not looked at: {quoted(hidden)}.")
    notes += [
        f'The tab "{error.details[0].tab}" is too large to look at.' for error in refusals if error.details[0].tab
    ]
    return chosen.grid


def _is_called_a_deck(tab: str, wanted: Wanted) -> bool:
    return bare_title(tab) in _DECKS or (bool(wanted.sheet) and bare_title(tab) in nouns_for(wanted.sheet))


def _casts_doubt(tab: _Tab, chosen: _Tab, wanted: Wanted) -> bool:
    """One more known column, such as a count of tokens, does not outweigh a tab's name or its length."""
    if _is_called_a_deck(chosen.grid.tab, wanted) or chosen.matches > max(tab.matches, 1) + 1:
        return False
    if _is_called_a_deck(tab.grid.tab, wanted):
        return tab.named or (not wanted.sheet and len(tab.grid.rows) > 1)
    return tab.named and not wanted.sheet and len(tab.grid.rows) > len(chosen.grid.rows)


def _to_read(tab: _Tab, layout: Layout, wanted: Wanted) -> Advice:
    """The tab, and whatever else it takes to find its columns."""
    added: dict[str, Any] = {}
    try:
        read_header(replace(tab.grid, notes=[]), layout, wanted)
    except InputError as error:
        for problem in error.details:
            for advice in advice_in(problem.words)[:1]:
                added |= dict(advice.added) | {"columns": added.get("columns", {}) | advice.added.get("columns", {})}
    return wanted.advice(layout, tab=tab.grid.tab, **added)
