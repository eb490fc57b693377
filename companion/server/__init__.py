"""Serving the app on uvicorn, with live updates that hold no thread."""
