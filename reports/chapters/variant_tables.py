"""Every figure of a run, before and after one variant. What was edited comes first."""

from collections.abc import Iterator, Sequence
from functools import partial

from analyses.measures.changes import RELATIVE_TOLERANCE
from analyses.measures.comparisons import VariantChanges
from analyses.measures.results import Row
from reports.blocks import Block, Cell, Chart, Folded, Group, Heading, Paragraph, Quiet
from reports.columns import MOVED, Column, Show, amount, badge, estimate, tabulate, text
from reports.render import charts
from reports.words import UNITS, figure, in_100, signed

FIGURE_TITLES = {
    "effect": "Effect",
    "worth": "Worth",
    "pick_rate": "Pick rate",
    "kept_rate": "Kept",
    "win_share_held": "Wins when held",
}
_RATINGS = ("effect", "worth")  # which are differences, and have a sign
_ROWS_SHOWN = 8


def show_figure(row: Row) -> Show:
    return partial(figure, kind=row["kind"])


def show_change(row: Row) -> Show:
    return signed if row["kind"] == "share" else show_figure(row)


def blocks(changes: VariantChanges) -> Iterator[Block]:
    words = f"Both versions played the same {changes.after.games:,} games' deals and seatings."
    if changes.games_saved:
        what = "seats" if changes.after.rivalry.competitive else "win rate"
        words += (
            f" Separate deals would have needed {changes.games_saved:,} more games each to be as sure of the {what}."
        )
    yield f"{words} Shares and rates are in 100."
    for card in changes.edited_cards[:_ROWS_SHOWN]:
        yield from _edited_card(card["card"], list(changes.figures_of(card["card"]).values()))
    yield from _matchups(changes)
    for name, noun in (("seats", "seat"), ("roles", "role"), ("strategies", "strategy")):
        if rows := changes.measured(name):
            yield Heading(name.capitalize(), level=4)
            yield _with_chart(changes, rows, noun, in_100, "Change in wins, in 100")
    yield from _cards(changes)
    yield from _shape(changes)


def _columns(show: Show) -> dict[str, Column]:
    return {
        "Before": amount("before", show),
        "After": amount("after", show),
        "Change": estimate("change"),
        "Verdict": badge(MOVED),
    }


def _show_of_card(name: str) -> Show:
    return signed if name in _RATINGS else in_100


def _edited_card(card: str, rows: Sequence[Row]) -> Iterator[Block]:
    if rows:
        yield Heading(card, level=4)
        yield card_figures_table(rows)


def card_figures_table(rows: Sequence[Row]) -> Block:
    """One card's figures, before and after."""
    columns: dict[str, Column] = {"Figure": lambda row: Cell(FIGURE_TITLES[row["figure"]]), **_columns(in_100)}
    columns["Before"] = lambda row: amount("before", _show_of_card(row["figure"]))(row)
    columns["After"] = lambda row: amount("after", _show_of_card(row["figure"]))(row)
    return tabulate(rows, columns)


def _matchups(changes: VariantChanges) -> Iterator[Block]:
    """Each pair once, from the side that moved most."""
    moved = changes.matchups
    if not moved:
        return
    side = moved.rows[0]["side"]
    rows = [row for row in changes.measured("matchups") if row["side"] != row["against"]]
    others = [row for row in rows if side not in (row["side"], row["against"]) and row["side"] < row["against"]]
    columns: dict[str, Column] = {"Match-up": lambda row: Cell(f"{row['side']} against {row['against']}")}
    columns |= _columns(in_100)
    yield Heading("Match-ups", level=4)
    yield tabulate([row for row in rows if row["side"] == side], columns)
    if others:
        yield Folded(["The other match-ups ", Quiet(f"({len(others)})")], [tabulate(others, columns, "sortable")])


def _with_chart(changes: VariantChanges, rows: Sequence[Row], noun: str, show: Show, title: str) -> Block:
    draw = partial(charts.intervals, rows, noun, "change", 0, changes.after.judge.tolerance * 100, title)
    table = tabulate(rows, {noun.capitalize(): text(noun)} | _columns(show))
    return Group([Chart(draw, f"{title}, as in the table"), table])


def _cards(changes: VariantChanges) -> Iterator[Block]:
    """The largest changes in their rating, and then every figure of every card, folded away."""
    if not len(changes.card_figures):
        return
    yield Heading("Cards", level=4)
    rating = changes.card_figure
    ranked = changes.card_changes(rating)
    if shown := [row for at, row in enumerate(ranked) if at < _ROWS_SHOWN or row["card"] in changes.edited]:
        yield _with_chart(changes, shown, "card", signed, f"Change in {rating}, in 100")
    for (name,), rows in changes.card_figures.group_by("figure", maintain_order=True):
        table = tabulate(rows.to_dicts(), {"Card": text("card")} | _columns(_show_of_card(name)), "sortable")
        yield Folded([f"{FIGURE_TITLES[name]}, for every card ", Quiet(f"({len(rows)})")], [table])


def _shape(changes: VariantChanges) -> Iterator[Block]:
    before_and_after: dict[str, Column] = {
        "Before": lambda row: amount("before", show_figure(row))(row),
        "After": lambda row: amount("after", show_figure(row))(row),
    }
    columns: dict[str, Column] = {
        "Figure": _title,
        **before_and_after,
        "Change": lambda row: estimate("change", show_change(row))(row),
        "Verdict": badge(MOVED),
    }
    yield Heading("The shape of a game", level=4)
    yield tabulate(changes.tables["shape"].to_dicts(), columns)
    words = f"A figure that is not a share has moved if it surely changed by over {RELATIVE_TOLERANCE:.0%}."
    yield Paragraph(f"{words} Those below have no ranges, so a small change in one may be luck.", "quiet")
    for (heading,), rows in changes.other_figures.group_by("heading", maintain_order=True):
        columns = {heading or "Figure": _title, **before_and_after}
        columns["Change"] = lambda row: amount("change", show_change(row))(row)
        yield Folded([f"{heading} ", Quiet(f"({len(rows)})")], [tabulate(rows.to_dicts(), columns)])


def _title(row: Row) -> Cell:
    return Cell(row["title"], "" if row.get("measure") == "length" else UNITS[row["kind"]].strip())
