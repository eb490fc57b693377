"""A table's past: its book of entries, the actions on that book, and their fold."""
