"""The Flask app: its pages and its JSON API. docs/architecture.md describes the layers."""
