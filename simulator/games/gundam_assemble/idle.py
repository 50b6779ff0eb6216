"""Finding effects that can never do anything with this map, these sheets and these settings, and saying why."""

from collections.abc import Iterator, Sequence

from evenhand.kit import NONE, each, raw

from .lists import effects_of, in_play, powers_in_play
from .printed import Content, Count, Effect
from .records import Token
from .vocabulary import Kind, Moment, Near, Part, Pool, Quantity, Verb, spelt

_BEFORE_THE_ROLL = (Moment.DECLARING, Moment.BEFORE_ROLL)
_BEFORE_DAMAGE = (*_BEFORE_THE_ROLL, Moment.AFTER_ROLL, Moment.CRITICAL)
_NO_GARRISON = "the map has no Garrison"
_NO_OBJECTIVE = "the map has no Objective"
_NO_CACHE = "the map has no cache, so nobody has charges"
_NO_DRONE = "no drone is ever placed"
_NO_ALLY = "the setting squad_size is 1, so no unit has an ally"
_NO_DISTANCE = "no other piece is ever within 0"


class IdleEffects:
    """What the sheets hold that is idle. `names` are those of the powers and units, by number."""

    def __init__(self, content: Content, names: Sequence[str]) -> None:
        self.content = content
        self.names = names
        self.units, self.cards = in_play(content)
        self.powers = sorted(set().union(*powers_in_play(content)))
        self.has_garrisons = any(pile.size for pile in content.map.garrisons)
        self.has_caches = Token.CACHE in raw(content.map.tokens)
        self.has_drones = any(
            effect.verb == Verb.PLACE_DRONE for power in self.powers for effect in effects_of(self.content, power)
        )

    def notes(self, power: int) -> list[str]:
        """For a card's text: each of its effects that does nothing, and why."""
        return [f'"{verb}" does nothing: {reason}' for verb, reason in self._idle(power)]

    def warnings(self) -> Iterator[str]:
        """One for each reason, among what can turn up."""
        by_reason: dict[str, list[str]] = {}
        for power in self.powers:
            for verb, reason in self._idle(power):
                by_reason.setdefault(reason, []).append(f'"{verb}" of {self.names[power]}')
        for reason, found in by_reason.items():
            yield f"{', '.join(found)} {'does' if len(found) == 1 else 'do'} nothing: {reason}."
        for unit in sorted(self.units):
            drone = self.content.profiles[unit].drone
            if drone != NONE and not self._places_a_drone(unit):
                yield f'The drone {self.names[drone]} does nothing: {self.names[unit]} has no "place drone" effect.'
        rules = self.content.rules
        if self.content.tactics.size and not ((rules.deck_size and rules.cards_drawn) or self._draws_cards()):
            yield f"Tactics cards do nothing: the setting {'cards_drawn' if rules.deck_size else 'deck_size'} is 0."

    def _draws_cards(self) -> bool:
        """Whether a unit can draw a card by an effect of its own."""
        own = (effect for power in self.powers if power not in self.cards for effect in effects_of(self.content, power))
        return self.content.rules.deck_size > 0 and any(effect.verb == Verb.DRAW for effect in own)

    def _places_a_drone(self, unit: int) -> bool:
        profile = self.content.profiles[unit]
        cards = [card for card in self.cards if self.content.powers[card].signature in (NONE, profile.title)]
        powers = [*each(profile.abilities), *each(profile.weapons), *cards]
        return any(effect.verb == Verb.PLACE_DRONE for power in powers for effect in effects_of(self.content, power))

    def _idle(self, power: int) -> Iterator[tuple[str, str]]:
        for effect in effects_of(self.content, power):
            if reason := next(self._reasons(power, effect), ""):
                yield spelt(Verb(effect.verb)), reason

    def _reasons(self, power: int, effect: Effect) -> Iterator[str]:
        printed = self.content.powers[power]
        moment, part = (printed.trigger, printed.part) if printed.trigger else (effect.moment, effect.part)
        if not self.has_garrisons and (moment == Moment.RESCUED or effect.pool == Pool.OWN_GARRISON):
            yield _NO_GARRISON
        if effect.verb == Verb.CAPTURE and not self.content.map.objectives:
            yield _NO_OBJECTIVE
        if effect.verb == Verb.LAY_CHARGES and not self.has_caches:
            yield _NO_CACHE
        by_a_drone = effect.near in (Near.BY_ITS_DRONE, Near.BY_A_DRONE)
        if not self.has_drones and (by_a_drone or effect.pool in (Pool.ITS_DRONE, Pool.OWN_DRONE, Pool.DRONE)):
            yield _NO_DRONE
        is_drone = self.content.profiles[power].hp > 0  # whose own unit is its ally
        if self.content.rules.squad_size == 1 and not is_drone and (part == Part.ALLY or effect.pool == Pool.ALLY):
            yield _NO_ALLY
        if effect.near == Near.WITHIN and effect.reach == 0:
            yield _NO_DISTANCE
        if effect.least:
            yield from self._why_never_counted(power, effect.condition, moment, is_drone)
        yield from self._why_never_counted(power, effect.per, moment, is_drone)
        objectives = self.content.map.objectives
        if effect.condition.quantity == Quantity.OBJECTIVES_HELD and effect.least > objectives:
            yield f"it needs {effect.least} Objectives, and the map has {objectives}"

    def _why_never_counted(self, power: int, count: Count, moment: int, is_drone: bool) -> Iterator[str]:
        match count.quantity:
            case Quantity.GARRISONS_RESCUED | Quantity.GARRISONS_DESTROYED if not self.has_garrisons:
                yield _NO_GARRISON
            case Quantity.OBJECTIVES_HELD if not self.content.map.objectives:
                yield _NO_OBJECTIVE
            case Quantity.CHARGES if not self.has_caches:
                yield _NO_CACHE
            case Quantity.DRONES_WITHIN | Quantity.DRONES_BY_THE_TARGET if not self.has_drones:
                yield _NO_DRONE
            case Quantity.ALLIES_WITHIN if self.content.rules.squad_size == 1 and not is_drone:
                yield _NO_ALLY
            case Quantity.ALLIES_WITHIN | Quantity.DRONES_WITHIN if count.of == 0:
                yield _NO_DISTANCE
            case Quantity.CRITICAL_DICE | Quantity.DICE_REROLLED if moment in _BEFORE_THE_ROLL:
                yield "no dice have been rolled by then"
            case Quantity.ENEMIES_DAMAGED if moment in _BEFORE_DAMAGE:
                yield "the attack has done no damage by then"
            case Quantity.USING if self.content.powers[power].kind == Kind.ATTACK and count.of != power:
                yield f"a weapon acts only in its own attack, which is not one with {self.names[count.of]}"
