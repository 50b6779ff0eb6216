"""Who wins in a plain run: seats, roles, strategies and match-ups."""

from collections.abc import Iterator
from functools import partial

from analyses.measures.results import NOUNS, CountResults, Results, Row
from analyses.measures.standouts import edge, least_even_matchup, strategy_gap, worst_seat
from analyses.measures.statistics import FEWEST_GAMES, MATTERS, NEGLIGIBLE, UNDECIDED
from reports.blocks import Block, Bold, Cell, Chart, Code, Group, Heading, Paragraph, Span
from reports.columns import Column, heat_map, interval, settling, shaded_win_share, sortable, tabulate, text
from reports.findings import LABELS, Finding, to_settle
from reports.render import charts
from reports.words import fair_share, in_100, listed, player_games, seats_called


def findings(results: Results, count: CountResults) -> Iterator[Finding]:
    players = count.players
    yield _seat_finding(count, results.tolerance)
    for role in count.tables["roles"].drop_nulls("win_share").to_dicts():
        words = wins_sentence(f'The role "{role["role"]}"', role, players)
        if role["verdict"] == UNDECIDED:
            words += f" {to_settle(role)}"
        yield Finding(role["verdict"], "seats", players, words, abs(edge(role)))
    if gap := strategy_gap(count):
        words = wins_sentence(f"The {gap.best['strategy']} bot", gap.best, players)
        words += f" The {gap.worst['strategy']} bot wins {in_100(gap.worst['win_share'])}."
        if gap.decisive["verdict"] == UNDECIDED:
            words += f" {to_settle(gap.decisive)}"
        yield Finding(gap.decisive["verdict"], "strategies", players, words, gap.size)
    if matchup := least_even_matchup(count):
        name = f"The least even match-up: against {matchup['against']}, {matchup['side']}"
        words = wins_sentence(name, matchup, players)
        if matchup["verdict"] == UNDECIDED:
            words += f" {to_settle(matchup)}"
        yield Finding(matchup["verdict"], "matchups", players, words, abs(edge(matchup)))


def wins_sentence(name: str, row: Row, players: int) -> str:
    return f"{name} wins {in_100(row['win_share'])} of 100 {player_games(players)}; {fair_share(row['fair'])} is fair."


def seat_or_team(count: CountResults, seat: int) -> str:
    """`seat` counts from 1."""
    mates = count.rivalry.team_mates(seat - 1)
    return f"Seat {seat}" if len(mates) == 1 else f"The team of {seats_called(mates)}"


def _seat_finding(count: CountResults, tolerance: float) -> Finding:
    worst = worst_seat(count)
    verdict = worst["verdict"]
    words = wins_sentence(seat_or_team(count, 1), count.tables["seats"].row(0, named=True), count.players)
    may_be_fair = all(row["low"] <= row["fair"] <= row["high"] for row in count.tables["seats"].to_dicts())
    if verdict == UNDECIDED and may_be_fair and count.sums.finished >= FEWEST_GAMES:
        words += f" No seat stands out, but not all are surely within {tolerance:g} of fair."
    elif worst["seat"] - 1 not in count.rivalry.team_mates(0):
        which = "furthest from fair" if verdict == NEGLIGIBLE else "the one to watch"
        words += f" {seat_or_team(count, worst['seat'])} is {which}, with {in_100(worst['win_share'])}."
    if verdict == MATTERS and count.players > 2 and not count.rivalry.teams:
        words += f" In order, the seats win {listed([in_100(each) for each in count.tables['seats']['win_share']], 8)}."
    if verdict == UNDECIDED:
        words += f" {to_settle(worst)}"
    elif verdict == NEGLIGIBLE:
        words += f" No {'team' if count.rivalry.teams else 'seat'} is more than {tolerance:g} from fair."
    return Finding(verdict, "seats", count.players, words, abs(edge(worst)))


def blocks(results: Results, count: CountResults) -> Iterator[Block]:
    yield from _seat_blocks(results, count)
    yield from _strategy_blocks(results, count)
    yield from _matchup_blocks(count)


def _seat_blocks(results: Results, count: CountResults) -> Iterator[Block]:
    has_roles = len(count.tables["roles"]) > 0
    words: list[Span] = [f"A fair share is {fair_share(count.judge.fair)} wins in 100, and a shared win is split."]
    if count.rivalry.teams:
        words.append(" Each seat of a team has the whole of its team's wins.")
    if not has_roles:
        unless = ", unless the rules say who goes first" if count.manifest.source.is_text else ""
        words.insert(0, f"Seat 1 is the first player{unless}. ")
    if results.seats_confounded:
        words += [" ", Bold("Strategies kept their seats, so seat and strategy cannot be told apart.")]
    yield Heading("First player and seats", f"seats-{count.players}")
    yield Paragraph(words)
    yield _win_shares(count, "seats", results.tolerance)
    if has_roles:
        yield _win_shares(count, "roles", results.tolerance)


def _strategy_blocks(results: Results, count: CountResults) -> Iterator[Block]:
    names = count.tables["strategies"]["strategy"]
    yield Heading("Win rate by strategy", f"strategies-{count.players}")
    if len(names) == 1:
        share = fair_share(count.judge.fair_for_a_bot)
        rest = f", which therefore wins {share} in 100. To set styles against each other, give "
        yield Paragraph(["Every seat played ", Bold(names[0]), rest, Code("--strategy"), " more than once."])
        return
    words = "Wins in 100 for one bot of each kind."
    if not count.manifest.fixed_seats:
        words += " They took turns in every seat, on the same deals."
    yield words
    yield _win_shares(count, "strategies", results.tolerance)


def _matchup_blocks(count: CountResults) -> Iterator[Block]:
    cells: dict[tuple[str, ...], Cell] = {
        (row["side"], row["against"]): shaded_win_share(row) for row in count.tables["matchups"].to_dicts()
    }
    if cells:
        yield Heading("Match-ups", f"matchups-{count.players}")
        yield "Wins in 100 for the row against the column. In a mirror match they are the earlier seat's."
        yield heat_map("", count.entry.sides, count.entry.sides, cells)


def _win_shares(count: CountResults, name: str, tolerance: float) -> Block:
    """One of the count's tables, beside its chart."""
    noun = NOUNS[name]
    columns: dict[str, Column] = {noun.capitalize(): _unbroken_seat if noun == "seat" else text(noun)}
    if "team" in count.tables[name].columns:
        columns["Team"] = text("team")
    columns |= {
        "Wins in 100": lambda row: Cell(Bold(in_100(row["win_share"])), number=sortable(row["win_share"])),
        "95% range": lambda row: Cell(interval(row, in_100), number=sortable(row["low"])),
        "Verdict": lambda row: Cell(LABELS[row["verdict"]], settling(row), badge=row["verdict"]),
    }
    table = tabulate(count.tables[name].to_dicts(), columns)
    measured = count.tables[name].drop_nulls("win_share").to_dicts()
    if not measured:
        return Group([table])
    draw = partial(charts.intervals, measured, noun, "win_share", 100 * measured[0]["fair"], tolerance, "Wins in 100")
    return Group([Chart(draw, f"Wins in 100 by {noun}, as in the table"), table])


def _unbroken_seat(row: Row) -> Cell:
    return Cell(f"Seat\N{NO-BREAK SPACE}{row['seat']}")
