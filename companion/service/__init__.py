"""The use cases, shared by the screens, the API and the command line."""
