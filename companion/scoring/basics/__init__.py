"""The small things that every other layer uses: cards, names, options, limits and errors."""
