"""Reading the Hero and Team Score sheets into the vocabulary, and refusing what it cannot mean."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from evenhand.kit import Design, InputError
from evenhand.kit.reading import Cells, Problems, Sheet, closest, fold, is_blank, unknown

from .records import MAX_DRAW, MAX_EFFECTS, Against, Combine, Special
from .settings import MAX_POINTS, HeroRow, TeamRow
from .vocabulary import VERBS, WILD, Cards, Effect, HeroCard, Look, Need, Part, Subject, TeamCard, Thing, Verb

_DETAILS = ("of", "count", "amount", "if")  # the columns beside an effect's
_MAX_MULTIPLIER = 10


class Names:
    """Everything that an `of` cell can name."""

    def __init__(self, sheet: Sheet[HeroRow], problems: Problems) -> None:
        self.things = {"heroes": Thing("heroes", "heroes"), "public heroes": Thing("public", "public heroes")}
        self.things["power"] = Thing("power", "power")
        self.uses: Counter[Thing] = Counter()
        for number, row in enumerate(sheet.rows):
            named = [(Thing("hero", row.name), "name")]
            named += [(Thing("insignia", name), "insignia") for name in _symbols(row.insignia) if name != WILD]
            named += [(Thing("icon", name), "icons") for name in _symbols(row.icons) if name != WILD]
            for thing, column in named:
                known = self.things.setdefault(fold(thing.name), thing)
                self.uses[known] += 1
                if known.kind != thing.kind:
                    message = f'"{thing.name}" already has another meaning ({known.kind}). Rename one of them.'
                    problems.add(sheet.place(number, column), message)
        insignias, icons = (tuple((thing,) for thing in self.of_kind(kind)) for kind in ("insignia", "icon"))
        self.wholes = {
            "different insignias": Subject(insignias, Combine.DIFFERENT),
            "different icons": Subject(icons, Combine.DIFFERENT),
            "largest group": Subject(insignias, Combine.LARGEST),
        }

    def of_kind(self, kind: str) -> list[Thing]:
        return [thing for thing in self.things.values() if thing.kind == kind]

    def spelt(self, cell: str) -> tuple[str, ...]:
        """A cell's icons or insignias, wilds aside, each as it was first spelt."""
        return tuple(self.things[fold(name)].name for name in _symbols(cell) if name != WILD)

    def likely_slips(self) -> list[str]:
        """The sheet defines its own symbols, so a misspelt one is not an error, but it can be pointed out."""
        notes = []
        for kind in ("insignia", "icon"):
            names = [thing.name for thing in self.of_kind(kind)]
            for thing in self.of_kind(kind):
                others = [name for name in names if name != thing.name]
                if " " in thing.name and all(word in self.things for word in fold(thing.name).split()):
                    notes.append(f'"{thing.name}" is read as one {kind}. For several, put + between them.')
                elif self.uses[thing] == 1 and (meant := closest(thing.name, [*others, WILD], cutoff=0.79)):
                    notes.append(f'Only one Hero has the {kind} "{thing.name}". Did you mean "{meant}"?')
        return notes

    def subject(self, text: str) -> Subject:
        if fold(text) in self.things:
            return Subject(((self.things[fold(text)],),))
        if fold(text) in self.wholes:
            if not self.wholes[fold(text)].parts:
                raise InputError(f'no Hero has anything for "{text}" to count. Fill in the sheet\'s symbols.')
            return self.wholes[fold(text)]
        if fold(text).startswith("other "):
            subject = self.subject(text[len("other ") :])
            if subject.combine != Combine.ALONE:
                raise InputError(f'"other" goes only with one thing, or with several joined by "or", not "{text}".')
            return replace(subject, others=True)
        parts = tuple(self._part(part.strip()) for part in text.split("+"))
        if len(set(parts)) < len(parts):
            raise InputError(f'"{text}" names one thing twice. To need two of it, put 2 in the count column.')
        return Subject(parts, Combine.SETS if len(parts) > 1 else Combine.ALONE)

    def need(self, text: str) -> Need:
        words = re.fullmatch(r"(no|[0-9]{1,4}) (.+)", text, re.IGNORECASE)
        if fold(text) in self.things or not words:
            return Need(self.subject(text), 1)
        return Need(self.subject(words[2]), int(words[1]) if words[1].isdigit() else 0)

    def _part(self, text: str) -> Part:
        names = [text] if fold(text) in self.things else re.split(r"(?i) or ", text)
        return tuple(dict.fromkeys(map(self._thing, names)))

    def _thing(self, text: str) -> Thing:
        if fold(text) in self.things:
            return self.things[fold(text)]
        if powers := re.fullmatch(r"power ([0-9]{1,3})(?: ?- ?([0-9]{1,3}))?", fold(text)):
            low, high = sorted((int(powers[1]), int(powers[2] or powers[1])))
            return Thing("power range", powers=range(low, high + 1))
        if fold(text) in self.wholes:
            raise InputError(f'"{text}" must stand alone, with no "or" or "+".')
        known = [*(thing.name for thing in self.things.values()), *self.wholes]
        raise InputError(unknown("icon, insignia or Hero", text, known))


