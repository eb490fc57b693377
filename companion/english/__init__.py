"""From a sentence to the entries that it means. It is pure, and apart from the record's grammar.

Each doubtful word is read in every way, each reading is tried as every topic, and the rules throw
out what cannot have happened. Unless one outcome is then clearly the likeliest, it asks back.
"""
