"""In place of the seats, where nobody has a rival: how often the players win, or what a lone player scores."""

from collections.abc import Iterator
from functools import partial

from analyses.measures.results import CountResults, Results, Row
from analyses.measures.standouts import outcome
from analyses.measures.targets import read_targets
from reports.blocks import Block, Heading
from reports.columns import estimate, interval, tabulate, text
from reports.findings import ANSWER, Finding
from reports.words import in_100, listed, number, player_games

_one_place = partial(number, decimals=1)


def finding(results: Results, count: CountResults) -> Finding:
    """It gives no verdict. That is for a target."""
    return Finding(ANSWER, "seats", count.players, _sentence(results, count))


def _sentence(results: Results, count: CountResults) -> str:
    words = outcome_sentence(count)
    has_a_target = read_targets(results.manifest.source, [count.players])[count.players].win_rate
    if count.rivalry.cooperative and outcome(count) and not has_a_target:
        words += " To have the rate judged, set win_rate under [targets] in game.toml."
    return words


def outcome_sentence(count: CountResults) -> str:
    row = outcome(count)
    games = player_games(count.players)
    if row is None:
        return "No game finished."
    if count.rivalry.for_score:
        words = f"In {games} the average score is {_with_interval(row)}."
        if count.manifest.lowest_wins:
            words += " Lower is better."
        return f"{words} Nobody wins or loses, so nothing is rated in wins."
    who = "The player wins" if count.players == 1 else "The players win"
    words = f"{who} {in_100(row['value'])} of 100 {games} ({interval(row, in_100)})."
    for score in count.tables["shape"].filter(measure="team_score").to_dicts():
        better = "lower" if count.manifest.lowest_wins else "higher"
        words += f" The average score is {_with_interval(score)}, and {better} is better."
    if count.judge.is_foregone and count.entry.cards:
        words += f" As every game was {'won' if row['value'] else 'lost'}, no card is rated."
    return words


def _with_interval(row: Row) -> str:
    if row["low"] is None:
        return _one_place(row["value"])
    return f"{_one_place(row['value'])} ({interval(row, _one_place)})"


def blocks(results: Results, count: CountResults) -> Iterator[Block]:
    yield Heading("Score" if count.rivalry.for_score else "Win rate", f"seats-{count.players}")
    yield _sentence(results, count)
    names = [strategy.name for strategy in count.manifest.strategies]
    if len(names) > 1:
        yield f"{listed(names, 8)} bots won and lost together. To tell them apart, run each alone."
    roles = count.tables["roles"].drop_nulls("win_share").to_dicts()
    if roles:
        yield tabulate(roles, {"Role": text("role"), "Wins in 100": estimate("win_share", in_100)})