def _symbols(cell: str) -> list[str]:
    """The icons or insignias in a cell. `2 Might` is two of them."""
    symbols = []
    for piece in re.split(r"[+,;/]", cell):
        times = re.fullmatch(r"([1-9]) ?[x\N{MULTIPLICATION SIGN}]? (.+)", piece.strip())
        name = times[2] if times else piece.strip()
        if not is_blank(name):
            symbols += [WILD if fold(name) == WILD else name] * (int(times[1]) if times else 1)
    return symbols


def read_cards(design: Design) -> Cards:
    heroes = design.sheets["heroes"]
    teams = design.sheets["teams"]
    problems = Problems()
    names = Names(heroes, problems)
    cards = Cards([], [], names.of_kind("insignia"), names.of_kind("icon"), names.likely_slips())
    for number in range(len(heroes.rows)):
        with problems.gather():
            cards.heroes.append(_read_hero(heroes, number, names))
    for number, row in enumerate(teams.rows):
        with problems.gather():
            cards.teams.extend(_read_team(row, Cells(teams, number), names, design.rules.team_scores))
    problems.check()
    cards.warnings.extend(_ignored_cells(design, names))
    return cards


def _read_hero(sheet: Sheet[HeroRow], number: int, names: Names) -> HeroCard:
    row = sheet.rows[number]
    problems = Problems()
    effects = []
    for effect in range(1, MAX_EFFECTS + 1):
        with problems.gather():
            effects += _read_effect(Cells(sheet, number, effect), names, None)
    problems.check()
    insignias = tuple(dict.fromkeys(names.spelt(row.insignia)))
    return HeroCard(
        printed=Look(row.name, insignias, names.spelt(row.icons), row.power, row.public),
        wild_insignias=_symbols(row.insignia).count(WILD),
        wild_icons=_symbols(row.icons).count(WILD),
        copies=row.copies,
        points=row.points,
        effects=tuple(effects),
        place=sheet.place(number, "points"),
    )


def _read_team(row: TeamRow, cells: Cells, names: Names, usually_paid: str) -> list[TeamCard]:
    insignia = names.things.get(fold(row.insignia))
    if row.insignia and (insignia is None or insignia.kind != "insignia"):
        known = [thing.name for thing in names.of_kind("insignia")]
        if not known:
            words = f'no Hero has an insignia, so none has "{row.insignia}". Head their column "insignia".'
            raise InputError.at(cells.place("insignia"), words)
        raise InputError.at(cells.place("insignia"), f"{unknown('insignia', row.insignia, known)} No Hero has it.")
    paid = cells.word("paid", ("once", "per-hero"), "value") if row.paid else usually_paid
    effects = _read_effect(cells, names, Subject(((insignia,),)) if insignia else None)
    for effect in effects:
        cells.require(effect.verb.pays, "effect", f'"{effect.word}" belongs on a Hero. A Team Score must pay points.')
        others = any(subject and subject.others for subject in (effect.subject, effect.need and effect.need.subject))
        cells.require(not others, "of", 'a Team Score is not a Hero, so remove "other".')
    return [TeamCard(row.name, insignia, paid == "per-hero" and insignia is not None, effect) for effect in effects]


