"""A tuned strategy: how it does on fresh deals, which of its changes earn that, and its file."""

import polars as pl

from analyses.measures.changes import change
from analyses.measures.results import CountResults, Results, labelled
from analyses.measures.tournaments import lone_table
from reports.blocks import Cell, Chapter, Heading, Row, amount, badge, estimate, grid, nested, text
from reports.findings import ANSWER, NOTE, Finding
from reports.words import fair_share, in_100, listed, player_games, signed
from simulator.shell import command_line
from simulator.storage.format_1 import TUNED


def chapter(results: Results) -> Chapter:
    manifest, file = results.manifest, results.path / TUNED
    made = Chapter(files=[TUNED])
    made.data = {"strategy": str(file), "weights": manifest.strategies[0].weights, "results": []}
    for count in results.counts:
        players, before = count.players, [arm for _, arm in results.arms_at("match", count.players)]
        wins, weights = lone_table(count, [count, *before]), _weight_table(results, count)
        made.add_table("wins", labelled(wins, players=players))
        made.add_table("weights", labelled(weights, players=players))
        made.data["results"].append(
            {"players": players, "strategies": nested(wins, "win_share"), "changes": nested(weights, "gain")}
        )
        tuned, *old = wins.to_dicts()
        words = f"The best plan found wins {in_100(tuned['win_share'])} of 100 {player_games(players)} among "
        words += f"{tuned['among']} bots, where {fair_share(players)} is fair"
        words += "".join(f" and {manifest.details['start']} wins {in_100(row['win_share'])}" for row in old)
        things = [_thing(row) for row in weights.filter(pl.col("low") > 0, pl.col("gain") >= 0.001).head(3).to_dicts()]
        words += f". It does so by {listed(things)}." if things else ". No one of its changes surely helps."
        made.findings.append(Finding(ANSWER, "players", players, words))
        if old and (tuned["win_share"] or 0) <= (old[0]["high"] or 0):
            made.findings.append(
                Finding(
                    NOTE,
                    "players",
                    players,
                    "That is no sure gain. Try more --games or --rounds, or keep the old weights.",
                )
            )
        made.blocks += [
            Heading(f"{players} players", f"players-{players}", 2),
            "These games are on deals that the search never saw.",
            grid(
                [tuned, *old],
                {
                    "One": text("strategy"),
                    "Among": text("among"),
                    "Wins in 100": estimate("win_share", in_100),
                    "Verdict": badge(),
                },
            ),
            Heading("What it does differently"),
            "A change's gain is the wins in 100 that are lost when it alone is undone.",
            grid(
                weights.to_dicts(),
                {
                    "Feature": lambda row: Cell(row["feature"], row["meaning"]),
                    "Was": amount("was", "{:g}".format),
                    "Now": amount("weight", "{:g}".format),
                    "Gain": estimate("gain"),
                },
            ),
        ]
    made.blocks.append(
        f"To play with it: `{command_line(['evenhand', 'run', manifest.source.name, '--strategy', file])}`"
    )
    return made


def _weight_table(results: Results, count: CountResults) -> pl.DataFrame:
    rows, now = [], results.manifest.strategies[0].weights
    for entry, undone in results.arms_at("point", count.players):
        loss, was = change(undone.sums, "strategy"), undone.manifest.strategies[0].weights[entry.name]
        low, high = loss.interval()
        rows.append(
            (
                entry.name,
                results.manifest.details["meanings"][entry.name],
                was,
                now[entry.name],
                -loss.value[0],
                -high[0],
                -low[0],
            )
        )
    schema = {"feature": pl.String, "meaning": pl.String} | dict.fromkeys(
        ("was", "weight", "gain", "low", "high"), pl.Float64
    )
    return pl.DataFrame(rows, schema, orient="row").fill_nan(None).sort("gain", descending=True, maintain_order=True)


def _thing(row: Row) -> str:
    way = "more" if row["weight"] > row["was"] else "less"
    change = f"{row['feature']} {row['was']:g} to {row['weight']:g}, worth {signed(row['gain'])}"
    return f'valuing "{row["meaning"]}" {way} ({change})'
