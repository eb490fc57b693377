"""Everything under /t/KEY and /api/tables."""
