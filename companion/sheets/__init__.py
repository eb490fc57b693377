"""From a Hearts score sheet, in whatever shape someone keeps it, to books.

`files` gives grids of cells. `columns` and `long_form` find blocks of scores in them by what Hearts
allows, `games` cuts the blocks into games, `reading` picks the reading that explains most, and
`books` enters it.
"""
