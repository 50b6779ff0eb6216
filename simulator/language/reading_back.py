"""Saying how rules and cards were understood, with whatever they left unsaid."""

from collections.abc import Iterator, Sequence

from simulator.language.reading.deck import is_a_note
from simulator.language.reading.lines import Sentence
from simulator.language.reading.names import Counter, Holds, Pile, Whose
from simulator.language.translation import appraising
from simulator.language.translation.tables import Tables

_INDENT = "\N{NO-BREAK SPACE}" * 2


def card_text(tables: Tables, kind: int) -> str:
    """What is played of a card: its numbers, its tags and its sentences."""
    plain, sentences = [], []
    for column in tables.script.deck.columns.values():
        if kind in column.cells and column.holds in (Holds.TEXT, Holds.FORMULAS):
            sentences.append(f"{column.name.capitalize()}: {column.cells[kind][0].rstrip('.')}.")
        elif kind in column.cells and column in tables.named_in_rules:
            plain.append(f"{column.name} {column.cells[kind][0]}")
    listed = ", ".join(plain)
    return " ".join([listed[:1].upper() + listed[1:] + ".", *sentences] if plain else sentences)


def unused_columns(tables: Tables) -> list[str]:
    """Those of numbers, or of scores. Others are often only notes."""
    columns = tables.script.deck.columns.values()
    figures = [column for column in columns if column.holds in (Holds.NUMBERS, Holds.FORMULAS) and column.cells]
    unused = [each.name for each in figures if each not in tables.named_in_rules and not is_a_note(each.name)]
    return [f"No rule or card uses these columns, so they change nothing: {', '.join(unused)}."] if unused else []


def _read(tables: Tables, sentence: Sentence) -> str:
    order = ("off", "from", "to")
    said = tables.notes.get(sentence, ())
    notes = "; ".join(
        sorted(said, key=lambda note: order.index(note.split()[0]) if note.startswith(("off ", "from ", "to ")) else 3)
    )
    return sentence.text + ("" if sentence.body is None else ":") + (f"  [{notes}]" if notes else "")


def _block(tables: Tables, sentences: Sequence[Sentence], depth: int) -> Iterator[str]:
    """The later steps of an option stand under its first."""
    for sentence in sentences:
        is_another = sentence.starts_option and sentence is not sentences[0] and not sentence.text.startswith("or ")
        own_depth = depth + 1 if sentences[0].starts_option and not sentence.starts_option else depth
        yield _INDENT * own_depth + ("or " if is_another else "") + _read(tables, sentence)
        yield from _block(tables, sentence.body or (), own_depth + 1)


def _pile(pile: Pile) -> str:
    words = f"{pile.name}: a pile, {pile.facing.value}"
    if pile.refill:
        how = "by shuffling" if pile.refill_is_shuffled else "from"
        but = ", but for its top card," if pile.refill_keeps_top else ""
        words += f", refilled {how} {pile.refill.name}{but} when a card is needed and it is empty"
    return words


def _counter(counter: Counter) -> str:
    if counter.is_flag:
        words = "yes or no, at first no"
    elif counter.holds_player or counter.column:
        words = f"a {counter.column.name if counter.column else 'player'}, at first none"
    else:
        words = f"a number, at first {counter.start}"
        words += ", which can go below 0" if counter.least is None else f", never below {counter.least}"
        words += "" if counter.most is None else f", never above {counter.most}"
    return f"{counter.name}: {words}{', secret' if counter.is_secret else ''}"


def rules_read_back(tables: Tables) -> dict[str, list[str]]:
    """Lines under headings."""
    script = tables.script
    declared = script.declared
    found = {}
    for whose in Whose:
        piles = [_pile(pile) for pile in declared.piles if pile.whose is whose]
        found[f"What {whose.value} has"] = piles + [_counter(each) for each in declared.counters if each.whose is whose]
    sorts = {"KIND": "a sort of card", "GROUP": "some cards", "PLAYERS": "some players", "CONDITION": "a condition"}
    appraised, shown = appraising.definitions_shown(tables), ", which learned bots are shown"
    found["Definitions"] = [
        f"{each.name} ({sorts.get(each.terminal, 'a value')}{shown if each in appraised else ''}): "
        + _read(tables, each.sentence)
        for each in script.definitions
    ]
    for name in ("setup", "play"):
        found[name.capitalize()] = list(_block(tables, script.sections.get(name, ()), 0))
    found["Actions"] = [
        line
        for action in script.actions
        for line in (action.line.text.partition(":")[0] + ":", *_block(tables, action.body, 1))
    ]
    found["Triggers"] = list(_block(tables, script.triggers, 0))
    found["Winner"] = list(_block(tables, script.sections.get("winner", ()), 0))
    if found["Winner"]:
        found["Winner"].append("[those who are out rank last, and those who are still tied share the win]")
    return {title: lines for title, lines in found.items() if lines}


def card_read_back(tables: Tables, kind: int) -> str:
    """As `card_text`, with a line for each sentence."""
    deck = tables.script.deck
    shown = [c for c in deck.columns.values() if kind in c.cells and c in tables.named_in_rules and not c.sentences]
    lines = [", ".join(f"{column.name} {column.cells[kind][0]}" for column in shown)]
    for column in deck.columns.values():
        if kind in column.sentences:
            lines += [f"{column.name}:", *_block(tables, column.sentences[kind], 1)]
    if deck.kinds[kind].printed:
        lines.append(f"printed, and not played: {deck.kinds[kind].printed}")
    return "\n".join(filter(None, lines))
