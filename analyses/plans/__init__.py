"""Which games each command plays, and the files that it makes of them."""
