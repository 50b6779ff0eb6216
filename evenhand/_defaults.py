"""Defaults that the commands and the Python API share."""

GAMES = 100_000
SEED = 1
CHECKED_GAMES = 2_000
