"""A comparison: the edits in each variant, what they moved, and which version is fairest."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import polars as pl

from analyses.measures.changes import RELATIVE_TOLERANCE, change_tables, games_saved
from analyses.measures.results import CountResults, Results, labelled
from analyses.measures.statistics import MATTERS, NEGLIGIBLE, UNDECIDED, gravest
from reports.blocks import Block, Cell, Chapter, Chart, Group, Heading, Row, amount, badge, estimate, grid, nested, text
from reports.chapters.balance import count_data
from reports.chapters.targets import AS_IT_STANDS
from reports.findings import ANSWER, NOTE, WARNING, Finding, to_settle
from reports.render import charts
from reports.words import UNITS, edit_sentence, figure, in_100, listed, number, player_games, signed
from simulator.storage.manifest import ArmEntry

Tables = Mapping[str, pl.DataFrame]
_MOVED = {MATTERS: "Moved", NEGLIGIBLE: "Much the same", UNDECIDED: "Undecided"}
_NOW = {"Strong": "is strong", "Weak": "is weak", "Even": "is within the tolerance"}
_CARDS_SHOWN = 8


def chapter(results: Results) -> Chapter:
    made = Chapter(data={"results": [], "fairest": [], "baseline": [count_data(count) for count in results.counts]})
    for entry, _ in results.arms("variant"):
        lines = [*filter(None, [entry.description]), *map(edit_sentence, entry.edits)]
        made.opening.append((entry.name, lines + ["It has no edits."] * (not entry.edits)))
        edits = [(entry.name, edit.key, edit.before, edit.after) for edit in entry.edits]
        made.add_table(
            "edits", pl.DataFrame(edits, dict.fromkeys(("variant", "key", "from", "to"), pl.String), orient="row")
        )
    if results.manifest.details.get("retuned"):
        made.findings.append(Finding(NOTE, "run", None, "The bots' weights were fitted afresh to each version."))
    for count in results.counts:
        variants = results.arms_at("variant", count.players)
        made.blocks.append(Heading(f"{count.players} players", f"players-{count.players}", 2))
        unlike = [(entry.name, after) for entry, after in variants if count.players not in entry.identical]
        if unlike:
            _add_fairness(made, count, [(AS_IT_STANDS, count), *unlike])
        for place, (entry, after) in enumerate(variants, start=1):
            add_variant(made, count, entry, after, f"variant{place}")
    return made


def add_variant(made: Chapter, before: CountResults, entry: ArmEntry, after: CountResults, topic: str) -> None:
    players, identical = before.players, before.players in entry.identical
    tables, saved = change_tables(before, after, identical), games_saved(after)
    for name, table in tables.items():
        made.add_table(name, labelled(table, variant=entry.name, players=players))
    about = {"variant": entry.name, "players": players, "games": after.games, "unfinished": after.unfinished}
    about |= {"digest": after.digest, "identical": identical, "games_saved": saved}
    edits = [{"key": edit.key, "from": edit.before, "to": edit.after} for edit in entry.edits]
    made.data["results"].append(about | {"edits": edits} | {name: nested(t, "change") for name, t in tables.items()})
    start = f"With {entry.name}, in {player_games(players)},"
    found = [(NEGLIGIBLE, "every game is exactly the same.", 0.0)] if identical else _moves(entry, after, tables)
    made.findings += [Finding(kind, topic, players, f"{start} {words}", size) for kind, words, size in found]
    made.blocks += [Heading(entry.name, f"{topic}-{players}"), *_blocks(entry, after, tables, saved)]


def _add_fairness(made: Chapter, count: CountResults, versions: list[tuple[str, CountResults]]) -> None:
    rows = [row for name, version in versions for row in _fairness(name, version)]
    if not rows:
        return
    made.add_table(
        "fairness",
        labelled(pl.DataFrame(rows, schema_overrides={"largest_card_effect": pl.Float64}), players=count.players),
    )
    best, *others = sorted(rows, key=lambda row: round(abs(row["advantage"]), 9))
    near = [row["variant"] for row in others if _nearest(row) <= max(best["high"], -best["low"])]
    name, first = "the game as it stands" if best["variant"] == AS_IT_STANDS else best["variant"], rows[0]
    words = f"In {player_games(count.players)} the fairest is {name}: its largest seat advantage is "
    words += f"{in_100(abs(best['advantage']))} wins in 100"
    words += f", against {in_100(abs(first['advantage']))} as it stands." if best is not first else "."
    if near:
        words += f" That is too close to call against {listed(near).replace(AS_IT_STANDS, 'the game as it stands')}."
    if best["verdict"] == MATTERS:
        words += " Even so, that advantage matters."
    made.findings.append(Finding(ANSWER, "players", count.players, words))
    made.data["fairest"].append({"players": count.players, "variant": None if best is first else name, "close": near})
    columns = {
        "Version": text("variant"),
        "Seat furthest from fair": text("seat"),
        "Its advantage": estimate("advantage"),
    }
    columns |= {"Verdict": badge(), "Average length": amount("length", partial(number, decimals=1))}
    columns |= {"Largest card effect": amount("largest_card_effect")} if count.entry.cards else {}
    made.blocks += [Heading("Which is fairest"), "Advantages and effects are in wins in 100.", grid(rows, columns)]


def _fairness(name: str, version: CountResults) -> Iterator[dict[str, Any]]:
    seats = version.tables["seats"].drop_nulls("win_share").to_dicts()
    if seats:
        seat = max(seats, key=lambda row: round(abs(row["win_share"] - row["fair"]), 9))
        edges = {
            key: seat[column] - seat["fair"]
            for key, column in (("advantage", "win_share"), ("low", "low"), ("high", "high"))
        }
        yield {"variant": name, "seat": seat["seat"], **edges, "verdict": gravest(row["verdict"] for row in seats)} | {
            "largest_card_effect": max(version.tables["cards"]["effect"].drop_nulls(), key=abs, default=None),
            "length": float(version.sums.ratios("length").mean[0]),
        }


def _nearest(row: Row) -> float:
    """The least that an advantage may be."""
    return float(max(row["low"], -row["high"], 0))


def _goes(row: Row, show: Any) -> str:
    return f"from {show(row['before'])} to {show(row['after'])}"


def _moves(entry: ArmEntry, after: CountResults, tables: Tables) -> Iterator[tuple[str, str, float]]:
    edited = {edit.row for edit in entry.edits}
    if after.unfinished:
        yield WARNING if after.fragile else NOTE, f"{after.unfinished:,} games were stopped unfinished.", 0
    for row in tables["cards"].filter(pl.col("card").is_in(edited)).head(_CARDS_SHOWN).to_dicts():
        now = _NOW.get(row["tier_after"], "may or may not be within the tolerance")
        span = f"a change of {signed(row['low'])} to {signed(row['high'])}"
        yield ANSWER, f"the effect of {row['card']} goes {_goes(row, signed)} wins in 100 ({span}). It {now}.", 1
    added = [edit.row for edit in entry.edits if edit.before is None]
    for row in (
        after.tables["cards"].filter(pl.col("card").is_in(added)).drop_nulls("effect").head(_CARDS_SHOWN).to_dicts()
    ):
        yield ANSWER, f"the new card {row['card']} has an effect of {signed(row['effect'])} wins in 100.", 1
    quiet = []
    for name, noun in (("seats", "seat"), ("roles", "role"), ("strategies", "strategy"), ("cards", "card")):
        rows = [row for row in tables[name].drop_nulls("change").to_dicts() if row[noun] not in edited]
        kind = gravest(row["verdict"] for row in rows)
        if len(rows) > (name == "strategies") and kind == NEGLIGIBLE:
            quiet.append("other card" if noun == "card" and len(rows) < len(tables[name]) else noun)
        elif len(rows) > (name == "strategies"):
            top, *rest = sorted((r for r in rows if r["verdict"] == kind), key=lambda r: -round(abs(r["change"]), 9))
            names = [f"{'seat ' * (noun == 'seat')}{row[noun]}" for row in (top, *rest)]
            what = f"the effect of {names[0]}" if noun == "card" else f"the win share of {names[0]}"
            words = f"{what} goes {_goes(top, signed if noun == 'card' else in_100)} in 100."
            also = listed([f"{who} ({signed(row['change'])})" for who, row in zip(names[1:], rest, strict=True)], 4)
            more = f" {to_settle(top)}" if kind == UNDECIDED else f" Also moved: {also}." * bool(rest)
            yield kind, words + more, abs(top["change"])
    if quiet:
        yield NEGLIGIBLE, f"no {' or '.join(quiet)} moves by more than {after.judge.tolerance * 100:g} wins in 100.", 0
    if shape := tables["shape"].filter(verdict=MATTERS).to_dicts():
        parts = [f"{r['title']}: {_goes(r, partial(figure, kind=r['kind']))}{UNITS[r['kind']]}." for r in shape[:4]]
        yield MATTERS, f"play changes. {' '.join(parts)}", 0


def _blocks(entry: ArmEntry, after: CountResults, tables: Tables, saved: int | None) -> Iterator[Block]:
    tolerance, moved = after.judge.tolerance * 100, badge(labels=_MOVED)
    words = f"Both versions played the same {after.games:,} games' deals and seatings."
    yield words + (
        f" Separate deals would have needed {saved:,} more games each to be as sure of the seats." if saved else ""
    )
    for name, noun in (("seats", "seat"), ("roles", "role"), ("strategies", "strategy"), ("cards", "card")):
        rows, show = tables[name].drop_nulls("change").to_dicts(), signed if noun == "card" else in_100
        columns = {noun.capitalize(): text(noun), "Before": amount("before", show), "After": amount("after", show)}
        columns |= {"Change": estimate("change"), "Verdict": moved}
        if len(rows) > (name == "strategies"):
            edited = {edit.row for edit in entry.edits}
            shown = [row for at, row in enumerate(rows) if at < _CARDS_SHOWN or row[noun] in edited]
            title = f"Change in {'effect' if noun == 'card' else 'wins'}, in 100"
            chart = Chart(
                partial(charts.intervals, shown, noun, "change", 0, tolerance, title), f"{title}, as in the table"
            )
            yield Group([chart, grid(shown, columns)])
            if len(shown) < len(rows):
                yield Group([grid(rows, columns, "sortable")], f"All {len(rows)} cards")

    def shape_cell(key: str, row: Row) -> Cell:
        show = partial(figure, kind=row["kind"])
        return (estimate(key, signed if row["kind"] == "share" else show) if key == "change" else amount(key, show))(
            row
        )

    columns = {"The shape of a game": lambda row: Cell(row["title"], UNITS[row["kind"]].strip())}
    columns |= {key.capitalize(): partial(shape_cell, key) for key in ("before", "after", "change")}
    yield grid(tables["shape"].to_dicts(), columns | {"Verdict": moved})
    yield f"A figure that is not a share has moved if it surely changed by over {RELATIVE_TOLERANCE:.0%}."
