"""Seeded edits that show what a grader misses."""
