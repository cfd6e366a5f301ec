"""The SQLite store of replies, runs and trials."""
