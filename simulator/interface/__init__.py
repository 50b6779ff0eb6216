"""What a game declares: its rules, its settings and sheets, and what reports need to know of it."""
