"""Reading card sheets as designers keep them.

`delimited`, `workbook` and `frames` each give a `Grid` of text. `header` finds its columns, `rows` tells its cards from
all else, and `reading` puts those together. Nothing here judges a value: `design` does that, for all cells at once.
"""
