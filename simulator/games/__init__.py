"""The shipped games' rules, a module or a folder a game. Each defines `GAME`."""
