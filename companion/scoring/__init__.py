"""The rules of the games, as pure functions: standard library only, and no clock or I/O."""
