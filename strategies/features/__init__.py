"""What each shipped game's bots can notice about a move. Each module defines `FEATURES`."""
