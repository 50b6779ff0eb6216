"""Internal: how bots choose. `weighing` is generic; `features` has a module for each game."""
