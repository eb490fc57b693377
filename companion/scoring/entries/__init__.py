"""The entries that belong to no one game."""
