"""Builds the app for a phone alone, as a static site."""
