"""Presents tables and groups as sentences, JSON, terminal text, spreadsheets and charts."""
