"""What the screens, the API and the commands can do with stored tables and groups."""
