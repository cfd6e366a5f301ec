"""Intervals, agreement and paired comparison."""
