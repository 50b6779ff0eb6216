"""From the text of rules and cards to checked names and parsed sentences."""
