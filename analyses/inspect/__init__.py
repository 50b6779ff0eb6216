"""Looking closely at one game or one file: replays, checks, and reading cards back."""
