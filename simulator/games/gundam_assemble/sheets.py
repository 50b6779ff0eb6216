"""Reading a row's effect columns into a power, and refusing any effect that could never happen."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from evenhand.kit import InputError
from evenhand.kit.reading import Cells, Sheet, fold, unknown
from evenhand.kit.sets import only

from .printed import Count, Effect, Power
from .records import MAX_EFFECTS
from .settings import EFFECT_COLUMNS
from .vocabulary import ATTACK_MOMENTS, VERBS, WHENS, Kind, Many, Moment, Near, Part, Pool, Quantity, Verb, spelt

_VERBS = {spelt(verb): verb for verb in Verb}
_ATTACK_WITH = spelt(Verb.ATTACK_WITH)
_POOLS = {spelt(pool): pool for pool in Pool}
_QUANTITIES = {spelt(quantity): quantity for quantity in Quantity if quantity}
_WITH_A_DISTANCE = (Quantity.ALLIES_WITHIN, Quantity.DRONES_WITHIN, Quantity.ATTACKER_WITHIN)
_TARGET = re.compile(
    r"(?:(every|one|up to one) )?(.*?)(?: (within) ([0-9]{1,2})| (by its drone|by a drone|on its way))?"
)
_DRONE_POOLS = (Pool.ITS_DRONE, Pool.OWN_DRONE, Pool.DRONE)
_MOVES = (Moment.MOVED, Moment.DASHED)
_NO_WINDOW = (Moment.ALWAYS, Moment.DECLARING, Moment.CRITICAL, Moment.CRITICAL_DAMAGE)
_WEAPON_TRAITS = (Verb.IGNORE_SIGHT, Verb.SPLASH)
_NOT_FOR_DRONES = (
    *(verb for verb in Verb if Verb.MOVE <= verb <= Verb.JUMP or verb >= Verb.ATTACK_WITH),
    *(Verb.TAKE_THE_ATTACK, Verb.REPEAT, Verb.STEAL_ENERGY, Verb.STEAL_UPGRADE, Verb.SHARE_UPGRADES),
    *(Verb.PLACE_DRONE, Verb.LAY_CHARGES, Verb.RESCUE),
)


@dataclass(frozen=True)
class Bearer:
    """What the row belongs to."""

    is_drone: bool = False
    has_drone: bool = True


@dataclass(frozen=True)
class Written:
    """One effect as it was typed. A blank `when` repeats the one before it."""

    cells: Cells
    when: str

    @property
    def weapon(self) -> str | None:
        """What follows "attack with", if the effect is that."""
        text = self.cells["effect"]
        return text[len(_ATTACK_WITH) :].strip() if fold(text).startswith(_ATTACK_WITH) else None

    @property
    def verb(self) -> Verb:
        if self.weapon is not None:
            return Verb.ATTACK_WITH
        return _VERBS[self.cells.word("effect", _VERBS, "effect")]


def written_effects(sheet: Sheet[Any], number: int) -> list[Written]:
    found = []
    when = ""
    for effect in range(1, MAX_EFFECTS + 1):
        cells = Cells(sheet, number, effect)
        when = fold(cells["when"]) or when
        if cells.has_effect("effect", EFFECT_COLUMNS):
            found.append(Written(cells, when))
    return found


def read_effects(sheet: Sheet[Any], number: int, power: Power, bearer: Bearer, weapons: Mapping[str, int]) -> None:
    """Fill in a power whose kind and faction are set. `weapons` gives each weapon's number by its name.

    This stops at the first mistake, as the later effects may lean on that one.
    """
    effects = written_effects(sheet, number)
    if not effects and power.kind != Kind.ATTACK:
        raise InputError.at(sheet.place(number, "effect"), "this has no effect, so it would do nothing. Give it one.")
    for written in effects:
        _Reader(written, power, bearer, weapons).read()


def look_up(noun: str, name: str, numbers: Mapping[str, int]) -> int:
    for known, number in numbers.items():
        if fold(known) == fold(name):
            return number
    raise InputError(unknown(noun, name, numbers))


class _Reader:
    """Reads one effect onto the end of a power."""

    def __init__(self, written: Written, power: Power, bearer: Bearer, weapons: Mapping[str, int]) -> None:
        self.written = written
        self.cells = written.cells
        self.require = written.cells.require
        self.power = power
        self.bearer = bearer
        self.weapons = weapons
        self.effect = Effect()
        self.moment = Moment.NOW
        self.part = Part.ITSELF

    def read(self) -> None:
        effect = self.effect
        power = self.power
        self._when()
        self._verb()
        self._amount()
        self._conditions()
        self._target()
        if effect.verb == Verb.IGNORE_SIGHT:
            power.blind = True
        elif effect.verb == Verb.SPLASH:
            power.splash = effect.amount
        else:
            power.effects[power.size] = effect
            power.size += 1
            power.moments |= only(effect.moment)
            power.verbs |= only(effect.verb)

    def _require_known(self, word: str, known: Collection[str], column: str, noun: str) -> None:
        if word not in known:
            raise InputError.at(self.cells.place(column), unknown(noun, word, known))

    def _when(self) -> None:
        when = self.written.when
        power = self.power
        self.require(when or power.kind == Kind.COMMAND, "when", 'say when this happens, such as "before it rolls".')
        if when:
            self._require_known(when, WHENS, "when", "moment")
        moment, part = self.moment, self.part = WHENS.get(when, (Moment.NOW, Part.ITSELF))
        if self.bearer.is_drone:
            self.require(part != Part.ITSELF or moment == Moment.PLACED, "when", f'"{when}" never comes for a drone.')
        else:
            self.require(moment != Moment.PLACED, "when", "only a drone is placed. Choose another moment.")
        if power.kind == Kind.ATTACK:
            own = part == Part.ITSELF and moment in (Moment.ALWAYS, *ATTACK_MOMENTS)
            self.require(own, "when", 'a weapon acts only in its own attack, as with "critical". Make this an ability.')
        if power.kind in (Kind.RESPONSE, Kind.TIMED_COMMAND):
            self.require(moment not in _NO_WINDOW, "when", f'nobody can respond to "{when}". Make this ongoing.')
            same = not power.size or (power.trigger, power.part) == (moment, part)
            self.require(same, "when", "all of a Response happens at one moment. Leave this blank.")
            power.trigger = moment
            power.part = part
        else:
            self.effect.moment = moment
            self.effect.part = part

    def _verb(self) -> None:
        verb = self.effect.verb = self.written.verb
        text = spelt(verb)
        if self.written.weapon is not None:
            self.effect.weapon = self._weapon("effect", self.written.weapon)
        whens = ", ".join(when for when, (moment, _) in WHENS.items() if moment in VERBS[verb].moments)
        self.require(self.moment in VERBS[verb].moments, "when", f'"{text}" cannot happen then. Choose from: {whens}.')
        if self.moment == Moment.ALWAYS:
            right = (verb in _WEAPON_TRAITS) == (self.power.kind == Kind.ATTACK)
            where = "a weapon or an Attack card" if verb in _WEAPON_TRAITS else "an ability or a Command"
            self.require(right, "effect", f'"{text}" belongs on {where}.')
        self.require(not (self.bearer.is_drone and verb in _NOT_FOR_DRONES), "effect", f'a drone cannot "{text}".')
        self.require(
            verb != Verb.PLACE_DRONE or self.bearer.has_drone, "effect", "this unit has no drone. Add one to drones."
        )
        attacks = verb not in (Verb.REPEAT, Verb.TAKE_THE_ATTACK) or (verb == Verb.REPEAT) == (self.part == Part.ITSELF)
        self.require(
            attacks, "when", f'"{text}" is for {"the attacker" if verb == Verb.REPEAT else "the defending side"}.'
        )

    def _amount(self) -> None:
        usage = VERBS[Verb(self.effect.verb)]
        amount = self.cells["amount"]
        verb = spelt(Verb(self.effect.verb))
        if usage.least is None:
            self.require(amount is None, "amount", f'"{verb}" takes no amount. Leave this blank.')
            self.require(not self.cells["per"], "per", f'"{verb}" has no amount to multiply. Leave this blank.')
            self.effect.amount = 1
            return
        least = usage.least
        if verb == "dice" and self.moment in (Moment.AFTER_ROLL, Moment.CRITICAL):  # rolled dice cannot be taken back
            least = 1
        fits = amount is not None and least <= amount <= usage.most and (amount or least == 0)
        self.require(
            fits, "amount", f'"{verb}" needs an amount from {least} to {usage.most}. An effect of "none" is off.'
        )
        self.effect.amount = amount

    def _conditions(self) -> None:
        effect = self.effect
        cells = self.cells
        for column in ("if", "per"):
            self.require(
                not cells[column] or effect.verb not in _WEAPON_TRAITS, column, "this effect takes no condition."
            )
        if text := fold(cells["if"]):
            first, _, rest = text.partition(" ")
            counts = first == "no" or re.fullmatch("[0-9]{1,2}", first)
            effect.least = (0 if first == "no" else int(first)) if counts else 1
            effect.condition = self._count("if", rest if counts else text)
        if text := fold(cells["per"]):
            effect.per = self._count("per", text)
        if cells["cap"] is not None:
            self.require(
                text and cells["cap"] > 0, "cap", "a cap is above 0, and limits a `per`. Fill that in or clear this."
            )
            effect.cap = cells["cap"]

    def _count(self, column: str, text: str) -> Count:
        first, _, rest = text.partition(" ")
        if first in ("used", "using"):
            count = Count(quantity=_QUANTITIES[first], of=self._weapon(column, rest))
        else:
            match = re.fullmatch("(.*?)(?: ([0-9]{1,2}))?", text)
            name, distance = match.groups() if match else (text, None)
            self._require_known(name, _QUANTITIES, column, "thing to count")
            wanted = _QUANTITIES[name] in _WITH_A_DISTANCE
            self.require(wanted == bool(distance), column, f'write this as "{name}{" 3" if wanted else ""}".')
            count = Count(quantity=_QUANTITIES[name], of=int(distance or 0))
        in_time = count.quantity < Quantity.USING or self.moment in ATTACK_MOMENTS
        self.require(in_time, column, f'"{text}" can be counted only during an attack. Change the `when`.')
        return count

    def _weapon(self, column: str, name: str) -> int:
        try:
            return look_up("weapon", name.strip(), self.weapons)
        except InputError as error:
            raise InputError.at(self.cells.place(column), str(error)) from None

    def _target(self) -> None:
        effect = self.effect
        text = fold(self.cells["target"])
        usage = VERBS[Verb(self.effect.verb)]
        if not usage.acts_on:
            self.require(not text, "target", "this effect takes no target. Leave this blank.")
            return
        if not text:
            self.require(usage.usual is not None, "target", 'say whom this acts on, such as "one enemy within 2".')
            effect.pool = usage.usual or Pool.ITSELF
        elif match := _TARGET.fullmatch(text):
            many, pool, within, reach, near = match.groups()
            self._require_known(pool, _POOLS, "target", "target")
            effect.pool = _POOLS[pool]
            effect.reach = int(reach or 0)
            if effect.pool >= Pool.TARGET:
                self.require(many, "target", f'start with "one", "up to one" or "every", as in "one {text}".')
            effect.many = Many[(many or "every").upper().replace(" ", "_")]
            effect.near = Near[(within or near or "anywhere").upper().replace(" ", "_")]
        effect.names_others = effect.pool != Pool.ITSELF
        self._check_target(Pool(effect.pool), usage.acts_on)

    def _check_target(self, pool: Pool, acts_on: str) -> None:
        power = self.power
        effect = self.effect
        name = spelt(pool)
        earlier = [power.effects[at] for at in range(power.size) if power.effects[at].moment == effect.moment]
        after_a_move = self.moment in _MOVES or any(Verb.MOVE <= other.verb <= Verb.JUMP for other in earlier)
        needs = {
            Pool.THE_SAME: (any(other.names_others for other in earlier), "an earlier effect with a target"),
            Pool.THE_ATTACKER: (self.moment in ATTACK_MOMENTS, "a `when` that is part of an attack"),
            Pool.TARGET: (self.moment in ATTACK_MOMENTS, "a `when` that is part of an attack"),
            Pool.THE_MOVER: (self.moment in _MOVES, "a `when` that follows a move"),
            Pool.FACTION_UNIT: (power.faction, "a card with a faction"),
            Pool.ITS_DRONE: (self.bearer.has_drone, "a unit with a drone"),
            Pool.ITSELF: (effect.near == Near.ANYWHERE, "no distance"),
        }
        met, what = needs.get(pool, (True, ""))
        self.require(met, "target", f'"{name}" needs {what}.')
        self.require(
            effect.near != Near.ON_ITS_WAY or after_a_move, "target", '"on its way" needs a move just before it.'
        )
        self.require(
            effect.near != Near.BY_ITS_DRONE or self.bearer.has_drone, "target", "this needs a unit with a drone."
        )
        own_drone = self.bearer.is_drone and pool == Pool.ITSELF
        suits = {
            "piece": True,
            "unit": pool not in (Pool.OWN_GARRISON, *_DRONE_POOLS) and not own_drone,
            "garrison": pool == Pool.OWN_GARRISON,
            "drone": pool in _DRONE_POOLS or own_drone,
            "target": pool == Pool.TARGET or (pool == Pool.ITSELF and self.part == Part.DEFENDER),
        }
        noun = {"garrison": "an own garrison", "target": "a target of the attack"}.get(acts_on, f"a {acts_on}")
        self.require(suits[acts_on], "target", f'"{spelt(Verb(effect.verb))}" acts on {noun}, which "{name}" is not.')
