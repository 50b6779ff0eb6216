"""Plain-Python models, written from the rules alone, that the fast engine is tested against."""
