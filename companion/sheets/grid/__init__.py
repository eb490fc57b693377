"""From a file or pasted text to rows of cells, and what a single cell says."""
