"""The game record: read generously, written one way."""
