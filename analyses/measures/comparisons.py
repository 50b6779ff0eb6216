"""What a variant moved."""

from collections import defaultdict
from dataclasses import dataclass

import polars as pl

from analyses.measures.card_changes import card_figure_table
from analyses.measures.changes import change_tables, games_saved
from analyses.measures.other_figures import other_figure_table
from analyses.measures.results import NOUNS, CountResults, Row
from analyses.measures.shape import OUTCOMES
from analyses.measures.standouts import with_gravest_verdict
from analyses.measures.statistics import MATTERS
from simulator.storage.manifest import ArmEntry


@dataclass(frozen=True)
class Movement:
    """How the seats, the roles, the strategies or the cards moved, apart from any that were edited."""

    noun: str
    verdict: str  # the gravest
    rows: list[Row]  # those with that verdict, with the largest change first
    some_edited: bool


class VariantChanges:
    """One variant against the game as it stands, at one player count."""

    def __init__(self, before: CountResults, entry: ArmEntry, after: CountResults) -> None:
        self.entry = entry
        self.before = before
        self.after = after
        self.identical = before.players in entry.identical
        self.tables = change_tables(before, after, self.identical)
        self.card_figures = card_figure_table(before, after, self.identical)
        self.other_figures = other_figure_table(before, after)
        self.games_saved = games_saved(after)
        self.edited = {edit.row for edit in entry.edits}

    def measured(self, name: str) -> list[Row]:
        """The rows of one of the `tables` that have a change to show."""
        rows: list[Row] = [*self.tables[name].drop_nulls("change").to_dicts()]
        if name == "strategies" and len(rows) == 1:  # it fills every seat, and always wins its share
            return []
        return rows

    @property
    def edited_cards(self) -> list[Row]:
        """Rows of the variant's own card table."""
        return [*self.after.tables["cards"].filter(pl.col("card").is_in(self.edited)).to_dicts()]

    def figures_of(self, card: str) -> dict[str, Row]:
        return {row["figure"]: row for row in self.card_figures.filter(card=card).to_dicts()}

    def card_changes(self, figure: str) -> list[Row]:
        """The largest first."""
        rows = self.card_figures.filter(figure=figure).drop_nulls("low")
        return [*rows.sort(pl.col("change").abs(), descending=True, maintain_order=True).to_dicts()]

    @property
    def card_figure(self) -> str:
        """The one by which cards are rated."""
        return "worth" if self.card_changes("worth") else "effect"

    @property
    def moved_picks(self) -> list[Row]:
        """Of the cards that were not edited."""
        rows = self.card_changes("pick_rate")
        return [row for row in rows if row["verdict"] == MATTERS and row["card"] not in self.edited]

    @property
    def matchups(self) -> Movement | None:
        """Those of the one side that moved most. Mirror matches are left out."""
        rows = [row for row in self.measured("matchups") if row["side"] != row["against"]]
        if not rows:
            return None
        rows = with_gravest_verdict(rows)
        sizes: dict[str, float] = defaultdict(float)
        for row in rows:
            sizes[row["side"]] += round(abs(row["change"]), 9)
        side = max(sizes, key=lambda side: sizes[side])
        own = sorted((row for row in rows if row["side"] == side), key=lambda row: -abs(row["change"]))
        return Movement("match-up", rows[0]["verdict"], own, some_edited=False)

    @property
    def movements(self) -> list[Movement]:
        found = []
        for name, noun in NOUNS.items():
            measured = self.card_changes(self.card_figure) if name == "cards" else self.measured(name)
            others = [row for row in measured if row[noun] not in self.edited]
            if others:
                rows = sorted(with_gravest_verdict(others), key=lambda row: -round(abs(row["change"]), 9))
                found.append(Movement(noun, rows[0]["verdict"], rows, len(others) < len(measured)))
        return found

    @property
    def moved_shape(self) -> pl.DataFrame:
        return self.tables["shape"].filter(~pl.col("measure").is_in(OUTCOMES), verdict=MATTERS)

    @property
    def outcome(self) -> Row | None:
        """How the win rate or the average score moved, where nobody has a rival."""
        return next((row for row in self.measured("shape") if row["measure"] in OUTCOMES), None)
