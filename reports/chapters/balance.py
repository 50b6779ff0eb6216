"""A plain run: seats, strategies, cards and the shape of a game. Its part of the page has templates of its own."""

from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from analyses.measures.results import TABLES, CountResults, Results
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED, gravest
from reports.blocks import Chapter, Row, nest, nested
from reports.findings import NOTE, Finding, to_settle
from reports.words import UNITS, counted, fair_share, figure, in_100, listed, player_games, signed
from simulator.interface.game import CardGroup
from simulator.storage.manifest import Manifest


def chapter(results: Results) -> Chapter:
    found: list[Finding] = []
    for count in results.counts:
        if count.games > count.unfinished:
            found += [*_seats(count, results), *_roles(count), *_strategies(count), *_matchups(count)]
            found += [finding for group in count.entry.groups for finding in _cards(count, group, results.tolerance)]
            found += [*_pairs(count), *_shape(count, results.manifest), *_unused(count)]
    data = {"results": [count_data(count) for count in results.counts]}
    return Chapter(findings=found, tables={name: results.table(name) for name in TABLES}, data=data)


def count_data(count: CountResults) -> dict[str, Any]:
    tables = count.tables
    spreads = {row.pop("measure"): row for row in tables["spread"].to_dicts()}
    spreads["length"]["unit"] = count.manifest.length_unit
    return {
        "players": count.players,
        "games": count.games,
        "unfinished": count.unfinished,
        "digest": count.digest,
        **{name: nested(tables[name], "win_share") for name in ("seats", "roles", "strategies")},
        "cards": [nest(row, "win_share_held", "held_") for row in nested(tables["cards"], "effect")],
        **spreads,
        "shape": {row["measure"]: row["value"] for row in nested(tables["shape"], "value")},
        "examples": tables["examples"].to_dicts(),
    }


def _edge(row: Row) -> float:
    return float(row["win_share"] - row["fair"])


def _wins(name: str, row: Row, players: int) -> str:
    return f"{name} wins {in_100(row['win_share'])} of 100 {player_games(players)}; {fair_share(players)} is fair."


def _overall(rows: Sequence[Row]) -> str:
    return gravest(row["verdict"] for row in rows)


def _seats(count: CountResults, results: Results) -> Iterator[Finding]:
    rows, players = count.tables["seats"].to_dicts(), count.players
    kind, first = _overall(rows), rows[0]
    worst = max((row for row in rows if row["verdict"] == kind), key=lambda row: round(abs(_edge(row)), 9))
    text = _wins("Seat 1", first, players)
    if worst is not first:
        text += f" Seat {worst['seat']} is {'furthest from that' if kind == NEGLIGIBLE else 'the one to watch'}"
        text += f", with {in_100(worst['win_share'])}."
    if kind == UNDECIDED:
        text += f" {to_settle(worst)}"
    elif kind == NEGLIGIBLE:
        text += f" No seat is more than {results.tolerance:g} from fair."
    yield Finding(kind, "seats", players, text, abs(_edge(worst)))


def _roles(count: CountResults) -> Iterator[Finding]:
    for row in count.tables["roles"].drop_nulls("win_share").to_dicts():
        text = _wins(f'The role "{row["role"]}"', row, count.players)
        text += f" {to_settle(row)}" if row["verdict"] == UNDECIDED else ""
        yield Finding(row["verdict"], "seats", count.players, text, abs(_edge(row)))


def _strategies(count: CountResults) -> Iterator[Finding]:
    rows = sorted(count.tables["strategies"].to_dicts(), key=_edge, reverse=True)
    if len(rows) > 1:
        kind, best, worst = _overall(rows), rows[0], rows[-1]
        text = _wins(f"A {best['strategy']} bot", best, count.players)
        text += f" A {worst['strategy']} bot wins {in_100(worst['win_share'])}."
        if kind == UNDECIDED:
            text += " " + to_settle(max((row for row in rows if row["verdict"] == kind), key=lambda r: abs(_edge(r))))
        yield Finding(kind, "strategies", count.players, text, max(_edge(best), -_edge(worst)))


def _matchups(count: CountResults) -> Iterator[Finding]:
    rows = count.tables["matchups"].filter(pl.col("side") != pl.col("against")).to_dicts()
    if rows:
        kind = _overall(rows)
        top = max((row for row in rows if row["verdict"] == kind), key=_edge)
        text = "The least even match-up: " + _wins(f"against {top['against']}, {top['side']}", top, count.players)
        yield Finding(kind, "matchups", count.players, text, abs(_edge(top)))


