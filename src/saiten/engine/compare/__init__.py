"""Paired comparison of two runs, or of two models or graders in one run."""
