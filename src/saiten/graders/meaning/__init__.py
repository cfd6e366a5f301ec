"""Compares what two texts state, with no judge: entailment, and checks of figures and names."""
