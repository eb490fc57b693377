"""Coins: what one is worth, who owes what, and the payments that settle it."""
