"""Which options are played out for a learned bot, and which instructions may be carried out in doing so."""

from simulator.language.machine.cues import Foreseen
from simulator.language.machine.instructions import OPERANDS, Op
from simulator.language.machine.records import Content
from simulator.language.sequels import sites_with_hauls, sites_with_sequels
from simulator.language.translation.program import Program

# An operation that is not named here is never foreseen.
_BLIND = """HALT JUMP IF_EQUAL IF_UNEQUAL IF_LESS IF_AT_LEAST IF_NONE IF_ANY AGAIN COPY ADD SUBTRACT GET PUT CHANGE SEAT
    EITHER BOTH BUT NEXT_SEAT POP_SEAT PILE UNION PREFER ONLY INCLUDE COUNT END_CARD MOVE OFFER CALL RETURN LEAST MOST
    MULTIPLY DIVIDE COUNT_SEATS OWNED ALL_PILES TALLY_START TALLY SUMMARY OPTIONS EXPIRE GLANCED APPRAISE"""
_EXAMINES_SETS = """KEEP KEEP_NAME SHARED WITHOUT TOTAL FIRST POP MOVE_ALL OFFER_CARDS OFFER_NAMES KEEP_MARKED
    KEEP_EXTREME TWINS DISTINCT ONE_OF_EACH END_CARDS NEXT_GUISE MELDS PARTS"""
_EXAMINES_A_CARD = {  # and which operand that is
    Op.COLUMN: 2, Op.MARK: 2, Op.SET_MARK: 1, Op.PLAYED: 1, Op.CALL_TEXT: 1, Op.NAME: 1, Op.HOLDER: 1, Op.POSITION: 1,
    Op.TWINS: 2,
}  # fmt: skip
_MAY_REFILL = "DRAW REFILL"
_RECORDS = "TELL STANDINGS PLAY_AS STANDING CHECKPOINT CREDIT SNAG RAN TOOK"


def _operands(op: Op, roles: str) -> int:
    return sum(1 << place for place, role in enumerate(OPERANDS[op]) if role in roles)


def _foreseen(op: Op) -> Foreseen:
    if op in _EXAMINES_A_CARD:
        return Foreseen.IF_KNOWN
    ways = {
        Foreseen.ALWAYS: _BLIND,
        Foreseen.IF_KNOWN: _EXAMINES_SETS,
        Foreseen.UNLESS_REFILLED: _MAY_REFILL,
        Foreseen.AS_NOTHING: _RECORDS,
    }
    return next((way for way, names in ways.items() if op.name in names.split()), Foreseen.NEVER)


def lay_out_cautions(content: Content, program: Program) -> None:
    cues = content.cues
    cues.appraising = program.appraising
    cues.has_secret_counters = any(counter.is_secret for counter in program.tables.script.declared.counters)
    for op in Op:
        caution = cues.cautions[op]
        caution.foreseen = _foreseen(op)
        caution.cells = _operands(op, "nM")
        caution.sets = _operands(op, "sU")
        caution.cards = 1 << _EXAMINES_A_CARD[op] if op in _EXAMINES_A_CARD else 0
    for number, has_sequel in enumerate(sites_with_sequels(program)):
        cues.sites[number].is_played_out = has_sequel
    for number in sites_with_hauls(program):
        cues.sites[number].may_haul = True
