"""Cards, actions and scores in plain English."""

from collections.abc import Sequence

from evenhand.kit import Action

from .records import Combine, Move
from .vocabulary import ALL_HEROES, Effect, HeroCard, Need, Subject, TeamCard, Thing

_ACTIONS = {
    Move.OFFER: "secretly offers {}",
    Move.RECRUIT: "recruits {}",
    Move.UNO: "takes El Número Uno",
    Move.DISCARD: "discards {}",
    Move.SALVAGE: "takes {} from the discards",
    Move.PASS: "leaves the discards alone",
}


def describe(action: Action, names: Sequence[str]) -> str:
    return _ACTIONS[Move(action.kind)].format(names[action.card])


def hero_text(hero: HeroCard) -> str:
    """A Hero's card, as it might be printed."""
    look = hero.printed
    marks = [
        " + ".join([*look.insignias, *["Wild insignia"] * hero.wild_insignias]),
        ", ".join([*look.icons, *["Wild icon"] * hero.wild_icons]),
        "Public Identity" if look.public else "",
    ]
    sentences = [f"{hero.points} point{'' if abs(hero.points) == 1 else 's'}", *map(effect_text, hero.effects)]
    text = " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)
    return " · ".join(filter(None, [*marks, text]))


def team_text(team: TeamCard) -> str:
    paid = f", for each {team.insignia.name} Hero" if team.insignia and team.per_hero else ""
    return f"{team.name} ({effect_text(team.effect)}{paid})"


def effect_text(effect: Effect) -> str:
    subject = effect.subject or ALL_HEROES
    count = effect.count
    text = effect.verb.wording.format(
        points=f"{effect.amount:+}",
        amount=effect.amount,
        rungs=" / ".join(map(str, effect.amounts)),
        steps=" / ".join(str(step + 1) for step in range(len(effect.amounts))),
        many=_subject(subject, 2),
        each=counted(subject, count) if count and count > 1 else _subject(subject, 1),
        counted=counted(subject, count or 0),
        any=_subject(subject, 1) if _names_heroes(subject) else f"any {_subject(subject, 1)}",
        lacking=f"{'without' if _names_heroes(subject) else 'with no'} {_subject(subject, 1)}",
        heroes="Heroes" if subject == ALL_HEROES else f"Heroes that count as {_bare(subject)}",
        groups="Team Scores" if subject == ALL_HEROES else f"{_bare(subject)} Team Scores",
    )
    if effect.need:
        text += _need(effect.need)
    if effect.idle:
        text += f" (does nothing: {effect.idle})"
    return text


def _need(need: Need) -> str:
    if need.least == 0:
        return f", unless you have {'' if _names_heroes(need.subject) else 'any '}{_subject(need.subject, 1)}"
    return f", if you have at least {counted(need.subject, need.least)}"


def _names_heroes(subject: Subject) -> bool:
    return subject.combine == Combine.ALONE and all(thing.kind == "hero" for thing in subject.parts[0])


def counted(subject: Subject, count: int) -> str:
    return f"{count} {_subject(subject, count)}"


def _bare(subject: Subject) -> str:
    return " + ".join(" or ".join(thing.name or _thing(thing, 1) for thing in part) for part in subject.parts)


def _subject(subject: Subject, count: int) -> str:
    plural = "" if count == 1 else "s"
    if subject.combine == Combine.DIFFERENT:
        return f"different {subject.parts[0][0].kind}{plural}"
    if subject.combine == Combine.LARGEST:
        return f"{'Hero' if count == 1 else 'Heroes'} in your largest insignia group"
    if subject.combine == Combine.SETS:
        return f"set{plural} of {_bare(subject)}"
    things = " or ".join(_thing(thing, count) for thing in subject.parts[0])
    return f"other {things}" if subject.others else things


def _thing(thing: Thing, count: int) -> str:
    heroes = "Hero" if count == 1 else "Heroes"
    match thing.kind:
        case "insignia":
            return f"{thing.name} {heroes}"
        case "heroes":
            return heroes
        case "public":
            return f"Public Identity {heroes}"
        case "power":
            return "Power"
        case "power range":
            low, high = thing.powers[0], thing.powers[-1]
            return f"{heroes} of Power {low}" + (f" to {high}" if high > low else "")
    return thing.name
