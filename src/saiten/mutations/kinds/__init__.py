"""The built-in mutations, one to a module."""
