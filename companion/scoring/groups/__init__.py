"""People who play together, with their tables, their standings and one running debt."""
