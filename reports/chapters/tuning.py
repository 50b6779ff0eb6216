"""A tuned strategy: how it does on fresh deals, which of its changes earn that, and its file."""

from collections.abc import Iterator

from analyses.measures.results import Results, Row, labelled
from analyses.measures.tuning import Tuning, tuning
from reports.blocks import Block, Cell, Code, Heading, Paragraph, players_heading
from reports.chapter import Chapter
from reports.columns import Column, amount, badge, estimate, tabulate, text
from reports.findings import ANSWER, NOTE, Finding
from reports.json_rows import nested
from reports.words import fair_share, in_100, listed, player_games, signed
from simulator.shell import command_line
from simulator.storage.format_1 import TUNED

_CHANGES_SAID = 3


def chapter(results: Results) -> Chapter:
    manifest = results.manifest
    made = Chapter()
    file = made.add_file("strategy", results.path, TUNED)
    made.data |= {"weights": manifest.strategies[0].weights, "results": []}
    for count in results.counts:
        players = count.players
        found = tuning(results, count)
        made.add_table("wins", labelled(found.wins, players=players))
        made.add_table("weights", labelled(found.weights, players=players))
        made.data["results"].append(
            {
                "players": players,
                "strategies": nested(found.wins, "win_share"),
                "changes": nested(found.weights, "gain"),
            }
        )
        made.findings += _findings(found, players, manifest.details["start"])
        made.blocks += _blocks(found, players)
    if file:
        command = command_line(["evenhand", "run", manifest.source.name, "--strategy", file])
        made.blocks.append(Paragraph(["To play with it: ", Code(command)]))
    return made


def _findings(found: Tuning, players: int, start: str) -> Iterator[Finding]:
    words = f"The best plan found wins {in_100(found.tuned['win_share'])} of 100 {player_games(players)}"
    beside = []
    if found.has_rivals:
        words += f" among {found.tuned['among']} bots"
        beside.append(f"{fair_share(found.tuned['fair'])} is fair")
    if found.start:
        beside.append(f"{start} wins {in_100(found.start['win_share'])}")
    if beside:
        words += f", where {listed(beside)}"
    words += "."
    if gains := found.sure_gains.head(_CHANGES_SAID).to_dicts():
        words += f" It does so by {listed([_change_words(row) for row in gains])}."
    elif found.whole:
        words += " No one of its changes surely helps."
    yield Finding(ANSWER, "players", players, words)
    if found.in_doubt:
        words = "That is no sure gain. Try more --games or --rounds, or keep the old weights."
        yield Finding(NOTE, "players", players, words)


def _change_words(row: Row) -> str:
    way = "more" if row["weight"] > row["was"] else "less"
    change = f"{row['feature']} {row['was']:g} to {row['weight']:g}, worth {signed(row['gain'])}"
    return f'valuing "{row["meaning"]}" {way} ({change})'


def _blocks(found: Tuning, players: int) -> Iterator[Block]:
    wins = {
        "One": text("strategy"),
        "Among": text("among"),
        "Wins in 100": estimate("win_share", in_100),
        "Verdict": badge(),
    }
    if not found.has_rivals:
        wins = {"In every seat": text("strategy"), "Wins in 100": wins["Wins in 100"]}
    weights: dict[str, Column] = {
        "Feature": lambda row: Cell(row["feature"], row["meaning"]),
        "Was": amount("was", "{:g}".format),
        "Now": amount("weight", "{:g}".format),
        "Gain": estimate("gain"),
    }
    yield players_heading(players)
    yield "These games are on deals that the search never saw."
    yield tabulate(found.wins.to_dicts(), wins)
    yield Heading("What it does differently")
    yield "A change's gain is the wins in 100 that are lost when it alone is undone."
    yield tabulate(found.weights.to_dicts(), weights)
