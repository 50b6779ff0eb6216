"""What is compared between releases: the games of a frozen game folder, and all that a stored run tells."""

import hashlib

import evenhand
from tests.released.surface import keys
from tests.support import digests, play

ESTIMATES = ("win_share", "effect", "change", "value", "rating", "gain")


def digest(folder, strategies, games, variant=None):
    variants = [variant] if variant else []
    return digests(play(folder, strategies=strategies, games=games, variants=variants, sums_only=True))


def all_digests(result):
    """Of the run's own games, and then of each arm's."""
    runs = [result.run(), *map(result.run, result.arms)]
    return [digests(run) for run in runs]


def told(result):
    """Estimates, and not sentences, intervals or verdicts, as later releases may word and judge them better."""
    rows = result.run().games()
    figures = {}
    for name in result.tables:
        table = result.table(name)
        for column in ESTIMATES:
            if column in table.columns:
                figures[f"{name}.{column}"] = table[column].abs().sum()
    return {
        "digests": all_digests(result),
        "rows": hashlib.sha256(rows.select("game", "moves", "^score_.*$").write_csv().encode()).hexdigest()[:16],
        "figures": figures,
        "ending": evenhand.replay(result, 2).partition("\nResult\n")[2],
    }


def offered(result):
    """The JSON keys, tables and columns of a run."""
    yield from keys("json", result.summary())
    for name in result.tables:
        yield from (f"table {name}.{column}" for column in result.table(name).columns)
    yield from (f"games.{column}" for column in result.run().games().columns)
