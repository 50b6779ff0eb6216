"""A learned bot's grades, its learning curve and its tastes, as tables."""

from dataclasses import dataclass

import polars as pl

from analyses.measures.results import Row
from simulator.storage.manifest import Grade, Manifest

STAGES = ("early", "middle", "late")
_FEWEST_OFFERS = 40
_NEVER = 0.01  # of the times that it could
_TASTES = {"action": pl.String, "card": pl.String, "stage": pl.String, "offered": pl.Int64, "taken": pl.Int64}
_TASTES |= {"by_chance": pl.Float64}
_CURVE = {"share": pl.Float64, "games": pl.Int64, "among": pl.String} | dict.fromkeys(
    ("value", "low", "high"), pl.Float64
)


def grade_table(grades: list[Grade]) -> pl.DataFrame:
    schema = {"bot": pl.String, "against": pl.String, "players": pl.Int64, "games": pl.Int64}
    figures = dict.fromkeys(("win_share", "low", "high", "fair"), pl.Float64)
    return pl.DataFrame([grade.model_dump() for grade in grades], {**schema, **figures})


def curve_table(manifest: Manifest) -> pl.DataFrame:
    return pl.DataFrame(manifest.details["curve"], _CURVE)


def taste_table(manifest: Manifest) -> pl.DataFrame:
    """For each sort of move, how often it was made of the times that it could be: in all, and at each stage."""

    def rate(*stages: str, of: str = "taken") -> pl.Expr:
        offered, taken = (pl.col(name).filter(pl.col("stage").is_in(stages)).sum() for name in ("offered", of))
        return pl.when(offered >= _FEWEST_OFFERS).then(taken / offered)

    in_play = pl.col("stage").is_in(STAGES)
    table = pl.DataFrame(manifest.details["tastes"], _TASTES).group_by("action", "card", maintain_order=True)
    return table.agg(
        offered=pl.col("offered").filter(in_play).sum(),
        taken=pl.col("taken").filter(in_play).sum(),
        rate=rate(*STAGES),
        **{stage: rate(stage) for stage in STAGES},
        **{f"{stage}_by_chance": rate(stage, of="by_chance") for stage in STAGES},
        openings=pl.col("taken").filter(~in_play).sum(),
    ).sort("action", "rate", descending=[False, True], nulls_last=True, maintain_order=True)


@dataclass(frozen=True)
class Tastes:
    """What stands out. `early` and `late` are the moves that it makes far more at that stage, allowing
    for how many others it then has."""

    openings: list[Row]
    early: list[Row]
    late: list[Row]
    always: list[Row]
    never: list[Row]

    @classmethod
    def of(cls, table: pl.DataFrame) -> "Tastes":
        def preferred(stage: str, other: str) -> list[Row]:
            lead = pl.col(stage) - pl.col(other)
            liking, other_liking = (pl.col(each) / pl.col(f"{each}_by_chance") for each in (stage, other))
            found = table.filter(lead > 0.1, liking > 1.5 * other_liking)
            return [*found.sort(lead, descending=True, maintain_order=True).to_dicts()]

        openings = table.with_columns(share=pl.col("openings") / pl.sum("openings")).filter(pl.col("share") >= 0.05)
        return cls(
            openings=[*openings.sort("share", descending=True, maintain_order=True).to_dicts()],
            early=preferred("early", "late"),
            late=preferred("late", "early"),
            always=[
                *table.filter(pl.col("rate") > 0.85).sort("taken", descending=True, maintain_order=True).to_dicts()
            ],
            never=[
                *table.filter(pl.col("rate") < _NEVER).sort("offered", descending=True, maintain_order=True).to_dicts()
            ],
        )


def is_still_improving(curve: pl.DataFrame, fair: float) -> bool:
    """Whether the bot of half way surely falls well short among the finished ones."""
    halfway = curve.filter(share=0.5, among="learned")
    return bool(len(halfway)) and halfway["high"][0] < 0.75 * fair
