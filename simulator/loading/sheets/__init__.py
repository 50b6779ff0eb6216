"""Reading card sheets as designers keep them.

`delimited`, `workbook` and `frames` each give a `Grid` of text. `choosing` picks a tab, `header` finds its columns,
`rows` tells its cards from all else, `values` reads their numbers and `notes` says what was guessed. `reading` puts
those together. Nothing here judges a value: `checking` does that, for all cells at once.
"""
