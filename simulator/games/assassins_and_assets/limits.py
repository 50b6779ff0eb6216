"""Refusing decks that cannot be dealt or cannot finish a game, and pointing out likely slips."""

from collections.abc import Iterator, Sequence

from evenhand.kit import Design
from evenhand.kit.reading import Problems, closest, fold

from . import records
from .records import Kind
from .settings import AssassinsSettings
from .vocabulary import ANY_METHOD, Printed


def assets_each(rules: AssassinsSettings, players: int) -> int:
    if rules.assets_each:
        return rules.assets_each
    if rules.mode == "quick-strike" or players >= 5:
        return 5
    return 7 if players >= 3 else 10


def in_deck(cards: Sequence[Printed], *kinds: Kind) -> list[Printed]:
    return [card for card in cards if card.kind in kinds and card.copies]


def method_names(cards: Sequence[Printed]) -> list[str]:
    """Every way to kill that a Fatality or an Asset names, as it is compared."""
    return [name for name in dict.fromkeys(fold(m) for card in cards for m in card.methods) if name != ANY_METHOD]


def kills(fatality: Printed, asset: Printed) -> bool:
    ways, weaknesses = ({fold(method) for method in card.methods} for card in (fatality, asset))
    return bool(weaknesses) and (ANY_METHOD in ways | weaknesses or bool(ways & weaknesses))


def check_cards(cards: Sequence[Printed], design: Design, players: int) -> None:
    rules = design.rules
    problems = Problems()
    assets, assassins = (design.sheets[name].source.file for name in ("assets", "assassins"))
    copies = {kind: sum(card.copies for card in in_deck(cards, kind)) for kind in Kind}
    deck = sum(copies.values()) - copies[Kind.ASSET]
    for sheet, what, found, limit in (
        (assets, "Assets", max(copies[Kind.ASSET], len(design.sheets["assets"].rows)), records.MAX_ASSETS),
        (assassins, "Assassin cards", max(deck, len(design.sheets["assassins"].rows)), records.MAX_ASSASSINS),
        (assassins, "Breaking News cards", copies[Kind.NEWS], records.MAX_NEWS),
        (assassins, "different methods and vulnerabilities", len(method_names(cards)), records.MAX_METHODS),
    ):
        if found > limit:
            problems.add(sheet, f"there are {found:,} {what}, and the limit is {limit:,}. Use fewer.")
    hands = players * rules.starting_hand + sum(rules.bonus_cards[:players])
    for sheet, what, found, needed, setting in (
        (assets, "Assets", copies[Kind.ASSET], players * assets_each(rules, players), "assets_each"),
        (assassins, "cards besides Breaking News", deck - copies[Kind.NEWS], hands, "starting_hand"),
    ):
        if found < needed:
            fix = f"Add {needed - found} more, or lower rules.{setting}."
            problems.add(sheet, f"the deck is too small. It has {found} {what}; {players} players need {needed}. {fix}")
    if not copies[Kind.SURVEILLANCE]:
        problems.add(assassins, "there is no Surveillance card, so no Asset can be hunted down. Add some.")
    for asset in in_deck(cards, Kind.ASSET):
        if not any(kills(fatality, asset) for fatality in in_deck(cards, Kind.FATALITY)):
            problems.add(asset.place, _unkillable(asset, cards))
    problems.check()


def _methods_in_deck(cards: Sequence[Printed]) -> dict[str, str]:
    return {fold(method): method for card in in_deck(cards, Kind.FATALITY) for method in card.methods}


def _unkillable(asset: Printed, cards: Sequence[Printed]) -> str:
    start = f"{asset.name} can never be killed"
    known = _methods_in_deck(cards).values()
    if not asset.methods:
        return f"{start}, as it has no vulnerability. Give it one, such as {next(iter(known), 'Poison')}."
    meant = next(filter(None, (closest(method, known, cutoff=0.75) for method in asset.methods)), None)
    fix = f'Did you mean "{meant}"?' if meant else "Add one, or give the Asset another vulnerability."
    return f"{start}: no Fatality in the deck is {' or '.join(asset.methods)}. {fix}"


def likely_slips(cards: Sequence[Printed]) -> Iterator[str]:
    """The sheets name their own methods, so a misspelt one is not an error while the Asset has another."""
    assets = in_deck(cards, Kind.ASSET)
    named = method_names([card for card in cards if card.kind == Kind.FATALITY])
    for asset in assets:
        for method in asset.methods:
            if fold(method) not in (*named, ANY_METHOD):
                meant = closest(method, _methods_in_deck(cards).values(), cutoff=0.75)
                hint = f' Did you mean "{meant}"?' if meant else ""
                yield f'{asset.name} is vulnerable to "{method}", but no Fatality has that method.{hint}'
    for fatality in in_deck(cards, Kind.FATALITY):
        if not any(kills(fatality, asset) for asset in assets):
            yield f"{fatality.name} can kill no Asset: none is vulnerable to {' or '.join(fatality.methods)}."
