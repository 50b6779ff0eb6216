"""A tournament: match-ups, ratings, cycles, dominance and the skill ladder."""

import itertools
from collections.abc import Iterator
from functools import partial

from analyses.measures.results import Results, labelled
from analyses.measures.statistics import MATTERS
from analyses.measures.tournaments import Tournament, tournament
from reports.blocks import Block, Cell, Chart, Group, Heading, players_heading
from reports.chapter import Chapter
from reports.columns import amount, badge, estimate, heat_map, shaded_win_share, tabulate, text
from reports.findings import ANSWER, NOTE, Finding
from reports.json_rows import nested
from reports.render import charts
from reports.words import fair_share, in_100, listed, number, player_games


def chapter(results: Results) -> Chapter:
    made = Chapter(data={"results": []})
    for count in results.counts:
        players = count.players
        played = tournament(results, count)
        for name, table in (("matches", played.matches), ("ratings", played.ratings), ("ladder", played.ladder)):
            made.add_table(name, labelled(table, players=players))
        made.data["results"].append(
            {
                "players": players,
                "dominant": played.dominant,
                "cycle": played.cycle,
                "matches": nested(played.matches, "win_share"),
                "ratings": nested(played.ratings, "rating"),
                "ladder": nested(played.ladder, "win_share"),
            }
        )
        fair = count.judge.fair_for_a_bot
        made.findings += [*_match_findings(played, players), _ladder_finding(played, players, fair)]
        made.blocks.append(players_heading(players))
        made.blocks += _match_blocks(played, players, fair)
        made.blocks += _ladder_blocks(played, players, fair, results.tolerance)
    return made


def _match_findings(played: Tournament, players: int) -> Iterator[Finding]:
    games = player_games(players)
    ranking = played.ranking
    if played.dominant:
        hardest = played.hardest_match(played.dominant)
        words = f"In {games}, {played.dominant} is dominant: it clearly beats every other strategy. "
        words += f"Its hardest match is among {hardest['among']} bots, "
        words += f"where it wins {in_100(hardest['win_share'])} in 100; {fair_share(hardest['fair'])} is fair."
        yield Finding(MATTERS, "matches", players, words, 1)
    if ranking:
        best = ranking[0]
        words = f"In {games}, {best} has the best rating, and {ranking[-1]} the worst."
        if not played.has_a_sure_best:
            words = f"In {games}, no rating is surely the best. The highest is that of {best}, by too little to trust."
        routs = played.routs(best)
        rivals = [name for name in played.not_beaten_by(best) if name not in [row["strategy"] for row in routs]]
        if not played.whole:
            words += " Some matches are not played yet."
        elif rivals:
            words += f" No strategy is dominant: {best} does not clearly beat {listed(rivals)}."
        yield Finding(ANSWER, "matches", players, words)
        if routs:
            losers = listed([f"{row['strategy']} ({in_100(row['win_share'])})" for row in routs])
            words = f"Among {best} bots, where {fair_share(routs[0]['fair'])} wins in 100 {games} is fair, "
            yield Finding(
                ANSWER, "matches", players, f"{words}{losers} {'loses' if len(routs) == 1 else 'lose'} badly."
            )
    if ring := played.cycle:
        steps = [f"{winner} beats {loser}" for winner, loser in itertools.pairwise([*ring, ring[0]])]
        words = f"In {games} there is a rock-paper-scissors cycle: {listed(steps, 24)}."
        yield Finding(MATTERS, "matches", players, words)
    elif played.whole and len(ranking) > 2:
        yield Finding(NOTE, "matches", players, f"In {games} there is no rock-paper-scissors cycle.")


def _ladder_finding(played: Tournament, players: int, fair: float) -> Finding:
    rungs = [
        f"{row['strategy']} wins {in_100(row['win_share'])} among {row['among']} bots"
        for row in played.ladder.to_dicts()
    ]
    words = f"What skill pays, in 100 {player_games(players)}, where {fair_share(fair)} is fair"
    return Finding(ANSWER, "ladder", players, f"{words}: {listed(rungs, 12)}.", -1)


def _match_blocks(played: Tournament, players: int, fair: float) -> Iterator[Block]:
    if not played.ranking:
        return
    rows = played.matches.drop_nulls("win_share").to_dicts()
    cells: dict[tuple[str, ...], Cell] = {(row["strategy"], row["among"]): shaded_win_share(row) for row in rows}
    yield Heading("Match-ups", f"matches-{players}")
    words = "Wins in 100 for one bot of the row among bots of the column, through every seat on the same deals."
    yield f"{words} A fair share is {fair_share(fair)}."
    yield heat_map("", played.ranking, played.ranking, cells)
    yield Heading("Ratings")
    yield "Ratings average 0. A bot that is 100 ahead wins about 1.8 times as often as each of its rivals."
    yield tabulate(played.ratings.to_dicts(), {"Strategy": text("strategy"), "Rating": estimate("rating", number)})


def _ladder_blocks(played: Tournament, players: int, fair: float, tolerance: float) -> Iterator[Block]:
    yield Heading("The skill ladder", f"ladder-{players}")
    rows = played.ladder.drop_nulls("win_share").to_dicts()
    if not rows:
        return
    columns = {
        "One": text("strategy"),
        "Among": text("among"),
        "Wins in 100": estimate("win_share", in_100),
        "Games": amount("games", number),
        "Verdict": badge(),
    }
    draw = partial(charts.intervals, rows, "strategy", "win_share", 100 * fair, tolerance, "Wins in 100")
    yield Group([Chart(draw, "Each rung, as in the table"), tabulate(rows, columns)])
