"""Stage 3, play: one batch of games, from their deals to their rows and sums."""
