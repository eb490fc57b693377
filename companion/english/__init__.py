"""Turns a sentence of English into the entries that it means. Like `scoring`, it does no I/O.

`words` finds the likely readings of the sentence. Each topic, from `topics` or `games`, tries to
turn each reading into entries. `interpreter` drops the entries that the rules refuse, and then
picks the likeliest outcome, or asks a question if there is no clear winner or a word is left over.

Likelihood is measured in *doubt*: a penalty that is 0 for the obvious meaning, and that adds up.
"""
