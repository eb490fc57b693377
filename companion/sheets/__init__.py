"""Reading a Hearts score sheet, in whatever shape someone keeps it.

`grid` turns a file into rows of cells. `layout` finds the blocks of scores in those rows. `games`
splits the blocks into games and makes a book of each. Start at `games.reader.read_sheet`.
"""
