"""Alembic's environment and scripts, which `schema.migrate` runs."""
