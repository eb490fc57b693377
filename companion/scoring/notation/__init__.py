"""The grammar of entries. Many spellings are read, and one is written."""
