"""Reads the words of a sentence as names, numbers, cards and phrases, in every likely way."""
