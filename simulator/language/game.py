"""A game that is written as text, as the rest of Evenhand sees it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, Field, create_model

from simulator.errors import InputError, Problem, Problems
from simulator.interface.design import LISTED, Design, Row, Settings, setting
from simulator.interface.game import Card, CardGroup, Components, Interpreted
from simulator.interface.rules import Rules
from simulator.interface.source import Source, SourceSheet, TextLine
from simulator.kit import Action
from simulator.language import layout, reading_back
from simulator.language.decisions import number_rows
from simulator.language.likeness import Likeness
from simulator.language.limits import MAX_COPIES, MAX_NUMBER
from simulator.language.machine import glancing, hauling, imagining, outcomes, playing, views
from simulator.language.machine.invariants import broken_invariants
from simulator.language.machine.records import (
    NUMBERS_CHOSEN,
    OPTIONS_PASSED,
    OPTIONS_TAKEN,
    POINTS_BY_CARD,
    POINTS_BY_LINE,
    TURNS_BY_SEAT,
    Content,
    State,
)
from simulator.language.reading.deck import columns_of, holds_numbers, players_for_copies
from simulator.language.reading.names import Setting
from simulator.language.reading.script import Script, read_script
from simulator.language.sequels import sites_with_hauls, sites_with_sequels
from simulator.language.translation import races, scoring
from simulator.language.translation.program import Program, translate
from simulator.language.translation.tables import MAX_REPEATS, Tables
from simulator.language.unrolling import UNROLLING
from simulator.names import column_name

_INTERPRETER: dict[str, Any] = {
    "state": State, "setup": playing.setup, "to_move": playing.to_move, "legal": playing.legal, "apply": playing.apply,
    "finish": playing.finish, "imagine": imagining.imagine, "look": views.look, "identify": views.identify,
    "glance": glancing.glance, "foresee": outcomes.foresee, "is_pick": playing.is_pick, "site_of": playing.site_of,
    "shared": (imagining.RUN,), "unrolling": UNROLLING,
}  # fmt: skip


def text_rules(has_hauls: bool) -> Rules:
    """Those of every text game. Hauls take a while to compile, and few games have any."""
    return Rules(**_INTERPRETER, list_hauls=hauling.list_hauls if has_hauls else None)


class TextSettings(Settings):
    max_repeats: int = setting(MAX_REPEATS.values[0], MAX_REPEATS.meaning, ge=1, le=100_000)


class TextRow(Row):
    copies: int = Field(1, ge=0, le=MAX_COPIES)


class Breakdown(IntEnum):
    POINTS_BY_CARD = POINTS_BY_CARD
    POINTS_BY_LINE = POINTS_BY_LINE
    OPTIONS_TAKEN = OPTIONS_TAKEN
    TURNS_BY_SEAT = TURNS_BY_SEAT
    OPTIONS_PASSED = OPTIONS_PASSED
    NUMBERS_CHOSEN = NUMBERS_CHOSEN


@dataclass(frozen=True, kw_only=True)
class TextComponents(Components):
    game: "TextGame"
    design: Design
    players: int

    def with_bots(self, bots: Sequence[Sequence[TextLine]]) -> tuple[Content, Program]:
        """The same content with some list bots' routines added."""
        program = self.game.with_bots(bots)
        return layout.lay_out(program, self.design, self.players, self.game.file), program


@dataclass(frozen=True, kw_only=True)
class TextGame(Interpreted):
    """With `problems` there is no program, and only its settings and sheets mean anything."""

    script: Script
    file: str
    program: Program | None
    problems: Sequence[Problem] = ()
    is_checking: bool = False
    _with_bots: dict[Any, Program] = field(default_factory=dict, compare=False)

    @property
    def is_a_race(self) -> bool:
        return self.program is not None and races.is_a_race(self.program.tables)

    @property
    def has_sequels(self) -> bool:
        """Whether a learned bot has anything to gain by looking ahead."""
        return self.program is not None and any(sites_with_sequels(self.program))

    def for_checking(self) -> "TextGame":
        """The same game, in which each sentence says when it runs, and with the worked examples."""
        return _playable(replace(self, is_checking=True, _with_bots={}), Problems())

    def with_bots(self, bots: Sequence[Sequence[TextLine]]) -> Program:
        key = tuple(tuple((line.text, str(line.place)) for line in bot) for bot in bots)
        if key not in self._with_bots:
            self._with_bots[key] = translate(self.script, Problems(), checking=self.is_checking, list_bots=bots)
        return self._with_bots[key]


