"""A table's history: its book of entries, the actions on that book, and the log of actions."""
