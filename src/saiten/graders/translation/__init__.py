"""Marks translations into English, from Japanese above all, and names what is missing."""

from saiten.graders.translation.grader import Translation

__all__ = ["Translation"]
