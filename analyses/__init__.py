"""Internal: which games to play, having them played, and what their sums show."""
