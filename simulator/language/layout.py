"""Laying a program out for one player count, as the content that the interpreter reads."""

from collections import Counter as Tally
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from simulator.errors import InputError
from simulator.interface.design import Design, Sheet
from simulator.kit import NONE, raw
from simulator.kit.events import MAX_COUNTERS
from simulator.kit.moves import MAX_SITES
from simulator.language import limits
from simulator.language.cautions import lay_out_cautions
from simulator.language.cueing import lay_out_cues
from simulator.language.decisions import numbers_counted
from simulator.language.machine import records
from simulator.language.machine.instructions import OPERANDS, Holds
from simulator.language.machine.records import BITS, FACE_UP, Content
from simulator.language.machine.stack import ROOM_FOR_A_FRAME
from simulator.language.reading.deck import players_for_copies
from simulator.language.reading.names import Counter, Facing, Setting, Whose
from simulator.language.translation import scoring
from simulator.language.translation.code import Label
from simulator.language.translation.program import Program
from simulator.language.translation.tables import CellPlan, PilePlan, Tables, limits_of
from simulator.names import column_name

_FEWER = "Use fewer cards, or simpler rules."


def counted(tables: Tables) -> list[Counter]:
    """The counters whose gains are reported."""
    counters = tables.script.declared.counters
    of_play = [each for each in counters if each.whose is not Whose.CARD]
    return [each for each in of_play if each.is_flag or each in tables.gained][:MAX_COUNTERS]


def length_of(tables: Tables) -> tuple[int, str]:
    """The cell that holds a game's length, and its unit."""
    if tables.uses("take_turns"):
        return records.ALL_TURNS, "turns"
    return (records.ROUND, "rounds") if tables.uses("repeat_rounds", "rounds_until") else (NONE, "moves")


def picks_are_gains(tables: Tables) -> bool:
    """Pick rates are of the choices that gain a card or, in a game with none, of those that play one."""
    return any(site.gains for site in tables.sites)


def plays_what_is_gained(tables: Tables) -> bool:
    """Whether cards are gained by one choice, and played by another."""
    plays = [site for site in tables.sites if site.verb == "play" and not site.is_by_chance]
    return picks_are_gains(tables) and bool(plays) and not any(site.gains for site in plays)


def copies_of(row: Any, players: int) -> int:
    cells = row.model_dump(by_alias=True, exclude_unset=True)
    return int(next((count for column, count in cells.items() if players_for_copies(column) == players), row.copies))


