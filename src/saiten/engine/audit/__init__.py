"""Audits: grade known-good answers and mutants of them, and count what each grader misses."""