def _cards(count: CountResults, group: CardGroup, tolerance: float) -> Iterator[Finding]:
    table, games = count.tables["cards"].filter(group=group.title), player_games(count.players)
    rows = table.drop_nulls("effect").to_dicts()
    for tier, ordered, verb in (("Strong", rows, "adds"), ("Weak", rows[::-1], "costs")):
        outliers = [row for row in ordered if row["tier"] == tier]
        if outliers:
            top, others = outliers[0], [f"{row['card']} ({signed(row['effect'])})" for row in outliers[1:]]
            size = in_100(abs(top["effect"]))
            text = f"{top['card']} is {tier.lower()}: {group.getting} {verb} {size} wins in 100 {games}."
            text += f" So {'is' if len(others) == 1 else 'are'} {listed(others, 4)}." if others else ""
            yield Finding(MATTERS, "cards", count.players, text, abs(top["effect"]))
    even, open_ = ([row for row in rows if row["verdict"] == kind] for kind in (NEGLIGIBLE, UNDECIDED))
    if open_:
        top = max(open_, key=lambda row: abs(row["effect"]))
        start = f"{counted(len(open_), group.noun)} in {games} may or may not be out of line"
        text = f"{start}: {'most likely ' * (len(open_) > 1)}{top['card']} ({signed(top['effect'])}). {to_settle(top)}"
        yield Finding(UNDECIDED, "cards", count.players, text, abs(top["effect"]))
    if even:
        share = ("All " if len(even) == len(rows) else f"{len(even)} of the ") + counted(len(rows), group.noun)
        text = f"{share} {'is' if len(even) == 1 else 'are'} within {tolerance:g} wins in 100 of average in {games}."
        yield Finding(NEGLIGIBLE, "cards", count.players, text)
    if dead := table.filter("dead")["card"].to_list():
        text = f"Bots rarely {'play' if group.played else 'keep'} {listed(dead)} in {games}"
        yield Finding(NOTE, "cards", count.players, f"{text}, so the effect may understate the weakness.")


def _pairs(count: CountResults) -> Iterator[Finding]:
    rows = count.tables["pairs"].filter(verdict=MATTERS).to_dicts()
    if rows and rows[0]["synergy"] > 0:
        best = rows[0]
        text = f"The best combination in {player_games(count.players)} is {best['card_1']} with {best['card_2']}"
        text += f": {in_100(best['synergy'])} more wins in 100 than the two are worth apart."
        yield Finding(NOTE, "pairs", count.players, text, best["synergy"])


def _shape(count: CountResults, manifest: Manifest) -> Iterator[Finding]:
    shape, games = {row["measure"]: row for row in count.tables["shape"].to_dicts()}, player_games(count.players)
    parts = [f"the halfway leader wins {in_100(shape['halfway']['value'])} times in 100"] if "halfway" in shape else []
    if shape["shared_win"]["value"] > 0:
        parts.append(f"{in_100(shape['shared_win']['value'])} in 100 end with no sole winner")
    for row in count.tables["spread"].filter(measure="minutes").to_dicts():
        parts.append(f"play takes about {row['median']} minutes (one game in ten takes over {row['p90']})")
    if parts:
        yield Finding(NOTE, "shape", count.players, f"In {games}, {', and '.join(parts)}.")
    keys = [f"counter_{name}" for name in manifest.headlines]
    keys += [f"{rate.of}_per_{rate.per}" for rate in manifest.rates if rate.headline]
    if rows := [shape[key] for key in keys if key in shape]:
        figures = " ".join(f"{row['title']}: {figure(row['value'], row['kind'])}{UNITS[row['kind']]}." for row in rows)
        yield Finding(NOTE, "shape", count.players, f"{games.capitalize()}. {figures}")


def _unused(count: CountResults) -> Iterator[Finding]:
    for breakdown in count.entry.breakdowns.values():
        unused = count.tables["breakdowns"].filter(breakdown=breakdown.title, per_game=0)["row"].to_list()
        if breakdown.flag_unused and unused:
            text = f"{breakdown.title}: bots never used {listed(unused, 12)} in {player_games(count.players)}."
            yield Finding(NOTE, "shape", count.players, text)
