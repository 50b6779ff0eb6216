"""`python -m evenhand`."""

from evenhand.commands import main

main()
