"""How a card's rating is put into words, whichever measure it rests on."""

from collections.abc import Sequence

from analyses.measures.cards import NEVER_CAME_UP, NO_WINS, NOT_DEALT, SELDOM_ON_OFFER
from analyses.measures.ratings import BY_DRAW, BY_EFFECT, BY_WORTH
from analyses.measures.results import CountResults, Results, Row
from analyses.measures.statistics import TOO_FEW, UNFINISHED
from reports.words import counted, in_100
from simulator.engine.pairing import FORBID, FORCE, GIVE, REMOVE
from simulator.interface.game import CardGroup
from simulator.shell import command_line

_GETTING = {
    BY_WORTH: "taking it",
    BY_DRAW: "drawing it",
    GIVE: "being given it",
    REMOVE: "being dealt it",
    FORCE: "being made to use it",
    FORBID: "being free to use it",
}
MEASURED = {BY_WORTH: "when taken", BY_EFFECT: "when dealt", BY_DRAW: "when drawn"}  # for a list that mixes them
WHY_NOT_RATED = {
    TOO_FEW: "there are too few games",
    UNFINISHED: "too many games were unfinished",
    NO_WINS: "there are no wins and losses to go by",
    NEVER_CAME_UP: "nobody was offered them, or dealt them in a deal to every player",
    SELDOM_ON_OFFER: "they were too seldom among the picks that are made at random to rate them",
    NOT_DEALT: "no deal to every player gives them",
}
WHY_NOT_RATED_IN_TEXT = WHY_NOT_RATED | dict.fromkeys(
    (NEVER_CAME_UP, NOT_DEALT), "no one player gets them by a deal, a draw or a pick"
)
_MOST_FORCED = 4


def group_of(count: CountResults, row: Row) -> CardGroup:
    return next(group for group in count.entry.groups if group.title == row["group"])


def standard(rows: Sequence[Row], group: CardGroup) -> str:
    """What some cards' strengths are set against."""
    by_cost = any(row["rated_by"] == BY_WORTH and row["cost"] is not None for row in rows)
    return f"{group.noun}s of like cost" if by_cost else "average"


def out_of_line(row: Row, group: CardGroup, games: str) -> str:
    """As in "Ace is strong: being dealt it adds 3.1 wins in 100 two-player games."."""
    adjective, verb = ("strong", "adds") if row["strength"] > 0 else ("weak", "costs")
    getting = group.getting if row["rated_by"] == BY_EFFECT else _GETTING[row["rated_by"]]
    words = f"{row['card']} is {adjective}: {getting} {verb} {in_100(abs(row['strength']))} wins in 100 {games}"
    if row["rated_by"] == BY_WORTH:
        words += f", against {'an average ' + group.noun if row['cost'] is None else standard([row], group)}"
    elif row["rated_by"] == BY_DRAW:
        words += ", against drawing another"
    elif row["rated_by"] == FORCE:
        words += ", against the bot's own choice"
    return f"{words}."


def plays_like(row: Row) -> str:
    """As in "plays like 3 points too many". Blank if that is unknown, is none, or could be the other way."""
    points = round(row["points_too_many"] or 0)
    if not points or row["strength_low"] <= 0 <= row["strength_high"]:
        return ""
    amount = counted(abs(points), "point")
    if row["points_scored"] is None:
        return f"counts for about {amount} {'more' if points > 0 else 'less'} in the final score"
    return f"plays like {amount} too {'many' if points > 0 else 'few'}"


def using(group: CardGroup) -> str:
    """What bots rarely do with a dead card."""
    return "play" if group.played else "keep"


def forcing_command(results: Results, cards: Sequence[str], players: int) -> str:
    """The test that settles whether bots are right to ignore some cards."""
    words = ["evenhand", "run", results.path or results.manifest.source.name, "--players", players]
    words += ["--experiment", FORCE, *(word for card in cards[:_MOST_FORCED] for word in ("--card", card))]
    return command_line(words)
