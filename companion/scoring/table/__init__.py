"""The state of one table, and what a game must define to be played at it."""
