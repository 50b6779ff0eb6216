"""Stage 2, prepare: from what was asked to games that are ready to play, and the service that plays them."""
