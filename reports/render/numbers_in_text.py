"""Columns that hold whatever a designer typed. A plain number in one of them goes to a spreadsheet as a number."""

from analyses.measures.cards import OWN

PLAIN_NUMBER = r"^-?(0|[1-9][0-9]{0,10})(\.[0-9]{0,3}[1-9])?$"  # which a spreadsheet shows just as it was typed


def holds_typed_values(column: str) -> bool:
    return column in ("from", "to", "tag") or column.startswith(("knob_", OWN))
