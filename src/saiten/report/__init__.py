"""Summaries and trials for people to read."""
