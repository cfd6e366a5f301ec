"""The suite file, and names to objects."""
