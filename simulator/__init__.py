"""Internal: loading a game, compiling it, playing it in batches and storing what comes of them."""
