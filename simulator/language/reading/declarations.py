"""The lines at the top of a rules file: players, sheets, settings, piles and counters."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from simulator.errors import Place, Problems
from simulator.interface.design import Settings
from simulator.interface.source import TextLine
from simulator.kit.events import MAX_SEATS
from simulator.language.limits import MAX_NUMBER
from simulator.language.reading.lines import Line, outline
from simulator.language.reading.names import Counter, Facing, Pile, Setting, Whose
from simulator.language.reading.words import ARTICLES, spelling_of, split_words
from simulator.names import closest, column_name, fold

_INT = r"-?[0-9]{1,7}"
_HAS = {
    "the table has": Whose.TABLE, "table has": Whose.TABLE, "each player has": Whose.PLAYER,
    "every player has": Whose.PLAYER, "each card has": Whose.CARD, "every card has": Whose.CARD,
}  # fmt: skip
_TRAITS = {
    "facing": "|".join(facing.value for facing in Facing),
    "refill": r"refilled (?P<how>by shuffling|from) (?:their |your |the )?(?P<pile>.+?)"
    r"(?P<keeps> (?:except|but|apart from) (?:for )?(?:its |the )?top card)?",
    "start": rf"(?:from|starting at|starts at) (?P<start>{_INT})(?: to (?P<most>{_INT}))?",
    "least": rf"(?:never below|at least) (?P<least>{_INT})",
    "most": rf"(?:never above|at most) (?P<most>{_INT})",
    "flag": r"yes or no",
    "holds": r"an? (?P<what>.+)",
}
_EXAMPLES = ("face up", "face down", "private", "from 0", "never below 0", "never above 10", "yes or no", "a player")
_RESERVED = {*ARTICLES, "card", "cards", "player", "players", "you", "they", "it", "this", "round", "box", "number"}
_OWN_SETTINGS = {*dir(Settings), *Settings.model_fields, "max_repeats"}


@dataclass(frozen=True)
class SheetLine:
    """`typed` is a file, or words such as "a standard pack"."""

    name: str
    typed: str
    line: Line


@dataclass
class Declarations:
    """`others` are the lines at the margin that declare nothing."""

    title: str = ""
    players: range = range(2, 3)
    team_size: int = 0
    cooperative: bool = False
    sheets: list[SheetLine] = field(default_factory=list)
    dice: list[Line] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    piles: list[Pile] = field(default_factory=list)
    counters: list[Counter] = field(default_factory=list)
    word_counters: list[tuple[Counter, str, Line]] = field(default_factory=list)  # with the column that each names
    others: list[Line] = field(default_factory=list)


def head_of(line: Line) -> tuple[str, str]:
    """What comes before the first colon, in small letters, and what comes after it."""
    head, _, rest = line.text.partition(":")
    return fold(head), rest.strip()


def read_declarations(text: Sequence[TextLine], file: str, problems: Problems) -> Declarations:
    found = Declarations()
    lines = outline(text, problems)
    refills: list[tuple[Pile, str, Line]] = []
    for line in sorted(lines, key=lambda line: head_of(line)[0] != "players"):
        with problems.gather():
            _declare(found, line, refills, problems)
    for pile, name, line in refills:
        with problems.gather():
            pile.refill = _refill_of(pile, name, found.piles, line)
    counts = [line for line in lines if head_of(line)[0] == "players"]
    if len(counts) != 1:
        place = counts[-1].place if counts else Place.in_file(file)
        problems.add(place, 'the rules need just one line such as "players: 2 to 4".')
    return found


def _declare(found: Declarations, line: Line, refills: list[tuple[Pile, str, Line]], problems: Problems) -> None:
    head, rest = head_of(line)
    if ":" not in line.text:
        found.others.append(line)
    elif head in _HAS:
        for entry in [Line(rest, line.place)] if rest else line.under:
            with problems.gather():
                _declare_things(found, _HAS[head], entry, refills)
    elif not (head in ("game", "players", "cards", "dice", "assumed") or head.startswith("setting ")):
        found.others.append(line)
    elif not rest:
        raise line.error("write the rest on the same line.")
    elif head == "game":
        found.title = rest
    elif head == "players":
        _declare_players(found, line, rest)
    elif head == "cards":
        _declare_sheet(found, line, rest)
    elif head == "dice":
        found.dice.append(line)
    elif head == "assumed":
        found.assumed.append(rest)
    else:
        found.settings.append(_setting(found, line, head.removeprefix("setting "), rest))


def _in_digits(text: str) -> str:
    """In small letters, with no hyphen in "face-up", no commas in numbers, and no full stop at the end."""
    words = (
        word.text if word.number is None or word.text in ARTICLES else str(word.number) for word in split_words(text)
    )
    return re.sub(r"(?<![0-9] )- (?=[0-9])", "-", " ".join(words)).replace(" ,", ",").removesuffix(" .")


def _declare_players(found: Declarations, line: Line, rest: str) -> None:
    said = re.fullmatch(
        r"(\d+)(?: (?:to|-|or) (\d+))?(?:,? (working together)|,? in teams of (\d+))?", _in_digits(rest)
    )
    if not said:
        raise line.error('write "players: 2 to 4". It may end in ", working together" or ", in teams of 2".')
    least, most = int(said[1]), int(said[2] or said[1])
    if not 1 <= least <= most <= MAX_SEATS:
        fix = "Put the smaller number first." if least > most else "Leave the other counts out."
        raise line.error(f"Evenhand seats from 1 to {MAX_SEATS} players. {fix}")
    size = int(said[4] or 1)
    if said[4] and (size < 2 or least % size or most % size or least == size):
        raise line.error(f"teams of {size} need a number of players that makes two or more whole teams.")
    found.players = range(least, most + 1, size)
    found.cooperative = bool(said[3])
    found.team_size = size if said[4] else 0


def is_a_pack(typed: str) -> bool:
    """Whether a "cards:" line describes its cards, and names no file."""
    return bool(re.search(r"(?i)standard (pack|deck)|^numbered ", typed)) and not re.search(r"\.\w{3,4}(#|$)", typed)


def _declare_sheet(found: Declarations, line: Line, rest: str) -> None:
    typed, _, name = rest.partition(" as ") if re.search(r"\.\w+(#.*)? as \w", rest) else (rest, "", "")
    typed = typed.strip('" ')
    if is_a_pack(typed):
        typed, _, name = typed.partition(" as ")
        name = name or "cards"
    path = PurePosixPath(typed.replace("\\", "/"))
    tab = re.search(r"\.(?:xlsx|xlsm|ods)#(.+)", path.name, re.IGNORECASE)
    name = fold(name or (tab[1] if tab else path.stem)).replace(".", " ").strip()
    if name == "dice":  # which is the name of the sheet that "dice:" lines make
        name = "own dice"
    if name in ("rules", "targets", "sheets", "replace", "add", "") or any(name == s.name for s in found.sheets):
        raise line.error(f'a sheet cannot be called "{name}" here. Give it a name: "cards: {typed} as my cards".')
    found.sheets.append(SheetLine(name, typed, line))


def _checked_name(found: Declarations, name: str, line: Line) -> str:
    spelling = spelling_of(name)
    if spelling[:1] == ("the",) and len(spelling) > 1:
        return _checked_name(found, name.partition(" ")[2], line)
    if not 0 < len(spelling) <= 6 or not spelling[0].isalpha() or not all(word.isalnum() for word in spelling):
        raise line.error(f'"{name[:40]}" will not do as a name. Use up to six plain words.')
    if " ".join(spelling) in _RESERVED:
        raise line.error(f'"{name}" already means something in every game. Choose another name.')
    taken: list[Pile | Counter | Setting] = [*found.piles, *found.counters, *found.settings]
    if any(spelling_of(thing.name) == spelling for thing in taken):
        raise line.error(f'"{name}" is declared twice. Rename one.')
    return name


def _setting(found: Declarations, line: Line, name: str, rest: str) -> Setting:
    name = _checked_name(found, name, line)
    if column_name(name) in _OWN_SETTINGS or column_name(name).startswith("model_"):
        raise line.error(f'a setting cannot be called "{name}". Add a word to its name.')
    rest = _in_digits(rest)
    if rest in ("yes", "no"):
        return Setting(name, [int(rest == "yes")], [], line.comment, is_flag=True)
    numbers = rf"{_INT}(?:(?:,| and|, and) {_INT})*"
    said = re.fullmatch(rf"({numbers})(?: for ({numbers}) players?)?", rest)
    values, counts = ([int(n) for n in re.findall(_INT, part or "")] for part in (said.groups() if said else ("", "")))
    if not said or (len(values) != len(counts) and (counts or len(values) > 1)):
        raise line.error('a setting is yes, no, a whole number, or a list such as "10, 9, 8 for 2, 3, 4 players".')
    if missing := [players for players in found.players if counts and players not in counts]:
        raise line.error(f"there is no value for {missing[0]} players. Add one.")
    if max(map(abs, values)) > MAX_NUMBER:
        raise line.error(f"the largest number is {MAX_NUMBER:,}.")
    return Setting(name, values, counts, line.comment)


def _is_a_label(part: str) -> bool:
    """Such as "a3", which is a name, and does not begin with the word "a"."""
    return re.match(r"\s*[aA][0-9]", part) is not None


def _traits(line: Line) -> tuple[list[str], dict[str, re.Match[str]]]:
    """The names that a line declares, and what it says of them."""
    names: list[str] = []
    traits: dict[str, re.Match[str]] = {}
    for place, part in enumerate(re.split(r",(?![0-9]{3})", line.text.rstrip("."))):
        matches = {kind: re.fullmatch(pattern, _in_digits(part)) for kind, pattern in _TRAITS.items()}
        said = {kind: match for kind, match in matches.items() if match and place and not _is_a_label(part)}
        if said.keys() & traits.keys():
            raise line.error(f'"{part.strip()}" goes against what comes before it. Keep one of them.')
        traits |= said
        if said:
            continue
        guess = closest(part, _EXAMPLES, 0.75) if place else None
        if traits or guess:
            meant = f'Did you mean "{guess}"?' if guess else f"Choose from: {', '.join(_EXAMPLES)}."
            raise line.error(f'"{part.strip()}" is not something that a pile or a counter can be. {meant}')
        names += [name.strip() for name in re.split(r"(?i)(?:^| )and ", part.strip()) if name.strip()]
    if not traits or not names or line.under:
        raise line.error('say what it is after a comma: "hand, private", "deck, face down" or "coins, from 0".')
    return names, traits


def _declare_things(found: Declarations, whose: Whose, line: Line, refills: list[tuple[Pile, str, Line]]) -> None:
    names, traits = _traits(line)
    for name in names:
        name = _checked_name(found, name, line)
        if traits.keys() - {"facing", "refill"}:
            found.counters.append(_counter(found, name, whose, traits, line))
            continue
        if "facing" not in traits:
            raise line.error('say who can see it: "face up", "face down" or "private".')
        pile = Pile(name, whose, Facing(traits["facing"][0]))
        if whose is Whose.CARD:
            raise line.error('a card can have counters, such as "wounds, from 0", but no piles.')
        if whose is Whose.TABLE and pile.facing in (Facing.PRIVATE, Facing.OUTWARD):
            raise line.error('a pile of the table\'s is "face up" or "face down".')
        if refill := traits.get("refill"):
            pile.refill_is_shuffled = refill["how"] != "from"
            pile.refill_keeps_top = bool(refill["keeps"])
            refills.append((pile, refill["pile"], line))
        found.piles.append(pile)


def _counter(found: Declarations, name: str, whose: Whose, traits: dict[str, re.Match[str]], line: Line) -> Counter:
    numbers = {
        key: int(n)
        for kind in ("start", "least", "most")
        if kind in traits
        for key, n in traits[kind].groupdict().items()
        if n
    }
    if "refill" in traits or ("flag" in traits) + ("holds" in traits) + bool(numbers) > 1:
        raise line.error("these do not go together. Declare each sort of thing on a line of its own.")
    counter = Counter(name, whose, numbers.get("start", 0), numbers.get("least"), numbers.get("most"))
    if "start" in traits and traits["start"]["most"] and counter.least is None:
        counter.least = counter.start
    limit = 30_000 if whose is Whose.CARD else MAX_NUMBER
    least, most = -limit if counter.least is None else counter.least, limit if counter.most is None else counter.most
    if not -limit <= least <= counter.start <= most <= limit:
        raise line.error(f'it must start within its limits, as in "from 3, never below 1", and those within {limit:,}.')
    if "flag" in traits:
        counter.is_flag, counter.least, counter.most = True, 0, 1
    elif "holds" in traits and traits["holds"]["what"] == "player":
        counter.holds_player = True
    elif "holds" in traits:
        found.word_counters.append((counter, traits["holds"]["what"], line))
    if whose is Whose.CARD and (counter.start or "holds" in traits or "facing" in traits):
        raise line.error('what a card has is "from 0" or "yes or no". For a number that it starts with, use a column.')
    if counter.holds_player and whose is not Whose.TABLE:
        raise line.error('only the table can have "a player".')
    counter.is_secret = "facing" in traits and traits["facing"][0] != Facing.UP.value
    if counter.is_secret and (counter.least is None or counter.most is None):
        raise line.error('a secret counter needs both limits, as in "from 0 to 5", so that bots can guess at it.')
    if counter.is_secret and traits["facing"][0] != (Facing.PRIVATE if whose is Whose.PLAYER else Facing.DOWN).value:
        raise line.error('a player\'s secret counter is "private", and the table\'s is "face down".')
    return counter


def _refill_of(pile: Pile, name: str, piles: Sequence[Pile], line: Line) -> Pile:
    others = [other for other in piles if other is not pile]
    source = next((other for other in others if spelling_of(other.name) == spelling_of(name)), None)
    if source is None:
        guess = closest(name, [other.name for other in others])
        raise line.error(
            f'there is no other pile called "{name}". ' + (f'Did you mean "{guess}"?' if guess else "Declare it.")
        )
    if pile.whose is Whose.TABLE and source.whose is Whose.PLAYER:
        raise line.error(f'each player has a "{source.name}", so it cannot refill a pile of the table\'s.')
    return source
