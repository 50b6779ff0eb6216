"""What one variant moved, at one player count. Comparisons and suggestions both tell it."""

from collections.abc import Iterator
from typing import Any

from analyses.measures.cards import BORDERLINE, DEAD, EVEN, NOT_RATED, STRONG, WEAK
from analyses.measures.comparisons import Movement, VariantChanges
from analyses.measures.results import Row, labelled
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, TOO_FEW, UNDECIDED
from reports.blocks import Heading
from reports.chapter import Chapter
from reports.chapters.variant_tables import blocks, show_change, show_figure
from reports.columns import Show, interval
from reports.findings import ANSWER, NOTE, WARNING, Finding, to_settle
from reports.json_rows import nested, snag_data
from reports.words import UNITS, in_100, listed, player_games, signed

_NOW = {
    STRONG: "is strong",
    WEAK: "is weak",
    EVEN: "is within the tolerance",
    DEAD: "is dead, as bots rarely use it",
    BORDERLINE: "is borderline",
    NOT_RATED: "is not rated",
}
_CARDS_SAID = 8
_FIGURES_SAID = 4
# Sizes that put the answers in order, above any share.
_EDITED_CARD, _MATCHUP, _OUTCOME = 4, 3, 2


def add_variant(made: Chapter, changes: VariantChanges, topic: str) -> None:
    entry = changes.entry
    after = changes.after
    players = after.players
    tables = changes.tables | {"card_figures": changes.card_figures, "other_figures": changes.other_figures}
    for name, table in tables.items():
        made.add_table(name, labelled(table, variant=entry.name, players=players))
    data = {name: nested(table, "change") for name, table in changes.tables.items()}
    data["cards"] = [row | _other_changes(changes, row["card"]) for row in data["cards"]]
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
            **data,
            "card_figures": nested(changes.card_figures, "change"),
            "other_figures": changes.other_figures.to_dicts(),
        }
    )
    start = f"With {entry.name}, in {player_games(players)},"
    made.findings += [Finding(kind, topic, players, f"{start} {words}", size) for kind, words, size in _moves(changes)]
    made.blocks += [Heading(entry.name, f"{topic}-{players}"), *blocks(changes)]


def _other_changes(changes: VariantChanges, card: str) -> dict[str, Any]:
    figures = changes.figures_of(card)
    found: dict[str, Any] = {}
    for name in ("pick_rate", "worth"):
        row = figures.get(name, {"change": None})
        estimate = {"value": row["change"], "low": row.get("low"), "high": row.get("high")}
        found[f"{name}_change"] = None if row["change"] is None else estimate
    return found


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
    for row in changes.edited_cards[:_CARDS_SAID]:
        yield ANSWER, edited_card_words(changes, row), _EDITED_CARD
    if moved := changes.outcome:
        yield ANSWER, _outcome_words(moved), _OUTCOME
    quiet = []
    if (matchups := changes.matchups) and matchups.verdict == NEGLIGIBLE:
        quiet.append(matchups.noun)
    elif matchups:
        yield ANSWER, _matchup_words(matchups), _MATCHUP
    for movement in changes.movements:
        if movement.verdict != NEGLIGIBLE:
            yield movement.verdict, _movement_words(movement, changes.card_figure), abs(movement.rows[0]["change"])
        elif movement.noun == "card" and movement.some_edited:
            quiet.append("other card")
        else:
            quiet.append(movement.noun)
    if quiet:
        yield NEGLIGIBLE, f"no {' or '.join(quiet)} moves by more than {after.judge.tolerance * 100:g} wins in 100.", 0
    if picks := changes.moved_picks:
        rates = listed([f"{row['card']} {_goes(row, in_100)}" for row in picks], _FIGURES_SAID)
        yield NOTE, f"bots pick other cards differently. In 100 chances: {rates}.", 0
    if shape := changes.moved_shape.head(_FIGURES_SAID).to_dicts():
        parts = [f"{row['title']}: {_goes(row, show_figure(row))}{UNITS[row['kind']]}." for row in shape]
        yield MATTERS, f"play changes. {' '.join(parts)}", 0


def edited_card_words(changes: VariantChanges, card: Row) -> str:
    """`card` is its row of the variant's card table."""
    name = card["card"]
    figures = changes.figures_of(name)
    rating = figures.get(changes.card_figure) or figures.get("effect")
    now = _NOW.get(card["tier"], "may or may not be within the tolerance")
    if not rating or rating["after"] is None:
        words = f"{name} is not rated ({card['why_not_rated']})." if card["why_not_rated"] else f"{name} {now}."
    elif rating["low"] is None:
        article = "an" if rating["figure"] == "effect" else "a"
        new = "" if name in changes.before.ratings.names else "the new card "
        words = f"{new}{name} has {article} {rating['figure']} of {signed(rating['after'])} wins in 100. It {now}."
    else:
        words = f"the {rating['figure']} of {name} goes {_goes(rating, signed)} wins in 100 "
        words += f"(a change of {interval(rating, signed)}). It {now}."
    if (picks := figures.get("pick_rate")) and picks["after"] is not None:
        was = "" if picks["before"] is None else f", against {in_100(picks['before'])} before"
        words += f" Bots pick it {in_100(picks['after'])} times in 100 chances{was}."
    return words


def _outcome_words(row: Row) -> str:
    goes = f"the {row['title'].lower()} goes {_goes(row, show_figure(row))}"
    if row["kind"] == "share":
        goes += " in 100"
    return f"{goes} (a change of {interval(row, show_change(row))})."


def _matchup_words(movement: Movement) -> str:
    top = movement.rows[0]
    if movement.verdict == UNDECIDED:
        words = f"match-ups may have moved. The wins of {top['side']} against {top['against']} go "
        return f"{words}{_goes(top, in_100)} in 100. {to_settle(top)}"
    each = [f"{_goes(row, in_100)} against {row['against']}" for row in movement.rows]
    return f"the wins in 100 of {top['side']} go {listed(each)}."


def _movement_words(movement: Movement, card_figure: str) -> str:
    def name(row: Row) -> str:
        return f"seat {row['seat']}" if movement.noun == "seat" else str(row[movement.noun])

    top, *rest = movement.rows
    if top["doubt"] == TOO_FEW:
        return f"there are too few games to say whether any {movement.noun} moved."
    if movement.noun == "card":
        words = f"the {card_figure} of {name(top)} goes {_goes(top, signed)} in 100"
    else:
        words = f"the win share of {name(top)} goes {_goes(top, in_100)} in 100"
    if movement.verdict == UNDECIDED:
        return f"{words}, which may or may not matter. {to_settle(top)}"
    if rest:
        others = [f"{name(row)} ({signed(row['change'])})" for row in rest]
        words += f". Also moved: {listed(others, 4)}"
    return f"{words}."
