"""Named squads and decks, checked against the rules for building them."""

from collections import Counter
from collections.abc import Mapping

from evenhand.kit import NONE, Design, InputError, Pile, add, each
from evenhand.kit.reading import Problems, fold

from .printed import Content, Effect, Squad
from .records import MAX_DECK, MAX_SQUADS
from .sheets import look_up
from .squads import Stock, fits, list_card
from .vocabulary import Verb
from .words import listed


def read_squads(design: Design, content: Content, units: Mapping[str, int], cards: Mapping[str, int]) -> None:
    sheet = design.sheets["squads"]
    problems = Problems()
    if len(sheet.rows) > MAX_SQUADS:
        raise InputError(f"{sheet.source.file}: there are {len(sheet.rows)} squads; the limit is {MAX_SQUADS}.")
    if content.rules.deck_size > MAX_DECK:
        raise InputError(f"rules.deck_size: with extra Phases a deck would pass the limit of {MAX_DECK}. Lower it.")
    content.named_squads = len(sheet.rows)
    for number, row in enumerate(sheet.rows):
        squad = content.squads[number]
        with problems.gather(sheet.place(number, "units")):
            if fold(row.units) != "random":
                _read_units(squad, listed(row.units), content, units)
            with problems.gather(sheet.place(number, "cards")):
                if fold(row.cards) not in ("", "random"):
                    _read_cards(squad, listed(row.cards), design, content, cards)
    problems.check()
    for squad in squads_in_play(content):
        _check_drawable(squad, design, content)


def squads_in_play(content: Content) -> list[Squad]:
    return [content.squads[number] for number in range(max(content.named_squads, 1))]


def in_play(content: Content) -> tuple[set[int], set[int]]:
    """The units and the cards that can turn up."""
    units, cards = set(), set()
    for squad in squads_in_play(content):
        fielded = squad.units if squad.units.size else _present(content.units)
        units |= set(each(fielded))
        drawn = {card for card in each(content.tactics) if card != NONE and fits(content, fielded, card)}
        cards |= set(each(squad.cards)) or (drawn if content.rules.deck_size else set())
    return units, cards


def powers_in_play(content: Content) -> tuple[set[int], set[int], set[int]]:
    """The abilities (drones' among them), the cards and the weapons that can turn up."""
    fielded, cards = in_play(content)
    profiles = [content.profiles[unit] for unit in sorted(fielded)]
    abilities = {power for profile in profiles for power in (*each(profile.abilities), profile.drone)} - {NONE}
    weapons = {weapon for profile in profiles for weapon in each(profile.weapons)}
    powers = [content.powers[power] for power in (*abilities, *cards, *weapons)]
    weapons |= {effect.weapon for power in powers for effect in power.effects if effect.verb == Verb.ATTACK_WITH}
    return abilities, cards, weapons


def effects_of(content: Content, power: int) -> list[Effect]:
    printed = content.powers[power]
    return [printed.effects[at] for at in range(printed.size)]


def _present(slots: Pile) -> Pile:
    pile = Stock().names
    for name in each(slots):
        if name != NONE:
            add(pile, name)
    return pile


def _read_units(squad: Squad, names: list[str], content: Content, units: Mapping[str, int]) -> None:
    numbers = [look_up("unit", name, units) for name in names]
    size = content.rules.squad_size
    if len(numbers) != size:
        raise InputError(f"a squad has exactly {size} units, and this has {len(numbers)}. See rules.squad_size.")
    for name, number in zip(names, numbers, strict=True):
        if numbers.count(number) > 1 and not content.profiles[number].mass_produced:
            raise InputError(f"a squad may repeat only a Mass Produced unit, and {name} is not one.")
        add(squad.units, number)


def _read_cards(squad: Squad, names: list[str], design: Design, content: Content, cards: Mapping[str, int]) -> None:
    if not squad.units.size:
        raise InputError("a random squad gets a random deck. Leave this blank, or name the units.")
    numbers = [look_up("card", name, cards) for name in names]
    size = content.rules.deck_size
    broken = []
    if len(numbers) != size:
        broken.append(f"a deck has exactly {size} cards, and this has {len(numbers)}.")
    rows = dict(zip(cards.values(), design.sheets["tactics"].rows, strict=True))
    titles = {content.profiles[unit].title for unit in each(squad.units)}
    for card, copies in Counter(numbers).items():
        row = rows[card]
        if copies > 1:
            broken.append(f"a deck has one copy of a card at most, and {row.name} is here {copies} times.")
        if row.signature and content.powers[card].signature not in titles:
            broken.append(f'{row.name} is a Signature card, so the squad needs the unit titled "{row.signature}".')
        elif not fits(content, squad.units, card):
            broken.append(f"{row.name} is a Faction card, so the squad needs a unit with the trait {row.faction}.")
    if broken:
        raise InputError(*broken)
    for card in numbers:
        list_card(squad.cards, card)


def _check_drawable(squad: Squad, design: Design, content: Content) -> None:
    """Whatever is left to chance must always be possible."""
    pool = [name for name in each(content.units) if name != NONE]
    rules = content.rules
    repeats = any(content.profiles[name].mass_produced for name in pool)
    if not squad.units.size and len(pool) < rules.squad_size and not repeats:
        raise InputError(
            f"{design.sheets['units'].source.file}: {len(pool)} units cannot make a squad of {rules.squad_size}. "
            "Add units, or lower rules.squad_size."
        )
    sure = sum(card != NONE and fits(content, squad.units, card) for card in each(content.tactics))
    if not squad.cards.size and sure < rules.deck_size:
        raise InputError(
            f"{design.sheets['tactics'].source.file}: a deck needs {rules.deck_size} cards, and only {sure} are sure "
            "to fit a squad. Add cards with no Signature or Faction, or lower rules.deck_size."
        )
