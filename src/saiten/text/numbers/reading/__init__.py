"""Which of a reply's numbers is its answer. `reader` decides; the other modules gather evidence."""
