"""The quiz and the viewer."""
