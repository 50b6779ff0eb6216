"""What a text game's run shows of its kinds of card, such as its colours or its costs."""

from collections.abc import Iterator, Sequence

import polars as pl

from analyses.measures.ratings import BY_EFFECT, BY_WORTH
from analyses.measures.results import CountResults, Row
from analyses.measures.statistics import FEWEST_GAMES, widening
from reports.findings import NOTE, Finding
from reports.words import listed, player_games, signed

_MOST_COLUMNS = 2
_MOST_KINDS = 6
_GETTING = {BY_WORTH: "taking", BY_EFFECT: "being dealt"}


def findings(count: CountResults) -> Iterator[Finding]:
    """For the columns whose kinds differ most. A kind is named only if it is sure, among all of them."""
    if not count.manifest.source.is_text or count.sums.finished < FEWEST_GAMES or not count.mostly_finished:
        return
    tags = count.tables["tags"]
    rated_by = count.tables["cards"]["rated_by"]
    by = BY_WORTH if (rated_by == BY_WORTH).sum() > (rated_by == BY_EFFECT).sum() else BY_EFFECT
    tags = tags.drop_nulls(by).filter((pl.col("cards") > 1).sum().over("column") > 0)
    wider = widening(len(tags))
    tags = tags.with_columns(value=pl.col(by), reach=wider * (pl.col(f"{by}_high") - pl.col(f"{by}_low")) / 2)
    tolerance = count.judge.tolerance
    differing: dict[str, Sequence[Row]] = {}
    even = []
    for (column,), kinds in tags.group_by("column", maintain_order=True):
        sure = kinds.filter(pl.col("value").abs() > pl.max_horizontal("reach", tolerance / 4))
        sure = sure.filter(~pl.col("tag").is_in(_only_by_the_bots_taste(count, column, sure["tag"].to_list())))
        if len(sure) and any(_figures(sure.to_dicts()) <= _figures(rows) for rows in differing.values()):
            continue  # another column sorts out the same cards
        if len(sure):
            differing[column] = sure.sort("value", descending=True).to_dicts()
        elif len(kinds) > 1 and ((kinds["value"].abs() + kinds["reach"]) <= tolerance).all():
            even.append(column)
    games = player_games(count.players)
    for column in sorted(differing, key=lambda column: -_clearness(differing[column]))[:_MOST_COLUMNS]:
        rows = differing[column]
        furthest = sorted(rows, key=lambda row: -abs(row["value"]))[:_MOST_KINDS]
        named = listed([f"{_called(count, row)} ({signed(row['value'])})" for row in rows if row in furthest])
        words = f"By {column}, {_GETTING[by]} a card surely differs from average, in wins in 100 {games}, "
        words += f"for {named}." if len(rows) == len(furthest) else f"most of all for {named}."
        yield Finding(NOTE, "cards", count.players, words, 4)
    if even:
        words = f"By {listed(even)}, every kind of card is surely within {100 * tolerance:g} wins in 100 of average"
        yield Finding(NOTE, "cards", count.players, f"{words} in {games}.", 3.5)


def _only_by_the_bots_taste(count: CountResults, column: str, sure: Sequence[str]) -> list[str]:
    """Kinds that stand out though the rules treat another alike which does not, as where bots favour one suit."""
    cards = count.entry.cards
    kinds = count.ratings.cells.tags[column]
    families = {tag: sorted(cards[card].family or cards[card].name for card in its) for tag, its in kinds.items()}
    return [tag for tag in sure if any(families[other] == families[tag] for other in kinds.keys() - set(sure))]


def _called(count: CountResults, row: Row) -> str:
    """As in "red", "cost 3" or, for the cards of rank 13, "King"."""
    if not row["tag"].lstrip("-")[:1].isdigit():
        return str(row["tag"])
    names = [count.ratings.names[card] for card in count.ratings.cells.tags[row["column"]][row["tag"]]]
    (first, *others) = {name.partition(" of ")[0] for name in names}
    return first if len(names) > 1 and first.isalpha() and not others else f"{row['column']} {row['tag']}"


def _figures(rows: Sequence[Row]) -> set[float]:
    return {round(row["value"], 9) for row in rows}


def _clearness(rows: Sequence[Row]) -> float:
    return float(sum((row["value"] / max(row["reach"], 1e-9)) ** 2 for row in rows))
