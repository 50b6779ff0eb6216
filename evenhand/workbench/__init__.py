"""The workbench: a local web app over the same service, analyses and chapters as the commands.

`state` holds all that it knows and does, and has no NiceGUI in it. `screens` draws that, and `server` serves them.
"""
