"""Finding the blocks of scores in a grid of cells, and reading what is written beside them.

This folder imports no game. Its caller passes the `HandRules` that tell hands from other numbers.
"""
