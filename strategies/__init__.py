"""Internal: how bots choose. Each kind of bot is a module, and `features` has one for each shipped game."""
