"""Lists and objects that were written out as text."""

import json
import re
import warnings
from ast import literal_eval
from typing import Any

_QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_TEXTS = re.compile(rf"\s*\[\s*+(?>(?:(?:{_QUOTED})\s*+,?\s*+)+)\]\s*")


def json_in(text: str) -> Any:
    """The list or object that a text is as JSON, or None."""
    try:
        return json.loads(text) if text.lstrip().startswith(("[", "{")) else None
    except (ValueError, RecursionError):
        return None


def list_in(text: str) -> list[str]:
    """The texts in a list as JSON, Python or NumPy writes one. Any other text has none."""
    if not text.lstrip().startswith("[") or not _TEXTS.fullmatch(text):
        return []
    try:
        with warnings.catch_warnings(action="error"):  # A stray backslash is no escape.
            return json_in(text) or [literal_eval(item) for item in re.findall(_QUOTED, text)]
    except (ValueError, SyntaxError):
        return []
