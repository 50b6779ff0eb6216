"""Assemble!: draft a team of Heroes over six rounds of secret offers and open picks."""

from evenhand.kit import Game

from . import content, ending, invariants, knowledge, rounds, scoresheet, seeing, settings, vocabulary, words
from .records import MAX_PLAYERS, Breakdown, Counter, Move, State

GAME = Game(
    version=1,
    players=range(2, MAX_PLAYERS + 1),
    state=State,
    setup=rounds.setup,
    to_move=rounds.to_move,
    legal=rounds.legal,
    apply=rounds.apply,
    finish=ending.finish,
    imagine=knowledge.imagine,
    describe=words.describe,
    build=content.build,
    itemise=scoresheet.itemise,
    score_team=scoresheet.score_team,
    invariants=invariants.invariants,
    view=seeing.view,
    secret_moves=seeing.SECRET_MOVES,
    secret_lines=seeing.secret_lines,
    settings=settings.AssembleSettings,
    sheets={"heroes": settings.HeroRow, "teams": settings.TeamRow},
    column_words=vocabulary.COLUMN_WORDS,
    counters={
        Counter.UNO_TAKEN: "El Número Uno taken",
        Counter.TOKEN_MOVES: "The token changes hands",
        Counter.OFFERS_TAKEN_BACK: "Players take back their own offer",
        Counter.ABILITIES_USED: "Maverick abilities used",
    },
    breakdowns={
        Breakdown.UNO_BY_ROUND: "El Número Uno taken, by round",
        Breakdown.UNO_BY_SEAT: "El Número Uno taken, by seat",
        Breakdown.POINTS_BY_SOURCE: "Points by source, all players together",
        Breakdown.TEAM_SCORES: "Points from each Team Score, all players together",
    },
    actions={Move.UNO: "take El Número Uno", Move.RECRUIT: "recruit from the row", Move.SALVAGE: "salvage a discard"},
    sheds=(Move.OFFER, Move.DISCARD),
    assumed=settings.ASSUMED,
    length_unit="rounds",
)
