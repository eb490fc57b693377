"""The grammar of entries: read generously, written one way."""
