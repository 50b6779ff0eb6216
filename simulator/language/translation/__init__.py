"""From parsed sentences to instructions. Its modules call each other, as sentences nest."""
