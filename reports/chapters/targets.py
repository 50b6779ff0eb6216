"""The targets, as met, missed or undecided."""

from analyses.measures.results import Results, Row, labelled
from analyses.measures.targets import MISSED, idle_targets, left_alone, target_table, versions_with_targets
from reports.chapter import Chapter
from reports.columns import interval
from reports.findings import NOTE, Finding
from reports.json_rows import nested
from reports.words import counted, in_100, listed, number, player_games, signed
from simulator.interface.rivalry import Rivalry


def chapter(results: Results) -> Chapter:
    made = Chapter(data={"targets": []})
    versions = versions_with_targets(results)
    for name, version in versions:
        table = labelled(target_table(results, version), variant=name)
        made.add_table("targets", table)
        made.data["targets"] += nested(table, "value")
        if version is results and len(versions) == 1:
            start = "In"
        elif version is results or name.startswith("With"):
            start = f"{name}, in"
        else:
            start = f"With {name}, in"
        for row in table.to_dicts():
            words = f"{start} {player_games(row['players'])}: {target_sentences(row, results.manifest.length_unit)}"
            made.findings.append(Finding(row["status"], "run", row["players"], words))
    alone = sorted({card for count in results.counts for card in left_alone(count)})
    if alone and any(row["target"] in ("card_effect", "pick_rate") for row in made.data["targets"]):
        made.findings.append(Finding(NOTE, "run", None, f"Left alone, and held to no target: {listed(alone, 12)}."))
    for players, names in idle_targets(results).items():
        rivalry = results.manifest.count(players).rivalry
        words = f"In {player_games(players)} {_how_it_is_won(rivalry)}, so {listed(names)} cannot be judged."
        made.findings.append(Finding(NOTE, "run", players, words))
    return made


def _how_it_is_won(rivalry: Rivalry) -> str:
    if rivalry.competitive:
        return "the players have rivals"
    return "nobody has a rival" if rivalry.cooperative else "nobody wins or loses"


def target_sentences(row: Row, length_unit: str) -> str:
    """What was asked, and what was found."""
    return f"{_aim(row, length_unit)} {_found(row)}"


def _aim(row: Row, unit: str) -> str:
    scale = 1 if row["target"] == "length" else 100
    least, most = (f"{(row[key] or 0) * scale:g}" for key in ("least", "most"))
    return {
        "seat_advantage": f"no seat more than {most} wins in 100 from fair.",
        "card_effect": f"no card more than {most} wins in 100 out of line.",
        "pick_rate": f"every card picked from {least} to {most} times in 100 that it could be.",
        "length": f"an average of {least} to {most} {unit}.",
        "win_rate": f"a win rate of {least} to {most} in 100.",
        "ties": f"at most {most} in 100 with no sole winner.",
        "unfinished": f"at most {most} in 100 unfinished.",
        "skill": f"a skilled bot among random ones wins at least {least} in 100 over its share.",
    }[row["target"]]


def _found(row: Row) -> str:
    if row["value"] is None:
        return "This could not be measured."
    if row["target"] == "length":
        return f"It is {number(row['value'], 1)}."
    if row["target"] == "win_rate":
        return f"It is {in_100(row['value'])} ({interval(row, in_100)})."
    if row["target"] == "skill":
        return f"It wins {signed(row['value'])}."
    if row["target"] in ("ties", "unfinished"):
        return f"There are {in_100(row['value'])}."
    show = in_100 if row["target"] == "pick_rate" else signed
    words = f"The furthest out is {row['item']}, at {show(row['value'])}"
    if row["status"] == MISSED and row["missed_by"] > 1:
        words += f", and {counted(row['missed_by'] - 1, 'other')} too"
    return f"{words}."
