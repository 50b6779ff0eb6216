"""Finding cards and effects that can never do anything with these decks and settings, and saying why."""

from collections.abc import Iterator, Sequence

from .limits import assets_each, in_deck
from .records import Kind, Task, Who
from .settings import AssassinsSettings
from .vocabulary import VERBS, Deed, Printed

_WHOLE_CARD = "this card"
_WORDS = {verb.task: word for word, verb in VERBS.items()}
_PLAYED_IN_OWN_TURN = (Kind.SURVEILLANCE, Kind.FATALITY, Kind.BASE, Kind.VEHICLE, Kind.WEAPON)
_ONLY_OTHERS = (Who.OPPONENT, Who.LEFT, Who.RIGHT, Who.RIVALS)


class IdleParts:
    """What the decks hold that is idle with this many players."""

    def __init__(self, cards: Sequence[Printed], rules: AssassinsSettings, players: int) -> None:
        self.cards = cards
        self.rules = rules
        self.players = players
        self.bases = in_deck(cards, Kind.BASE) if rules.frontline else []
        weapon_kinds = (Kind.WEAPON, Kind.FATALITY) if rules.store_fatalities else (Kind.WEAPON,)
        self.weapons = sum(card.copies for card in in_deck(cards, *weapon_kinds))
        self.vehicles = sum(card.copies for card in in_deck(cards, Kind.VEHICLE))

    def of(self, card: Printed) -> dict[str, str]:
        """Each part of a card that does nothing, and why."""
        if reason := self._why_unplayable(card):
            return {_WHOLE_CARD: reason}
        parts = {}
        if card.layers and not self.vehicles:
            parts["housing an Asset"] = "the deck has no Vehicle to move one there"
        if card.stores and not self._can_store(card):
            parts["storing"] = "the deck has no card that could be stored there"
        for deed in (*card.script, *card.last_act):
            if reason := self._why_idle(deed, card):
                parts[f'"{_WORDS[deed.verb.task]}"'] = reason
        return parts

    def warnings(self) -> Iterator[str]:
        """One for each part and reason, among the cards in the decks."""
        names: dict[tuple[str, str], list[str]] = {}
        for card in in_deck(self.cards, *Kind):
            for part, reason in self.of(card).items():
                names.setdefault((part, reason), []).append(card.name)
        for (part, reason), cards in names.items():
            listed = ", ".join(cards)
            if part != _WHOLE_CARD:
                yield f"On {listed}, {part} does nothing: {reason}."
            else:
                yield f"{listed} {'does' if len(cards) == 1 else 'do'} nothing: {reason}."

    def _can_store(self, base: Printed) -> bool:
        return bool(base.stores and (self.weapons if base.sort.weapons else self.vehicles))

    def _most_stored_weapons(self) -> int:
        caches = [base.stores for base in self.bases if base.sort.weapons for _ in range(base.copies)]
        return min(sum(sorted(caches, reverse=True)[: self.rules.frontline]), self.weapons)

    def _why_unplayable(self, card: Printed) -> str:
        if card.kind == Kind.NEWS and not self.rules.breaking_news:
            return "the setting breaking_news is off"
        if card.kind == Kind.BASE and not self.rules.frontline:
            return "the setting frontline is 0, so no base can be laid"
        if card.kind == Kind.VEHICLE and not any(base.layers for base in self.bases):
            return "no base that houses an Asset can be laid"
        if card.cost > self._most_stored_weapons():
            return f"its cost cannot be paid, as a player can store at most {self._most_stored_weapons()} Weapons"
        return ""

    def _why_idle(self, deed: Deed, card: Printed) -> str:
        match deed.verb.task:
            case Task.DESTROY_BASE if not self.bases:
                return "no base can be laid"
            case Task.RAID if not any(map(self._can_store, self.bases)):
                return "no card can be stored"
            case Task.FOIL if self.rules.counterstrike == "after-ambush":
                return "the setting counterstrike is after-ambush, so the Ambush is over by then"
            case Task.END_ATTACK if card.kind in _PLAYED_IN_OWN_TURN and deed.who in _ONLY_OTHERS:
                return "it stops only the player whose turn it is, and this card is played in your own"
            case Task.ENLIST if not self._spare_assets():
                return f"with {self.players} players every Asset is dealt, so none is left to enlist"
        return ""

    def _spare_assets(self) -> int:
        dealt = self.players * assets_each(self.rules, self.players)
        return sum(card.copies for card in in_deck(self.cards, Kind.ASSET)) - dealt