def _read_effect(cells: Cells, names: Names, subject: Subject | None) -> list[Effect]:
    """The effect in one set of columns, if there is one. `subject` stands in for a blank `of`."""
    if not cells.has_effect("effect", _DETAILS):
        return []
    word = cells.word("effect", VERBS, "effect")
    verb = VERBS[word]
    cells.check_columns(f'"{word}"', _DETAILS, verb.takes.replace("of ", "of? ") if subject else verb.takes)
    problems = Problems()
    amounts: tuple[int, ...] = ()
    need = None
    with problems.gather(cells.place("of")):
        subject = names.subject(cells["of"]) if cells["of"] else subject
        _check_subject(word, subject)
    with problems.gather(cells.place("amount")):
        amounts = _amounts(cells["amount"], word, verb) if cells["amount"] else ()
    with problems.gather(cells.place("if")):
        need = names.need(cells["if"]) if cells["if"] else None
    if cells["count"] == 0 and word.startswith("per"):
        problems.add(cells.place("count"), f'"{word}" needs a count of 1 or more.')
    problems.check()
    return [Effect(word, subject, cells["count"], amounts, need, cells.place("amount"))]


def _ignored_cells(design: Design, names: Names) -> Iterator[str]:
    """Cells that are legal, but of which the rules make less than they say."""
    for hero in design.sheets["heroes"].rows:
        for insignia, times in Counter(names.spelt(hero.insignia)).items():
            if times > 1:
                yield f"{hero.name} has the insignia {insignia} {times} times, but an insignia counts once."
        for kind, cell in (("insignia", hero.insignia), ("icon", hero.icons)):
            if WILD in _symbols(cell) and not names.of_kind(kind):
                yield f"The wild {kind} of {hero.name} does nothing: no Hero has an {kind} that it could be."
    for team in design.sheets["teams"].rows:
        if fold(team.paid).startswith("per") and not team.insignia:
            yield f'"{team.paid}" does nothing for the Team Score {team.name}: it has no insignia, so it is paid once.'


def _check_subject(word: str, subject: Subject | None) -> None:
    verb = VERBS[word]
    if subject is None:
        return
    if word == "per set" and subject.combine != Combine.SETS:
        raise InputError('"per set" needs two or more things joined by +, such as Might + Mind.')
    if subject.others and verb.against in (Against.LEFT, Against.RIGHT):
        raise InputError('this card is never on a neighbour\'s team, so remove "other".')
    if verb.special is not None and subject.combine != Combine.ALONE:
        raise InputError(f'"{word}" picks out Heroes, so name one thing, or several joined by "or".')
    if verb.special is Special.MULTIPLY_TEAM and any(thing.kind != "insignia" for thing in subject.parts[0]):
        raise InputError('"multiply team" needs an insignia, or a blank for every Team Score.')


def _amounts(cell: str, word: str, verb: Verb) -> tuple[int, ...]:
    pieces = re.split(r"[ /;]+|, ?", cell) if word == "ladder" else [re.sub(r"\.0+$", "", cell)]
    if not all(re.fullmatch(r"[-+]?[0-9]{1,100}", piece) for piece in pieces):
        example = "1 3 6, with spaces between" if word == "ladder" else "3"
        raise InputError(f'"{cell[:60]}" is not a whole number. Write it in digits, such as {example}.')
    if verb.pays:
        low = -MAX_POINTS
        high = MAX_POINTS
    elif verb.ability:
        low = 1
        high = MAX_DRAW
    else:
        low = 0
        high = _MAX_MULTIPLIER
    if not all(low <= int(piece) <= high for piece in pieces):
        raise InputError(f'{cell[:60]} is out of range. "{word}" takes {low:,} to {high:,}.')
    return tuple(map(int, pieces))
