"""The screens and forms of Hearts."""
