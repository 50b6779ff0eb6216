"""A position at the table, as HTML: the board, and each seat's counters and piles."""

from collections import Counter
from collections.abc import Mapping, Sequence

from markupsafe import Markup

from analyses.inspect.stepped_data import FactData, LineData, PileData
from evenhand.workbench.state.sitting import Sitting
from reports.words import capital

_MOST_NAMED = 24  # different cards in a pile, before it is folded
_LAST_LINES = 1_500
_BOX = "the box"


def seats_html(game: Sitting) -> str:
    view, texts = game.view(), game.cards
    panels = []
    for owner in (None, *range(1, game.players + 1)):
        facts = [fact for fact in view["facts"] if fact["seat"] == owner]
        piles = [pile for pile in view["piles"] if pile["seat"] == owner]
        piles = sorted((pile for pile in piles if pile["cards"] or pile["name"] != _BOX), key=_is_put_away)
        title = "Table"
        if owner is not None:
            title = f"Seat {owner}: {'you' if owner == game.seat else game.strategies[owner - 1]}"
        elif not (facts or piles):
            continue
        sort = "shared" if owner is None else "to-move" if owner == game.to_move else ""
        inside = _facts_html(facts) + Markup().join(_pile_html(pile, texts) for pile in piles)
        panels.append(Markup('<section class="seat {}"><h3>{}</h3>{}</section>').format(sort, title, inside))
    return str(Markup().join(panels))


def _is_put_away(pile: PileData) -> bool:
    return pile["name"] == _BOX or (pile["remembered"] and pile["seat"] is None)


def _facts_html(facts: Sequence[FactData]) -> Markup:
    drawn = [Markup("<pre>{}</pre>").format(fact["value"]) for fact in facts if "\n" in str(fact["value"])]
    brief = [
        Markup("<span>{} <b>{}</b></span>").format(capital(fact["name"]), fact["value"])
        for fact in facts
        if "\n" not in str(fact["value"])
    ]
    return Markup('{}<div class="facts">{}</div>').format(Markup().join(drawn), Markup().join(brief))


def _pile_html(pile: PileData, texts: Mapping[str, str]) -> Markup:
    copies = Counter(pile["cards"])
    cards = Markup().join(
        Markup('<span class="playing-card" title="{}">{}{}</span>').format(
            texts.get(name, ""), name, Markup(" <i>&times;{}</i>").format(many) if many > 1 else ""
        )
        for name, many in copies.items()
    )
    if pile["unseen"]:
        cards += Markup('<span class="playing-card unseen">{} unseen</span>').format(pile["unseen"])
    title = f"{capital(pile['name'])} ({len(pile['cards']) + pile['unseen']})"
    if pile["remembered"] and copies:
        title += ", known to hold"
    if len(copies) > _MOST_NAMED or (copies and _is_put_away(pile)):
        return Markup('<details><summary>{}</summary><div class="chips">{}</div></details>').format(title, cards)
    return Markup('<div><p class="caption">{}</p><div class="chips">{}</div></div>').format(title, cards)


def story_html(lines: Sequence[LineData], seen: int) -> str:
    """Lines after the first `seen` are marked as new."""
    first = max(len(lines) - _LAST_LINES, 0)
    told = Markup().join(
        Markup('<p class="{} {}">{}</p>').format(
            "strong" if line["heading"] else "", "new" if at >= seen else "", line["text"]
        )
        for at, line in enumerate(lines[first:], first)
    )
    left_out = Markup("<p><i>{:,} earlier lines are not shown.</i></p>").format(first) if first else ""
    return str(Markup("<div>{}{}</div>").format(left_out, told))
