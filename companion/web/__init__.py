"""The screens and the JSON API."""
