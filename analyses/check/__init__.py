"""Auditing a game by playing it: thousands of times compiled, and a few times uncompiled with every step inspected."""
