"""The topics that games share. A topic turns a reading of a sentence into entries of one kind."""
