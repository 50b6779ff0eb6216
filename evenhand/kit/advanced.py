"""What few games need.

`MAX_SCORE` is the furthest from zero that a score may be. `mix(key, counter)` is a hash, for noise that is the same
whenever a position comes up again. `compiled_form_of` gives a Python function another body in compiled rules.
`unchecked` drops the checks on indexes, in shipped games only.
`snag(world, number)` says that something went amiss in a game, with a number below `MAX_SNAGS`.
`WhichCard` and `WhichSeat` stand for `int` in a record, and tell a learned bot that the field holds a card or a seat.
"""

from simulator.kit.chance import mix
from simulator.kit.events import MAX_SCORE, MAX_SNAGS, snag
from simulator.kit.records import WhichCard, WhichSeat
from simulator.kit.rules import compiled_form_of, unchecked

__all__ = ["MAX_SCORE", "MAX_SNAGS", "WhichCard", "WhichSeat", "compiled_form_of", "mix", "snag", "unchecked"]
