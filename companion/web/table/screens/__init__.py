"""The screens of a table. Each module here is one feature, and has a `blueprint`."""
