"""Deduction by a player who is not sure that rivals chase.

`deduce` takes every Pursuer to close in, so a pawn that happens to come near twice looks guilty. Here each deal has
other explanations too: that one Pursuer is wandering or hiding the chase, or that nobody at the table chases. Moves
then convict a pawn only when they go on fitting a chase, while a kill rules out as much as ever.
"""

from evenhand.kit import rule, scratch
from evenhand.kit.sets import members
from simulator.games.assassincon.records import Content, Seat, Table

from .deals import Belief, Deals, add_up, temper, weigh_deals
from .deduction import ALL, settle_the_obvious
from .notes import LANES, Notes


@rule
def deduce_warily(table: Table, mine: Seat, content: Content, notes: Notes, belief: Belief, about: int = ALL) -> None:
    in_doubt = settle_the_obvious(table, mine, content, belief, about)
    if in_doubt:
        deals = scratch(Deals)
        weigh_deals(table, mine, content, notes, belief, deals, True)
        for deal in members(deals.possible):
            row = deals.evidence.rows[deal // LANES]
            row[deal % LANES] = temper(notes.doubt_of_all, row[deal % LANES])
        add_up(notes, deals, belief, in_doubt)
