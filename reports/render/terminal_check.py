"""The outcome of `evenhand check`, in the terminal."""

from collections.abc import Sequence
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from reports.words import counted, listed, number
from simulator.shell import command_line

_MARKS = {True: Text("ok", "green"), False: Text("FAULT", "bold red"), None: Text("-", "dim")}


def print_check(found: dict[str, Any], typed: Sequence[str], console: Console) -> None:
    """Prints whatever was read back, the audit, and the notes.

    `typed` are the game and the options that chose its version, for a command that plays a faulty game again.
    """
    for group in found.get("cards", ()):
        console.print(Text(group["title"], "bold"))
        rows = [
            (f"{card['copies']} x" if card["copies"] is not None else "", card["card"], card["text"])
            for card in group["cards"]
        ]
        console.print(
            _indented_table([[Text(copies), Text(name or "", "cyan"), Text(text)] for copies, name, text in rows])
        )
    if "checks" in found:
        _print_audit(found, typed, console)
    if team := found.get("team"):
        console.print(Text(f"This team scores {team['total']}, against rivals who have nothing", "bold"))
        console.print(_indented_table([[Text(number(line["points"])), Text(line["line"])] for line in team["lines"]]))
    for note in found["notes"]:
        console.print(Text.assemble(("Note: ", "yellow"), note))


def _indented_table(rows: list[list[Text]]) -> Padding:
    table = Table.grid(padding=(0, 2))
    used = [at for at, cells in enumerate(zip(*rows, strict=True)) if any(cells)]
    for at in used:
        table.add_column(justify="right" if at == 0 else "left", no_wrap=at != used[-1])
    for row in rows:
        table.add_row(*(row[at] for at in used))
    return Padding(table, (0, 0, 1, 2), expand=False)


def _print_audit(found: dict[str, Any], typed: Sequence[str], console: Console) -> None:
    players = listed([str(players) for players in found["players"]], 8)
    played = f"{counted(found['games'], 'game')} compiled, and " if found["games"] else ""
    watched = f"{counted(found['watched'], 'game')} watched move by move"
    console.print(Text.assemble((found["title"], "bold"), f" at {players} players: {played}{watched}"))
    for check in found["checks"]:
        why = f" ({check['untested']})" if check["passed"] is None else ""
        console.print(
            Text.assemble(
                "  ", _MARKS[check["passed"]], " " * (7 - len(_MARKS[check["passed"]])), check["title"], (why, "dim")
            )
        )
        if check["passed"] is False:
            for line in _fault(check, typed, found["seed"]):
                console.print(Text.assemble(" " * 9, line), soft_wrap=True)
    for example in found.get("examples", ()):
        if example["faults"]:
            console.print(Text.assemble(("Example: ", "bold red"), example["title"] or example["place"]))
            for line in example["before"]:
                console.print(Text(f"  {line}", "dim"), soft_wrap=True)
            for fault in example["faults"]:
                console.print(Text(f"  {fault}.", "red"), soft_wrap=True)
    for kind, names in (found["never"] or {}).items():
        if names and kind in ("lines", "card texts"):
            console.print(Text(f"{kind.capitalize()} that never ran:", "yellow"))
            for name in names:
                console.print(Text(f"  {name}"), soft_wrap=True)
        elif names:
            console.print(Text.assemble((f"{kind.capitalize()} that never came up: ", "yellow"), listed(names, 30)))
    if found["never"] is not None and not any(found["never"].values()):
        what = "line and card ran" if "lines" in found["never"] else "card, action and ending that it declares came up"
        console.print(f"Every {what}.")


def _fault(check: dict[str, Any], typed: Sequence[str], seed: int) -> list[Text]:
    fault = check["fault"] if check["fault"].endswith("?") else f"{check['fault'].rstrip('.')}."
    lines = [Text(fault, "red")]
    if game := check["game"]:
        lines.append(Text(f"In game {game} at {check['players']} players{', after:' if check['before'] else '.'}"))
        lines += [Text(f"  {line}", "dim") for line in check["before"]]
        words = ["--strategy", check["strategy"], "--players", check["players"], "--games", game, "--seed", seed]
        lines.append(Text(f"To step through it: {command_line(['evenhand', 'run', *typed, *words, '--debug'])}", "dim"))
    return lines
