"""Moving tables and groups between databases, as a backup or as a `.companion` copy."""
