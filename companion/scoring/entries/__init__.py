"""The entries that any game can use: dealing, rulings, payments and seats."""