def text_game(source: Source) -> TextGame:
    problems = Problems()
    script = read_script(source, problems)
    declared = script.declared
    game = TextGame(
        **_INTERPRETER,
        players=declared.players,
        describe=_describe,
        invariants=broken_invariants,
        settings=_settings_model(declared.settings),
        sheets={name: _row_model(sheet) for name, sheet in source.sheets.items()},
        assumed=declared.assumed,
        script=script,
        file=str(script.file),
        program=None,
    )
    try:
        return _playable(game, problems)
    except InputError as error:
        return replace(game, problems=error.details)


def _describe(action: Action, names: Sequence[str]) -> str:
    """An action is only a place among the options, so a `Storyteller` says more."""
    return f"takes option {action.target + 1}"


def _enum(name: str, members: Iterable[str], numbers: Iterable[int] | None = None) -> list[Any]:
    """Members with names that differ, and that are fit for a file's column."""
    names: list[str] = []
    for member in members:
        plain = "_".join("".join(letter if letter.isalnum() else " " for letter in member.casefold()).split()) or "x"
        while plain.upper() in names or plain in ("mro", "name", "value"):
            plain += "_"
        names.append(plain.upper())
    make: Any = IntEnum
    return list(make(name, list(zip(names, numbers or range(len(names)), strict=True))))


def _playable(game: TextGame, problems: Problems) -> TextGame:
    program = translate(game.script, problems, checking=game.is_checking)
    tables = program.tables
    counters = layout.counted(tables)
    gains = [
        f'Times that "{each.name}" became so' if each.is_flag else f"{each.name.capitalize()} gained"
        for each in counters
    ]
    verbs = {
        number: verb
        for number, verb in enumerate(tables.verbs)
        if any(site.verb == verb and not site.is_by_chance for site in tables.sites)
    }
    actions = dict(zip(_enum("Verb", verbs.values(), verbs), verbs.values(), strict=True))
    criteria = scoring.criteria(tables)
    breakdowns = {Breakdown.POINTS_BY_CARD: "Points by card", Breakdown.POINTS_BY_LINE: "Points by line of the rules"}
    breakdowns[Breakdown.OPTIONS_TAKEN] = "Options taken"
    breakdowns[Breakdown.TURNS_BY_SEAT] = "Turns taken"
    breakdowns[Breakdown.OPTIONS_PASSED] = "Options passed over"
    breakdowns[Breakdown.NUMBERS_CHOSEN] = "Numbers chosen"
    game = replace(
        game,
        program=program,
        list_hauls=hauling.list_hauls if sites_with_hauls(program) else None,
        counters=dict(zip(_enum("Counter", (each.name for each in counters)), gains, strict=True)),
        breakdowns=breakdowns,
        causes=dict(
            zip(_enum("Cause", (f"ending {n}" for n in range(len(tables.causes)))), tables.causes, strict=True)
        ),
        actions=actions,
        sheds=[member for member, verb in actions.items() if verb in ("discard", "remove", "give")],
        length_unit=layout.length_of(tables)[1],
        scored=bool(criteria),
        has_tiebreaks=len(criteria) > 1,
        lowest_wins=bool(criteria) and scoring.is_lowest(criteria[0]),
    )
    built: list[TextGame] = []
    built.append(replace(game, build=lambda design, players: _build(built[0], design, players)))
    return built[0]


