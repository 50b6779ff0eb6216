"""Internal: the shipped games' data, a folder a game."""
