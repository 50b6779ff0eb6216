"""Putting a report, a replay or a listing on a page, a terminal or a spreadsheet."""
