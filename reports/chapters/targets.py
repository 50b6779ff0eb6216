"""The targets, as met, missed or undecided."""

from analyses.measures.results import Results, labelled
from analyses.measures.targets import MISSED, target_table
from reports.blocks import Chapter, Row, nested
from reports.findings import Finding
from reports.words import counted, in_100, number, player_games, signed

AS_IT_STANDS = "As it stands"


def chapter(results: Results) -> Chapter:
    made, versions = Chapter(data={"targets": []}), [(entry.name, arm) for entry, arm in results.arms("variant")]
    if results.manifest.kind not in ("tournament", "tune"):  # whose own games are a match of unlike bots
        versions.insert(0, (AS_IT_STANDS, results))
    for name, version in versions if results.manifest.source.targets else ():
        table = labelled(target_table(results, version), variant=name)
        made.add_table("targets", table)
        made.data["targets"] += nested(table, "value")
        for row in table.to_dicts():
            start = (
                f"{name if version is results or name.startswith('With') else 'With ' + name}, in"
                if len(versions) > 1 or version is not results
                else "In"
            )
            text = f"{start} {player_games(row['players'])}: {_sentence(row, results.manifest.length_unit)}"
            made.findings.append(Finding(row["status"], "run", row["players"], text))
    return made


def _sentence(row: Row, unit: str) -> str:
    least, most = (f"{(row[key] or 0) * (1 if row['target'] == 'length' else 100):g}" for key in ("least", "most"))
    others = f", and {counted(row['missed_by'] - 1, 'other')} too" * (row["status"] == MISSED and row["missed_by"] > 1)
    furthest = f"The furthest out is {row['item']}, at {signed(row['value'])}{others}."
    aim, found = {
        "seat_advantage": (f"no seat more than {most} wins in 100 from fair.", furthest),
        "card_effect": (f"no card's effect beyond {most} wins in 100.", furthest),
        "length": (f"an average of {least} to {most} {unit}.", f"It is {number(row['value'], 1)}."),
        "ties": (f"at most {most} in 100 with no sole winner.", f"There are {in_100(row['value'])}."),
        "unfinished": (f"at most {most} in 100 unfinished.", f"There are {in_100(row['value'])}."),
        "skill": (
            f"a heuristic bot among random ones wins at least {least} in 100 over its share.",
            f"It wins {signed(row['value'])}.",
        ),
    }[row["target"]]
    return f"{aim} {found if row['value'] is not None else 'This could not be measured.'}"