def _build(game: TextGame, design: Design, players: int) -> TextComponents:
    assert game.program
    tables = game.program.tables
    declared = game.script.declared
    cards = _cards(tables, design, players)
    has_teams = declared.cooperative or declared.team_size or (players == 1 and tables.uses("win", "go_out", "by_name"))
    content = layout.lay_out(game.program, design, players, game.file)
    content.cooperative = bool(has_teams) and len(set(tables.teams(players))) == 1
    by_card = [card.name for card in cards] if tables.credits_cards else []
    offered = {site.row for site in tables.sites}  # an option that is only a heading for others is not
    return TextComponents(
        content=content,
        cards=cards,
        terms=[kind.name for kind in game.script.deck.kinds[len(cards) :]],
        breakdown_rows={
            POINTS_BY_CARD: by_card,
            OPTIONS_TAKEN: tables.options,
            OPTIONS_PASSED: [words if row in offered else "" for row, words in enumerate(tables.options)],
            NUMBERS_CHOSEN: number_rows(tables),
            TURNS_BY_SEAT: [f"Seat {seat + 1}" for seat in range(players)] if tables.uses("take_turns") else [],
            POINTS_BY_LINE: tables.point_lines if len(tables.point_lines) > 1 else [],
        },
        sides=[tag.name for tag in tables.tags(tables.sides) if tag is not tables.sides.wild] if tables.sides else [],
        teams=tables.teams(players) if has_teams else [],
        snags=tables.snags,
        notes=reading_back.unused_columns(tables),
        game=game,
        design=design,
        players=players,
    )


def _cards(tables: Tables, design: Design, players: int) -> list[Card]:
    deck = tables.script.deck
    copies = [layout.copies_of(design.sheets[kind.sheet].rows[kind.row], players) for kind in deck.kinds]
    likeness = Likeness(tables, copies)
    alike, ranks = likeness.first_alike(), likeness.ranks()
    are_played = not layout.picks_are_gains(tables)
    return [
        Card(
            kind.name,
            reading_back.card_text(tables, number),
            CardGroup(title=kind.sheet.capitalize(), flags_dead=False, played=are_played),
            kind.printed,
            family=deck.kinds[alike[number]].name if number in alike else "",
            is_a_rank=number in ranks,
        )
        for number, kind in enumerate(deck.kinds[: deck.rated])
    ]


def _settings_model(settings: Sequence[Setting]) -> type[Settings]:
    fields: dict[str, Any] = {}
    for each in settings:
        describe = partial(setting, meaning=each.meaning, assumed="assumed" in each.meaning.casefold())
        whole = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
        if each.is_flag:
            fields[column_name(each.name)] = (bool, describe(bool(each.values[0])))
        elif each.counts:
            counts = ", ".join(map(str, each.counts))
            meaning = f"{each.meaning} (for {counts} players, or one value for all)".strip()
            listed = Annotated[list[whole], LISTED, AfterValidator(partial(_one_or_each, len(each.counts), counts))]
            fields[column_name(each.name)] = (listed, describe(each.values, meaning=meaning))
        else:
            fields[column_name(each.name)] = (whole, describe(each.values[0]))
    return create_model("Settings", __base__=TextSettings, **fields)


def _one_or_each(size: int, counts: str, values: list[int]) -> list[int]:
    if len(values) not in (1, size):
        raise ValueError(f"give one number, or one each for {counts} players")
    return values


def _row_model(sheet: SourceSheet) -> type[Row]:
    """Every column is a field, so that each can be edited, swept and compared."""
    fields: dict[str, Any] = {}
    for number, column in enumerate(columns_of(sheet)):
        if players_for_copies(column):
            fields[f"column_{number}"] = (int | None, Field(None, alias=column, ge=0, le=MAX_COPIES))
        elif holds_numbers(column, (row.cells[column] for row in sheet.rows if column in row.cells)):
            fields[f"column_{number}"] = (int, Field(0, alias=column))
        else:
            fields[f"column_{number}"] = (str, Field("", alias=column))
        if column in TextRow.model_fields:
            del fields[f"column_{number}"]
    return create_model("Row", __base__=TextRow, **fields)
