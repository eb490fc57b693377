"""The screens and forms of Queen Nazareen."""
