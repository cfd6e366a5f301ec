"""saiten grades answers, and shows how far each grader can be trusted."""

__version__ = "0.1.0"
