"""From blocks of scores to games of Hearts, and from those games to books."""
