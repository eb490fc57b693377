"""Finding the blocks of scores in a grid of cells, and reading what is written beside them."""
