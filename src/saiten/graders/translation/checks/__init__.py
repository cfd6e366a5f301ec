"""The checks. Each looks for one kind of fault, and says how sure it is of what it finds."""
