"""What a text game's choices are worth, and whether any simple habit beats its bots."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import polars as pl

from analyses.measures.choices import ALWAYS, AT_RANDOM, NEVER, ChoiceStanding, choice_standing, choice_tables
from analyses.measures.results import CountResults, Results, Row, labelled
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from reports.blocks import Block, Bold, Cell, Heading, Paragraph
from reports.chapter import Chapter
from reports.columns import Column, amount, estimate, tabulate
from reports.findings import NOTE, WARNING, Finding
from reports.grades import better_bots
from reports.json_rows import nested
from reports.words import capital, in_100, listed, number, player_counts, player_games, signed

_MOST_NAMED = 5
_METHOD = (
    "In extra games, one seat has a simple habit at one choice, and its bot plays as usual otherwise. The change is in "
    "that seat's wins in 100, on the same deals. A habit that costs nothing may mean that there is no real choice. One "
    "that gains shows where the bots go wrong."
)
_KEY = (
    '"Much the same" is surely within the tolerance. "Worse" is surely a loss, and may be more than that. '
    '"Times a game" counts that seat\'s decisions at which the habit ruled a move out.'
)


def chapter(results: Results) -> Chapter:
    """With several player counts, the findings are of the last, but for any habit that beats the bots."""
    made = Chapter()
    tables = choice_tables(results)
    for count, table in tables:
        found = choice_standing(count, table)
        made.findings += _warnings(results, count, found)
        if count is tables[-1][0]:
            notes = enumerate(_notes(count, found))
            made.findings += [Finding(NOTE, "choices", count.players, words, -place) for place, words in notes]
        if found.rated:
            made.add_table("choices", labelled(table.drop("surely"), players=count.players))
            made.data["choices"] = nested(made.tables["choices"], "change")
            made.blocks += _blocks(count, table)
    return made


def _habit(row: Row) -> str:
    """To follow "a player who"."""
    if row["habit"] == AT_RANDOM:
        return f"makes the choice {row['choice']} at random"
    if row["habit"] in (ALWAYS, NEVER):
        return f'{row["habit"]} chooses "{row["option"]}"'
    return f'always picks the {row["habit"]} {row["by"]} for "{row["option"]}"'


def _line(row: Row) -> str:
    return f" on line {row['line']}" if row["line"] else ""


def _warnings(results: Results, count: CountResults, found: ChoiceStanding) -> Iterator[Finding]:
    if not found.better:
        return
    best = found.better[0]
    words = f"A simple habit beats the bots: a player who {_habit(best)}{_line(best)} wins "
    words += f"{in_100(best['win_share'])} of 100 {player_games(count.players)}, where a bot wins "
    words += f"{in_100(best['win_share'] - best['change'])}. So they misplay that choice, and findings that hang on it "
    words += f"may be off. {better_bots(results.manifest, results.manifest.strategies[0])}"
    yield Finding(WARNING, "choices", count.players, words, best["change"])


def _notes(count: CountResults, found: ChoiceStanding) -> Iterator[str]:
    games, tolerance = player_games(count.players), f"{100 * count.judge.tolerance:g}"

    def named(say: Callable[[Row], str], rows: Sequence[Row], with_costs: bool = False) -> str:
        """Each with its line, if another choice reads alike."""
        names = []
        for row in rows:
            is_repeated = any(say(other) == say(row) and other["line"] != row["line"] for other in found.rated)
            name = say(row) + _line(row) if is_repeated else say(row)
            names.append(f"{name} ({in_100(-row['change'])})" if with_costs else name)
        return listed(names, _MOST_NAMED)

    of_choices = {
        f"Choices that matter, by the wins in 100 {games} lost by making one at random": (
            named(_choice_name, found.weighty, with_costs=True)
        ),
        f"Choices that hardly matter, as making one at random loses under {tolerance} in 100": (
            named(_choice_name, found.idle)
        ),
    }
    of_options = {
        f"Options that the bots rely on, by the wins in 100 {games} lost by never taking one": (
            named(_option_name, found.needed, with_costs=True)
        ),
        f"Options that the bots can do without, losing under {tolerance} wins in 100": (
            named(_option_name, found.unneeded)
        ),
    }
    for lists in (of_choices, of_options):
        if any(lists.values()):
            yield " ".join(f"{title}: {names}." for title, names in lists.items() if names)
    if found.enough:
        players = named(lambda row: f"one who {_habit(row)}", found.enough).removeprefix("one")
        words = f"A player{players} {'is' if len(found.enough) == 1 else 'are each'} within {tolerance} wins in 100 "
        yield f"{words}of the bots, so the answer may always be the same."
    if found.endless:
        yield f"Most games never finish if one player {_habit(found.endless[0])}."


def _choice_name(row: Row) -> str:
    return str(row["choice"])


def _option_name(row: Row) -> str:
    return f'"{row["option"]}"'


def _blocks(count: CountResults, table: pl.DataFrame) -> Iterator[Block]:
    yield Heading(f"Choices, {player_counts(count.players)}", f"choices-{count.players}", 2)
    yield _METHOD
    columns: dict[str, Column] = {
        "Choice": _choice,
        "A player who": lambda row: Cell("chooses at random" if row["habit"] == AT_RANDOM else _habit(row)),
        "Wins in 100": amount("win_share", in_100),
        "Change": estimate("change", signed),
        "Reading": _reading,
        "Times a game": amount("times_a_game", partial(number, decimals=1)),
    }
    yield tabulate(table.to_dicts(), columns)
    yield Paragraph(_KEY, "quiet")


def _choice(row: Row) -> Cell:
    """Making it at random comes first among a choice's habits."""
    return Cell(Bold(capital(row["choice"])), _line(row).strip()) if row["habit"] == AT_RANDOM else Cell("")


def _reading(row: Row) -> Cell:
    if not row["verdict"]:
        return Cell("Not rated", "many games never finish" if row["unfinished"] else "too few games", badge=NOTE)
    if row["verdict"] == NEGLIGIBLE:
        return Cell("Much the same", badge=NEGLIGIBLE)
    if row["surely"]:
        return Cell("Beats the bots", badge=MATTERS) if row["surely"] > 0 else Cell("Worse", badge=NOTE)
    return Cell("Undecided", badge=UNDECIDED)
