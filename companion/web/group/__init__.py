"""Everything under /g/KEY and /api/groups."""
