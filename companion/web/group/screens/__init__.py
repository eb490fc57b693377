"""The screens of a group. Each module here is one feature, and has a `blueprint`."""
