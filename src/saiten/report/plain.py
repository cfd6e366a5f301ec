"""Users' and models' text in a terminal, where it must stay text."""

import re

from rich.console import Console, RenderableType
from rich.text import Text

# Escape sequences, overrides of text direction, and what is no character in UTF-8 or XML.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """The text with whatever could steer a terminal shown as an escape."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def plain(text: str, style: str = "") -> Text:
    """The text on one line, for Rich, with no markup read in it."""
    return Text(printable(" ".join(text.split())), style)


def as_text(view: RenderableType) -> str:
    """A view for a pipe or a log: wide, with no colour and no padding at the ends of lines."""
    lines = Console(width=120, highlight=False).render_lines(view, pad=False)
    return "\n".join("".join(segment.text for segment in line).rstrip() for line in lines)