def lay_out(program: Program, design: Design, players: int, file: str) -> Content:
    tables = program.tables
    deck = tables.script.deck
    copies = [copies_of(design.sheets[kind.sheet].rows[kind.row], players) for kind in deck.kinds]
    words = max(-(-sum(copies) // BITS), 1)
    _check_size(program, sum(copies), words, file)
    criteria = scoring.criteria(tables)
    content = Content(
        players=players,
        cards=sum(copies),
        kinds=len(copies),
        rated=deck.rated,
        words=words,
        piles_used=tables.piles_used,
        set_words_used=(tables.piles_used + program.assembly.set_registers) * words,
        cells_used=len(tables.cells),
        marks_used=len(tables.marks),
        has_dice=deck.rated < len(copies),
        is_checking=tables.tracing,
        lists_options=bool(tables.options),
        code_used=len(program.assembly.steps),
        sites_used=len(tables.sites),
        start=program.start,
        scoring=program.scoring,
        tiebreaks=len(criteria),
        lowest_wins=[scoring.is_lowest(criterion) for criterion in criteria],
        teams=tables.teams(players),
        cooperative=tables.script.declared.cooperative,
        length=length_of(tables)[0],
    )
    data = raw(content)
    kind_of = np.repeat(np.arange(len(copies)), copies)
    _fill(data["first_copy"], np.cumsum([0, *copies]))
    _fill(data["kind_of"], kind_of)
    _fill(data["last_copies"], _as_words(np.diff(kind_of, append=len(copies))[None] != 0, words))
    content.deal_order = _deal_order(tables, design, copies)  # type: ignore[assignment]
    _fill(data["fixed_sets"], _fixed_sets(tables, kind_of, words))
    _fill(data["cells"], [_cell(tables, plan, design, players) for plan in tables.cells])
    _fill(data["is_fixed"], [plan.is_fixed for plan in tables.cells])
    marks = [(m.least, m.most, m.lasts, m.wilds, m.first_guise, m.guises) for m in tables.marks]
    _fill(data["marks"], marks)
    _lay_out_piles(content, tables, players)
    _lay_out_tables(content, tables)
    _lay_out_code(content, program)
    lay_out_cues(content, tables)
    lay_out_cautions(content, program)
    return content


def _fill(array: np.ndarray, values: Any) -> None:
    array[: len(values)] = np.array(values, array.dtype)


def _check_size(program: Program, cards: int, words: int, file: str) -> None:
    tables, assembly = program.tables, program.assembly
    hidden = sum(_instances(tables, plan) for plan in tables.piles.values() if plan.pile.facing is not Facing.UP)
    entries = len(tables.entries) + sum(2 + len(kind.faces) for kind in tables.script.deck.kinds)
    frame = max((2 + numbers + sets * words for numbers, sets in assembly.frames), default=0)
    sizes = (
        (cards, limits.MAX_COPIES, "cards and dice in all", "Cut some copies."),
        (tables.piles_used, limits.MAX_PILES, "piles, counting each player's", "Use fewer piles, or fewer players."),
        (hidden, limits.MAX_HIDDEN_PILES, "piles that are not face up, counting each player's", "Use fewer."),
        (len(tables.marks), limits.MAX_CARD_COUNTERS, "counters and changes on each card", "Use fewer."),
        (len(tables.verbs), limits.MAX_VERBS, "verbs and actions that players choose among", "Join some."),
        (len(tables.marks) * cards, records.MARKS, "counters on all the cards together", _FEWER),
        (len(assembly.steps), limits.MAX_INSTRUCTIONS, "instructions", "Shorten the actions that many cards use."),
        (len(tables.sites), MAX_SITES, "places where a choice is offered", _FEWER),
        (len(tables.cells), records.CELLS, "counters and different numbers", _FEWER),
        (entries, records.TABLE_ENTRIES, "cells in use", "Use fewer columns."),
        (len(tables.fixed_sets) * words, records.FIXED_SET_WORDS, "words of tags and descriptions", _FEWER),
        ((tables.piles_used + assembly.set_registers) * words, records.SET_WORDS, "words of piles", _FEWER),
        (assembly.number_registers, records.REGISTERS, "numbers in use at once", "Nest fewer sentences."),
        (frame, ROOM_FOR_A_FRAME, "words in use at once", "Nest fewer sentences."),
        (len(assembly.lives), records.LIVE_ENTRIES, "things to keep over choices", _FEWER),
    )
    for size, limit, what, fix in sizes:
        if size > limit:
            raise InputError.at(Path(file), f"this game has {size:,} {what}, and the limit is {limit:,}. {fix}")


def _instances(tables: Tables, plan: PilePlan) -> int:
    return tables.seats if plan.pile.whose is Whose.PLAYER else 1


def _deal_order(tables: Tables, design: Design, copies: Sequence[int]) -> list[int]:
    """Cards keep the places that they have in the version of the game that this one is set against."""
    kinds = {(kind.sheet, kind.row): number for number, kind in enumerate(tables.script.deck.kinds)}
    first = np.cumsum([0, *copies]).tolist()
    placed: Tally[int] = Tally()
    order = []
    for name, sheet in design.sheets.items():
        rows = [row.model_copy(update={"copies": copies[kinds[name, at]]}) for at, row in enumerate(sheet.rows)]
        for row in Sheet(rows, sheet.source).deck():
            kind = kinds.get((name, row))
            order.append(NONE if kind is None else first[kind] + placed[kind])
            if kind is not None:
                placed[kind] += 1
    return order if len(order) <= 2 * limits.MAX_COPIES else [card for card in order if card != NONE]


def _fixed_sets(tables: Tables, kind_of: np.ndarray, words: int) -> np.ndarray:
    is_in = np.zeros((len(tables.fixed_sets), len(tables.script.deck.kinds)), np.int64)
    for number, kinds in enumerate(tables.fixed_sets):
        is_in[number, list(kinds)] = 1
    return _as_words(is_in[:, kind_of], words)


def _as_words(sets: np.ndarray, words: int) -> np.ndarray:
    """Each row of `sets` says which cards are in one."""
    bits = np.zeros((len(sets), words * BITS), np.int64)
    bits[:, : sets.shape[1]] = sets
    return np.packbits(bits.ravel(), bitorder="little").view("<i8")


def setting_value(setting: Setting, design: Design, players: int) -> int:
    value = getattr(design.rules, column_name(setting.name))
    if isinstance(value, list):
        return int(value[setting.counts.index(players)] if len(value) > 1 else value[0])
    return int(value)


def _cell(tables: Tables, plan: CellPlan, design: Design, players: int) -> tuple[int, ...]:
    start = plan.start
    if isinstance(start, Setting):
        start = setting_value(start, design, players)
    elif callable(start):
        start = start(players)
    counter = plan.counter
    if counter is None:
        return start, 0, 0, 0 if plan.is_scratch else FACE_UP, False, NONE, plan.lasts
    seen_by = FACE_UP
    if counter.is_secret:
        seen_by = 0 if plan.seat == NONE else 1 << plan.seat
    reported = counted(tables)
    number = reported.index(counter) if counter in reported else NONE
    return start, *limits_of(counter), seen_by, counter.is_secret, number, plan.lasts


def _lay_out_piles(content: Content, tables: Tables, players: int) -> None:
    for plan in tables.piles.values():
        pile = plan.pile
        is_ordered = tables.pile(plan.like).is_ordered if plan.like else plan.is_ordered
        for seat in range(_instances(tables, plan)):
            rules = content.piles[plan.first + seat]
            rules.owner = seat if pile.whose is Whose.PLAYER and not plan.like else NONE
            seen = {Facing.UP: FACE_UP, Facing.PRIVATE: 1 << seat, Facing.OUTWARD: (1 << players) - 1 & ~(1 << seat)}
            rules.seen_by = seen.get(pile.facing, 0)
            rules.ordered = is_ordered
            rules.has_positions = is_ordered and tables.has_positions
            rules.home = NONE if pile.facing is Facing.UP else content.home_layers
            content.home_layers += pile.facing is not Facing.UP
            rules.refill = NONE
            rules.refill_is_shuffled = pile.refill_is_shuffled
            rules.refill_keeps_top = pile.refill_keeps_top
            if pile.refill:
                rules.refill = tables.pile(pile.refill).first + (seat if pile.refill.whose is Whose.PLAYER else 0)


def _lay_out_tables(content: Content, tables: Tables) -> None:
    entries = [entry.address if isinstance(entry, Label) else entry for entry in tables.entries]
    kinds = tables.script.deck.kinds
    content.faces = len(entries)
    entries += [0] * len(kinds)
    for number, kind in enumerate(kinds):
        entries[content.faces + number] = len(entries)
        entries += [len(kind.faces), *kind.faces]
    _fill(raw(content)["tables"], entries)


def _lay_out_code(content: Content, program: Program) -> None:
    """Only now is it known how far apart the sets are."""
    tables = program.tables
    data = raw(content)
    first_set, words = tables.piles_used, content.words
    code = []
    for step in program.assembly.steps:
        roles = OPERANDS[step.op]
        operands = [
            (first_set + n if n >= 0 else -1 - n) * words if role in "sSU" else n
            for role, n in zip(roles, step.operands, strict=True)
        ]
        code.append((step.op, *operands, *[0] * (5 - len(operands))))
    _fill(data["code"], code)
    lives = [(holds, (first_set + n) * words if holds == Holds.SET else n) for holds, n in program.assembly.lives]
    _fill(data["lives"], lives)
    by_gains = picks_are_gains(tables)
    options, room = numbers_counted(tables)
    content.numbers_counted = room if options else 0
    first_numbers = {id(site): place * room for place, sites in enumerate(options.values()) for site in sites}
    sites = [
        (
            site.resume.address,
            tables.verbs.index(site.verb),
            site.has_cards and (site.gains if by_gains else site.verb == "play"),
            site.row,
            first_numbers.get(id(site), NONE),
        )
        for site in tables.sites
    ]
    _fill(data["sites"], sites)
