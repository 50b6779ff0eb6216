"""Finding cards that have rules in words, which no game reads, and no coded effect to stand for them."""

import re
from collections.abc import Iterable

from simulator.interface.messages import Message
from simulator.interface.source import SourceRow, SourceSheet, TextLine
from simulator.loading.sheets.titles import bare_title
from simulator.loading.sheets.wording import quoted, some
from simulator.names import fold

PRINTED = "printed_text"  # what a designer can call any column of a text game, to say that it holds such rules
_MOST_NAMED = 30
_EFFECT = re.compile(
    r"(.*_)?(effects?|ability|abilities)(_\d+)?|(when|while)_.+|(.+_)?scores"
)  # of the game's own columns

# Headers, without their spaces and accents.
_NOT_RULES = re.compile(
    r"flavou?r|fluff|lore|story|quot(e|ation)|^art|art$|artwork|illustrat|image|picture|prompt|^alt|note|comment|to?do$"
    r"|feedback|change|status|design|font|size|colou?r|credit|copyright|legal|footer|name|title|ambiance|zitat"
)
_RULES = re.compile(
    r"rule|abilit|effe[ck]t|effet|efecto|oracle|regel|regle|regla|fahigkeit|habilidad|capacite|whatitdoes|効果"
    r"|^(card|karten|game|body|main|power|action|special|printed)?(text[eo]?|testo|tekst)(box)?\d*$"
)
_PERHAPS_RULES = re.compile(r"descri|^desc$|beschreibung|text|special|power|action|skill|bonus|keyword|trigger|passive")

_RULES_WORDS = re.compile(
    r"[-+]\d|\b(draws?|discards?|gains?|scores?|steals?|reveals?|shuffles?|destroy|trash|re-?roll|swap|opponents?"
    r"|players?|cards?|points?|vp|damage|tokens?|you may|for each|(each|your|this|next|per) (turn|round)|\d+ \w+)\b",
    re.IGNORECASE,
)
_NO_TEXT = re.compile(r"[\W\d_]*|\W*(n/?a|none|no|true|false|vanilla|blank|no (special )?(effect|ability|text))\W*")
_NOT_OF_PLAY = re.compile(r"(game|cards|assumed|setup|example|setting|(the )?table has|(each|every) \w+ has)\b", re.I)
_QUOTATION = re.compile(r'["\u201c][^"\u201c\u201d]*["\u201d]')


def printed_text(sheet: SourceSheet) -> list[str]:
    """Each row's rules in words, which may be blank."""
    columns = [column for column in sheet.titles if _is_printed(sheet, column)]
    return [" ".join(filter(None, (_text(row, column) for column in columns))) for row in sheet.rows]


def _is_printed(sheet: SourceSheet, column: str) -> bool:
    is_read = column in sheet.wanted.columns and column != PRINTED
    return not is_read and _holds_rules(sheet, column)


def _unexcused_columns(sheet: SourceSheet) -> list[str]:
    excused = set(map(bare_title, sheet.layout.no_effect))
    return [key for key, title in sheet.titles.items() if bare_title(title) not in excused and _is_printed(sheet, key)]


def uncoded_rows(sheet: SourceSheet, others: Iterable[SourceSheet], rules: Iterable[TextLine] = ()) -> list[SourceRow]:
    """A card's effects may also be rows of another sheet that name it, or sentences of the `rules` that do."""
    columns = _unexcused_columns(sheet)
    if not columns:
        return []
    excused = set(map(fold, sheet.layout.no_effect))
    effects = _effect_columns(sheet)
    in_play = _rules_of_play(rules)
    for other in others:
        if other is not sheet and (theirs := _effect_columns(other)):
            coded = (row.cells for row in other.rows if row.cells.keys() & theirs)
            excused |= {fold(cell) for cells in coded for cell in cells.values()}
    return [
        row
        for row in sheet.rows
        if any(_text(row, column) for column in columns)
        and not row.cells.keys() & effects
        and row.cells.get("copies") != "0"
        and fold(row.cells.get("name", "")) not in excused
        and not re.search(rf"\b{re.escape(row.cells.get('name', '?'))}s?\b", in_play)
    ]


def _rules_of_play(rules: Iterable[TextLine]) -> str:
    """Without comments, and the parts in which naming a card does not play its text."""
    kept = []
    is_of_play = False
    for line in (each.text.partition("#")[0] for each in rules):
        if line[:1].strip():
            is_of_play = not _NOT_OF_PLAY.match(line)
        kept.append(line if is_of_play else "")
    return "\n".join(kept)


def uncoded_cards(sheet: SourceSheet, others: Iterable[SourceSheet], rules: Iterable[TextLine] = ()) -> Message | None:
    """A warning that lists them, if there are any."""
    rows = uncoded_rows(sheet, others, rules)
    if not rows:
        return None
    effects = _effect_columns(sheet)
    titles = [sheet.titles[column] for column in _unexcused_columns(sheet) if any(_text(row, column) for row in rows)]
    names = [row.cells.get("name", "") for row in rows]
    many = len(names) > 1
    words = f"{len(names):,} cards have" if many else "1 card has"
    words += f" rules text but no coded effect, and {'are' if many else 'is'} played as if the text were blank: "
    words += f"{some(names, _MOST_NAMED)}. The game does not read {quoted(titles)} in {sheet.name}"
    words += f', so fill in "{effects[0]}".' if effects else ", and goes by the other columns alone."
    fix = sheet.wanted.advice(sheet.layout, no_effect=titles)
    return Message.of(words, " If that text needs no effect, ", fix, ". That key also takes cards' names.")


def _effect_columns(sheet: SourceSheet) -> list[str]:
    """Those that are called so or, failing that, those of which a card can have a second, as with `exposure_2`."""
    columns = sheet.wanted.columns
    called = [column for column in columns if _EFFECT.fullmatch(column)]
    firsts = [column for column in columns if f"{column}_2" in columns and columns[column] == "text"]
    return called or [*firsts, *(f"{column}_2" for column in firsts)]


def _text(row: SourceRow, column: str) -> str:
    cell = row.cells.get(column, "")
    return "" if _NO_TEXT.fullmatch(cell.casefold()) or _QUOTATION.fullmatch(cell) else cell


def _holds_rules(sheet: SourceSheet, column: str) -> bool:
    """Going by its header or, where that leaves it open, by how much of it reads like rules."""
    if column == PRINTED:
        return True
    title = bare_title(sheet.titles[column]).lstrip("#")
    if not title or (_NOT_RULES.search(title) and not re.match(r"rules?(text|and)", title)):
        return False
    if _RULES.search(title):
        return True
    texts = [text for row in sheet.rows[:200] if (text := _text(row, column))]
    like_rules = [text for text in texts if " " in text and _RULES_WORDS.search(text)]
    if _PERHAPS_RULES.search(title):
        return 3 * len(like_rules) > len(texts)
    return 3 * sum(len(text.split()) > 2 for text in like_rules) > 2 * len(texts)
