"""Stage 1, load: from a game's folder, with any variants and edits, to its checked design."""
