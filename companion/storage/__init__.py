"""The database: its models and migrations, and the only queries and commits."""
