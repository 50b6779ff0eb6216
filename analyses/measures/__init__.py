"""Stage 4, measure: from sums to tables and verdicts. Nothing here plays a game."""
