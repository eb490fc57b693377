"""The rules of each game, in a folder of its own, and the registry that lists the games."""
