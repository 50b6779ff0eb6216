"""Reading a design back, so that a designer can check their typing."""

from collections.abc import Sequence
from typing import Any

from analyses.service.loaded_game import LoadedGame
from simulator.errors import InputError, Option, Problems
from simulator.interface.game import Components
from simulator.language.game import TextComponents
from simulator.language.layout import copies_of
from simulator.language.reading_back import card_read_back, rules_read_back
from simulator.names import fold, tidy, unknown


def read_back(loaded: LoadedGame, components: Components) -> list[dict[str, Any]]:
    """Every card in English, under headings. A row that the game has no words for is shown as it was read."""
    if isinstance(components, TextComponents):
        return _text_read_back(components)
    rows = {name: {fold(row.name): row for row in sheet.rows} for name, sheet in loaded.design.sheets.items()}
    groups: dict[str, list[dict[str, Any]]] = {}
    for card in components.cards:
        row = next((sheet.pop(fold(card.name)) for sheet in rows.values() if fold(card.name) in sheet), None)
        entry = {"card": card.name, "copies": getattr(row, "copies", None), "text": card.text or _cells(row)}
        groups.setdefault(card.group.title, []).append(entry)
    for title, lines in components.readings.items():
        groups[title] = [{"card": None, "copies": None, "text": line} for line in lines]
    worded = fold(" ".join(line for lines in components.readings.values() for line in lines))
    for name, sheet in rows.items():
        for row in (row for key, row in sheet.items() if key not in worded):
            entry = {"card": row.name, "copies": getattr(row, "copies", None), "text": _cells(row)}
            groups.setdefault(f"Also in {loaded.design.sheets[name].source.name}", []).append(entry)
    return [{"title": title, "cards": cards} for title, cards in groups.items() if cards]


def _text_read_back(components: TextComponents) -> list[dict[str, Any]]:
    """The rules first, and then the cards. Brackets hold what a sentence left unsaid."""
    assert components.game.program
    tables = components.game.program.tables
    groups = {
        title: [{"card": None, "copies": None, "text": line} for line in lines]
        for title, lines in rules_read_back(tables).items()
    }
    for number, kind in enumerate(tables.script.deck.kinds):
        copies = copies_of(components.design.sheets[kind.sheet].rows[kind.row], components.players)
        entry: dict[str, Any] = {"card": kind.name, "copies": copies, "text": card_read_back(tables, number)}
        groups.setdefault(f"{kind.sheet.capitalize()}, at {components.players} players", []).append(entry)
    return [{"title": title, "cards": cards} for title, cards in groups.items()]


def _cells(row: Any) -> str:
    cells = row.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude={"name", "copies"}) if row else {}
    return ", ".join(f"{column}: {value}" for column, value in cells.items())


def score_team(loaded: LoadedGame, components: Components, team: Sequence[str]) -> dict[str, Any]:
    """Each of `team` is a card's name, or several with commas between."""
    if loaded.game.score_team is None:
        fix = 'Write an "example:" in its rules.' if loaded.source.is_text else "Try reading its cards back."
        raise InputError.at(Option("team"), f"{loaded.source.title} has no teams to score. {fix}")
    names = [card.name for card in components.cards]
    problems = Problems()
    cards = []
    numbers = {fold(name): number for number, name in enumerate(names)}
    for typed in team:
        pieces = tidy(typed).split(",")
        while pieces:  # a name may itself hold commas, so the longest that fits is taken
            size = next((size for size in range(len(pieces), 1, -1) if fold(",".join(pieces[:size])) in numbers), 1)
            name, pieces = ",".join(pieces[:size]).strip(), pieces[size:]
            if fold(name) in numbers:
                cards.append(numbers[fold(name)])
            elif name:
                problems.add(Option("team"), unknown("card", name, names))
    problems.check()
    lines = loaded.game.score_team(cards, components)
    return {
        "cards": [names[card] for card in cards],
        "lines": [{"line": line, "points": points} for line, points in lines],
        "total": sum(points for _, points in lines),
    }
