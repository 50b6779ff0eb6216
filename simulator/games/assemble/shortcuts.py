"""The parts of the content that only restate the rest, in forms that are quicker to score from."""

import numpy as np

from evenhand.kit import raw

from .records import JOINS, LEAVES, NEARBY, TURNS, Against, Clause, Content, Gist


def fill_in(content: Content, faces: int) -> None:
    adds = raw(content.faces)["tallies"][:faces]
    heroes = raw(content.faces)["hero"][:faces]
    changes = raw(content.changes)
    changes[JOINS : JOINS + faces] = adds
    changes[LEAVES : LEAVES + faces] = -adds
    changes[TURNS : TURNS + faces] = adds - adds[heroes]
    most_added = adds.max(axis=0)
    for face, number in enumerate(heroes.tolist()):
        gist, hero = content.face_gists[face], content.heroes[number]
        gist.hero = number
        gist.is_wild = hero.wild_faces > 0
        gist.specials = hero.special_count
        if hero.clause_count == 1:
            _summarise(gist, hero.clauses[0], most_added)
    for row in range(content.team_score_count):
        group = content.team_scores[row]
        if not group.per_hero and not group.least_members:
            _summarise(content.team_gists[row], group.clause, most_added)


def _summarise(gist: Gist, clause: Clause, most_added: np.ndarray) -> None:
    count = clause.count
    is_one_tally = count.short and count.first == count.last
    gist.is_simple = is_one_tally and most_added[count.first] <= NEARBY and not clause.condition.applies
    gist.tally = count.first if clause.against < Against.LEFT else 0
    gist.zero = clause.zero
    gist.against = clause.against
    gist.rivals_tally = count.first
    gist.floor = clause.floor
