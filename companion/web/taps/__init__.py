"""The one path from a submitted form to its outcome, for tables and groups alike."""
