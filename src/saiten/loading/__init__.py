"""Brings things in by name or path: extras, catalogues, documents and users' functions."""
