"""Laying the sheets and settings out as the arrays that the compiled rules read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from evenhand.kit import NONE, Card, CardGroup, Components, Design, InputError, add, raw
from evenhand.kit.reading import Cells, Problems, fold, from_settings
from evenhand.kit.sets import only

from . import areas, lists, maps, records, words
from .guesses import Guesses
from .idle import IdleEffects
from .printed import Content, Count, Effect, Power, Profile, Rules
from .records import Breakdown
from .sheets import Bearer, look_up, read_effects
from .vocabulary import Kind, Moment, Near, Quantity, Verb

UNITS = CardGroup("Units", "unit", "fielding it")
TACTICS = CardGroup("Tactics cards", "card", "drawing it", played=True)
NAMED = ("units", "tactics", "weapons", "abilities", "drones")  # the sheets, in the order of their rows' numbers
STANDARD_PHASES = 2


def build(design: Design, players: int) -> Components:
    layout = _Layout(design)
    cells = maps.read_map(design.sheets["map"], design.rules)
    content = layout.content
    names = layout.names
    numbers = layout.numbers
    maps.lay_out(content.map, cells, design.rules)
    if any(cell.thing == "cache" for cell in cells.values()):
        layout.hand_out_charges()
    lists.read_squads(design, content, numbers["units"], numbers["tactics"])
    idle = IdleEffects(content, names)
    guesses = Guesses(design, content, names, numbers)
    cards = []
    for row in design.sheets["units"].rows:
        parts = [words.unit_text(row, design), *guesses.marks(numbers["units"][row.name])]
        cards.append(Card(row.name, " · ".join(parts), UNITS))
    tactics = design.sheets["tactics"]
    for at, row in enumerate(tactics.rows):
        card = numbers["tactics"][row.name]
        parts = [words.power_text(tactics, at), *idle.notes(card), *guesses.marks(card)]
        cards.append(Card(row.name, " · ".join(parts), TACTICS))
    return Components(
        content,
        cards,
        _breakdown_rows(content, names, list(numbers["units"])),
        warnings=list(idle.warnings()),
        terms=names[len(cards) :],
        board=maps.picture(cells, design.rules),
        sides=[row.name for row in design.sheets["squads"].rows],
        notes=list(guesses.notes()),
    )


def _breakdown_rows(content: Content, names: list[str], units: list[str]) -> dict[Any, list[str]]:
    """Only what can turn up gets a row, so a row that stays at zero is something that the bots never use."""
    abilities, cards, weapons = lists.powers_in_play(content)
    attacks = [*sorted(weapons), *(card for card in sorted(cards) if content.powers[card].kind == Kind.ATTACK)]
    for group, field in ((sorted(abilities), "row"), (sorted(cards), "row"), (attacks, "weapon_row")):
        for row, power in enumerate(group):
            setattr(content.powers[power], field, row)
    by_weapon = (Breakdown.WEAPON_USES, Breakdown.WEAPON_DAMAGE, Breakdown.WEAPON_TL)
    return {
        Breakdown.POINTS: list(words.SOURCES),
        Breakdown.ABILITIES: [names[power] for power in sorted(abilities)],
        Breakdown.CARDS: [names[card] for card in sorted(cards)],
        **{breakdown: [names[weapon] for weapon in attacks] for breakdown in by_weapon},
        **dict.fromkeys((Breakdown.FIELDED, Breakdown.UNIT_POINTS, Breakdown.UNIT_FALLS), units),
    }


class _Layout:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.content = Content()
        self.problems = Problems()
        self.names: list[str] = []
        self.numbers = {sheet: {row.name: self._name(row.name) for row in design.sheets[sheet].rows} for sheet in NAMED}
        self.titles: dict[str, int] = {}
        self.traits: dict[str, int] = {}
        self._rules()
        if len(design.sheets["areas"].rows) > records.MAX_AREAS:
            raise InputError(f"{design.sheets['areas'].source.file}: the limit is {records.MAX_AREAS} patterns.")
        for sheet, read in (("areas", self._area), ("units", self._unit)):
            self._each_row(sheet, read)
        self.problems.check()
        readers = {"drones": self._drone, "weapons": self._weapon, "abilities": self._ability, "tactics": self._card}
        for sheet, read in readers.items():
            self._each_row(sheet, read)
        self.problems.check()
        for sheet, pile in (("units", self.content.units), ("tactics", self.content.tactics)):
            first = min(self.numbers[sheet].values(), default=0)
            for slot in design.sheets[sheet].deck():
                add(pile, NONE if slot == NONE else first + slot)

    def _name(self, name: str) -> int:
        if len(self.names) == records.MAX_NAMES:
            raise InputError(f"The sheets name over {records.MAX_NAMES} things, counting units twice. Remove some.")
        self.names.append(name)
        return len(self.names) - 1

    def _each_row(self, sheet: str, read: Callable[[Any], None]) -> None:
        self.sheet = self.design.sheets[sheet]
        for at, row in enumerate(self.sheet.rows):
            self.at = at
            with self.problems.gather():
                read(row)

    @contextmanager
    def _cell(self, column: str) -> Iterator[None]:
        """Errors raised inside are about this cell of the row being read."""
        try:
            yield
        except InputError as error:
            raise InputError(f"{self.sheet.place(self.at, column)}: {error}") from None

    def _require(self, met: object, column: str, message: str) -> None:
        Cells(self.sheet, self.at).require(met, column, message)

    def _rules(self) -> None:
        content = self.content
        rules = self.design.rules
        extra_cards = rules.cards_drawn * max(0, rules.phases - STANDARD_PHASES)
        content.rules = from_settings(Rules, rules, deck_size=rules.deck_size + extra_cards)
        for kind in list(range(records.UPGRADE_KINDS)) * rules.upgrade_pool:
            add(content.upgrades, kind)
        raw(content.profiles)["drone"] = raw(content.powers)["area"] = raw(content.powers)["signature"] = NONE
        content.garrison = self._name("Garrison")
        content.charge = self._name("a charge")
        garrison = content.profiles[content.garrison]
        garrison.hp = 1
        garrison.vp = rules.garrison_vp
        garrison.mention = content.garrison

    def _area(self, row: Any) -> None:
        areas.read_pattern(Cells(self.sheet, self.at), self.content.areas[self.at])

    def _check_number(self, row: Any) -> None:
        twin = any(row.number and fold(other.number) == fold(row.number) for other in self.sheet.rows[: self.at])
        self._require(not twin, "number", f"an earlier row has the card number {row.number}. Change or clear this one.")

    def _unit(self, row: Any) -> None:
        self._check_number(row)
        profile = self.content.profiles[self.numbers["units"][row.name]]
        profile.hp = row.hp
        profile.vp = row.vp
        profile.start = row.start_tl
        profile.mass_produced = row.mass_produced
        profile.mention = self._name(row.name)
        profile.title = _enrol(self.titles, row.title or row.name)
        for trait in words.listed(row.traits):
            number = _enrol(self.traits, trait)
            self._require(number < records.MAX_TRAITS, "traits", f"the limit is {records.MAX_TRAITS} different traits.")
            profile.traits |= only(number)

    def _owners(self, row: Any) -> list[Profile]:
        with self._cell("unit"):
            units = dict.fromkeys(look_up("unit", name, self.numbers["units"]) for name in words.listed(row.unit))
        return [self.content.profiles[unit] for unit in units]

    def _drone(self, row: Any) -> None:
        number = self.numbers["drones"][row.name]
        drone = self.content.profiles[number]
        power = self.content.powers[number]
        for owner in self._owners(row):
            self._require(owner.drone == NONE, "unit", "a unit has one drone at most, and this one has another.")
            owner.drone = number
        read_effects(self.sheet, self.at, power, Bearer(is_drone=True, has_drone=False), self.numbers["weapons"])
        drone.hp = row.hp
        drone.vp = row.vp
        drone.mention = number
        drone.moments = power.moments
        add(drone.abilities, number)

    def _weapon(self, row: Any) -> None:
        number = self.numbers["weapons"][row.name]
        owners = self._owners(row)
        self._attack(self.content.powers[number], row)
        self._effects(self.content.powers[number], owners)
        for owner in owners:
            room = owner.weapons.size < records.MAX_WEAPONS
            self._require(room, "unit", f"a unit has {records.MAX_WEAPONS} weapons at most.")
            add(owner.weapons, number)

    def _attack(self, power: Power, row: Any) -> None:
        for column in ("tl", "range", "strength"):
            self._require(getattr(row, column) is not None, column, "an attack needs this. Fill it in.")
        power.kind = Kind.ATTACK
        power.tl = row.tl
        power.range = row.range
        power.strength = row.strength
        self._require(row.range or row.area, "range", "only a pattern that starts at the attacker has a range of 0.")
        self._require(row.area or not row.on_target, "on_target", "only an area attack has this. Leave it blank.")
        if row.area:
            self._pattern(power, row)

    def _pattern(self, power: Power, row: Any) -> None:
        with self._cell("area"):
            power.area = areas.pattern_of(row, self.design)
        area = self.content.areas[power.area]
        has_centre = areas.covers_its_centre(area)
        if areas.is_unknown(row, self.design) and not has_centre:
            power.range = 0  # so that the one setting can try a cone as well as a blast
        near = power.range + area.reach <= records.MAX_RANGE
        self._require(near, "range", f"with its pattern, an attack reaches {records.MAX_RANGE} hexes at most.")
        power.on_target = row.on_target
        if row.on_target:
            fix = 'to be centred on a target, an attack needs a range above 0 and a pattern with "centre" in it.'
            self._require(power.range and has_centre, "on_target", fix)

    def _effects(self, power: Power, bearers: list[Profile]) -> None:
        bearer = Bearer(has_drone=any(profile.drone != NONE for profile in bearers))
        read_effects(self.sheet, self.at, power, bearer, self.numbers["weapons"])
        self._require(not power.splash or power.area == NONE, "area", "an area attack cannot also splash.")
        for effect in power.effects:
            if effect.near == Near.ON_ITS_WAY and (power.trigger or effect.moment) in (Moment.MOVED, Moment.DASHED):
                for profile in bearers:
                    profile.sweeps = True

    def _ability(self, row: Any) -> None:
        number = self.numbers["abilities"][row.name]
        owners = self._owners(row)
        power = self.content.powers[number]
        power.kind = Kind[row.type.upper().replace(" ", "_")]
        power.energy = row.energy
        self._require(power.kind != Kind.ONGOING or not row.energy, "energy", "an ongoing ability costs no Energy.")
        self._effects(power, owners)
        for owner in owners:
            limit = records.MAX_ABILITIES - 1  # a scenario may add one
            self._require(owner.abilities.size < limit, "unit", f"a unit has {limit} abilities at most.")
            add(owner.abilities, number)
            if power.trigger:
                owner.answers |= only(power.trigger)
            if power.kind == Kind.ONGOING:
                owner.moments |= power.moments
                for at in range(power.size):
                    if power.effects[at].moment == Moment.ALWAYS:
                        owner.always |= only(power.effects[at].verb)

    def _card(self, row: Any) -> None:
        self._check_number(row)
        power = self.content.powers[self.numbers["tactics"][row.name]]
        power.kind = Kind[row.type.upper().replace(" ", "_")]
        power.is_card = True
        power.faction_only = row.faction_only
        if power.kind == Kind.ATTACK:
            self._attack(power, row)
        else:
            message = "only an Attack card has this. Leave it blank."
            for column in ("tl", "range", "strength", "area"):
                self._require(getattr(row, column) in (None, ""), column, message)
            self._require(not row.on_target, "on_target", message)
        with self._cell("signature"):
            power.signature = look_up("title", row.signature, self.titles) if row.signature else NONE
        with self._cell("faction"):
            power.faction = sum({only(look_up("trait", name, self.traits)) for name in words.listed(row.faction)})
        self._require(power.faction or not row.faction_only, "faction_only", "this card has no faction. Give it one.")
        units = [self.content.profiles[unit] for unit in self.numbers["units"].values()]
        self._effects(power, [unit for unit in units if power.signature in (NONE, unit.title)])

    def hand_out_charges(self) -> None:
        """On a map with caches, every unit has the Command that lays charges."""
        content = self.content
        number = self._name("Lay Charges")
        power = content.powers[number]
        held = Count(quantity=Quantity.CHARGES)
        power.kind = Kind.COMMAND
        power.size = 1
        power.moments = only(Moment.NOW)
        power.verbs = only(Verb.LAY_CHARGES)
        power.effects[0] = Effect(condition=held, least=1, verb=Verb.LAY_CHARGES, amount=content.rules.cache_charges)
        for unit in self.numbers["units"].values():
            add(content.profiles[unit].abilities, number)


def _enrol(numbers: dict[str, int], name: str) -> int:
    known = next((other for other in numbers if fold(other) == fold(name)), name)
    return numbers.setdefault(known, len(numbers))
