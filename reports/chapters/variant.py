"""What one variant moved, at one player count. Comparisons and suggestions both tell it."""

from collections.abc import Iterator
from functools import partial

from analyses.measures.cards import EVEN, STRONG, WEAK
from analyses.measures.changes import RELATIVE_TOLERANCE
from analyses.measures.comparisons import Movement, VariantChanges
from analyses.measures.results import NOUNS, Row, labelled
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED
from reports.blocks import Block, Cell, Chart, Folded, Group, Heading
from reports.chapter import Chapter
from reports.columns import Column, Show, amount, badge, estimate, interval, tabulate, text
from reports.findings import ANSWER, NOTE, WARNING, Finding, to_settle
from reports.json_rows import nested, snag_data
from reports.render import charts
from reports.words import UNITS, figure, in_100, listed, player_games, signed

_MOVED = {MATTERS: "Moved", NEGLIGIBLE: "Much the same", UNDECIDED: "Undecided"}
_NOW = {STRONG: "is strong", WEAK: "is weak", EVEN: "is within the tolerance"}
_CARDS_SHOWN = 8
_FIGURES_SAID = 4


def add_variant(made: Chapter, changes: VariantChanges, topic: str) -> None:
    entry = changes.entry
    after = changes.after
    players = after.players
    for name, table in changes.tables.items():
        made.add_table(name, labelled(table, variant=entry.name, players=players))
    made.data["results"].append(
        {
            "variant": entry.name,
            "players": players,
            "games": after.games,
            "unfinished": after.unfinished,
            "digest": after.digest,
            "snags": snag_data(after),
            "identical": changes.identical,
            "games_saved": changes.games_saved,
            "edits": [{"key": edit.key, "from": edit.before, "to": edit.after} for edit in entry.edits],
            **{name: nested(table, "change") for name, table in changes.tables.items()},
        }
    )
    start = f"With {entry.name}, in {player_games(players)},"
    made.findings += [Finding(kind, topic, players, f"{start} {words}", size) for kind, words, size in _moves(changes)]
    made.blocks += [Heading(entry.name, f"{topic}-{players}"), *_blocks(changes)]


def _goes(row: Row, show: Show) -> str:
    return f"from {show(row['before'])} to {show(row['after'])}"


def _moves(changes: VariantChanges) -> Iterator[tuple[str, str, float]]:
    """Each finding's kind, the end of its sentence, and its size."""
    after = changes.after
    if changes.identical:
        yield NEGLIGIBLE, "every game is exactly the same.", 0
        return
    if after.unfinished:
        yield WARNING if after.fragile else NOTE, f"{after.unfinished:,} games were stopped unfinished.", 0
    if moved := changes.outcome:
        yield ANSWER, _outcome_words(moved), 2
    for row in changes.edited_cards.head(_CARDS_SHOWN).to_dicts():
        now = _NOW.get(row["tier_after"], "may or may not be within the tolerance")
        span = f"a change of {interval(row, signed)}"
        yield ANSWER, f"the effect of {row['card']} goes {_goes(row, signed)} wins in 100 ({span}). It {now}.", 1
    for row in changes.added_cards.head(_CARDS_SHOWN).to_dicts():
        yield ANSWER, f"the new card {row['card']} has an effect of {signed(row['effect'])} wins in 100.", 1
    quiet = []
    for movement in changes.movements:
        if movement.verdict != NEGLIGIBLE:
            yield movement.verdict, _movement_words(movement), abs(movement.rows[0]["change"])
        elif movement.noun == "card" and movement.some_edited:
            quiet.append("other card")
        else:
            quiet.append(movement.noun)
    if quiet:
        yield NEGLIGIBLE, f"no {' or '.join(quiet)} moves by more than {after.judge.tolerance * 100:g} wins in 100.", 0
    if shape := changes.moved_shape.head(_FIGURES_SAID).to_dicts():
        parts = [f"{row['title']}: {_goes(row, _show_figure(row))}{UNITS[row['kind']]}." for row in shape]
        yield MATTERS, f"play changes. {' '.join(parts)}", 0


def _outcome_words(row: Row) -> str:
    goes = f"the {row['title'].lower()} goes {_goes(row, _show_figure(row))}"
    if row["kind"] == "share":
        goes += " in 100"
    return f"{goes} (a change of {interval(row, _show_change(row))})."


def _movement_words(movement: Movement) -> str:
    def name(row: Row) -> str:
        return f"seat {row['seat']}" if movement.noun == "seat" else str(row[movement.noun])

    top, *rest = movement.rows
    if movement.noun == "card":
        words = f"the effect of {name(top)} goes {_goes(top, signed)} in 100."
    else:
        words = f"the win share of {name(top)} goes {_goes(top, in_100)} in 100."
    if movement.verdict == UNDECIDED:
        words += f" {to_settle(top)}"
    elif rest:
        others = [f"{name(row)} ({signed(row['change'])})" for row in rest]
        words += f" Also moved: {listed(others, 4)}."
    return words


def _blocks(changes: VariantChanges) -> Iterator[Block]:
    words = f"Both versions played the same {changes.after.games:,} games' deals and seatings."
    if changes.games_saved:
        what = "seats" if changes.after.rivalry.competitive else "win rate"
        words += (
            f" Separate deals would have needed {changes.games_saved:,} more games each to be as sure of the {what}."
        )
    yield words
    for name in NOUNS:
        yield from _change_blocks(changes, name)
    columns: dict[str, Column] = {
        "The shape of a game": lambda row: Cell(row["title"], UNITS[row["kind"]].strip()),
        "Before": lambda row: amount("before", _show_figure(row))(row),
        "After": lambda row: amount("after", _show_figure(row))(row),
        "Change": lambda row: estimate("change", _show_change(row))(row),
        "Verdict": badge(_MOVED),
    }
    yield tabulate(changes.tables["shape"].to_dicts(), columns)
    yield f"A figure that is not a share has moved if it surely changed by over {RELATIVE_TOLERANCE:.0%}."


def _change_blocks(changes: VariantChanges, name: str) -> Iterator[Block]:
    rows = changes.measured(name)
    if not rows:
        return
    noun = NOUNS[name]
    show = signed if noun == "card" else in_100
    columns = {
        noun.capitalize(): text(noun),
        "Before": amount("before", show),
        "After": amount("after", show),
        "Change": estimate("change"),
        "Verdict": badge(_MOVED),
    }
    shown = [row for at, row in enumerate(rows) if at < _CARDS_SHOWN or row[noun] in changes.edited]
    title = "Change in effect, in 100" if noun == "card" else "Change in wins, in 100"
    draw = partial(charts.intervals, shown, noun, "change", 0, changes.after.judge.tolerance * 100, title)
    yield Group([Chart(draw, f"{title}, as in the table"), tabulate(shown, columns)])
    if len(shown) < len(rows):
        yield Folded(f"All {len(rows)} {name}", [tabulate(rows, columns, "sortable")])


def _show_figure(row: Row) -> Show:
    return partial(figure, kind=row["kind"])


def _show_change(row: Row) -> Show:
    return signed if row["kind"] == "share" else _show_figure(row)
