"""The forms in which a whole table is kept: the record, and the stored JSON."""
