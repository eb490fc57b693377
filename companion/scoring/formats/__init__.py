"""The formats in which a table is kept: the text of a record, and the stored JSON."""
