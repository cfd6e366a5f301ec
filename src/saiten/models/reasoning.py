"""Parting a reply from the `<think>` text that local servers leave in it."""

import json
import re

from saiten.text.code_blocks import unfenced

_OPEN, _CLOSE = "<think>", "</think>"

# A closing tag, or else text in which one is only quoted: a JSON string, or inline code.
_TAG_OR_QUOTED = re.compile(
    r"""(?:^\s*+|\[\s*+|"\s*+[:,]\s*+)"(?:[^"\\]|\\.)*+|`</think>`|(?P<tag></think>)""", re.DOTALL
)


def without_reasoning(text: str) -> str:
    """What follows the reasoning. Some templates supply the opening tag, so it may be absent.

    Only the first closing tag outside a JSON string counts. A judge that quotes a tag from the
    answer under test therefore cannot have its own verdict cut away in favour of a forged one.
    """
    opened = text.lstrip().startswith(_OPEN)
    if _CLOSE not in text:
        return "" if opened else text
    if _is_json(text):
        return text
    for match in _TAG_OR_QUOTED.finditer(text):
        if match["tag"]:
            return text[match.end() :].lstrip()
    return text.partition(_CLOSE)[2].lstrip() if opened else text


def _is_json(text: str) -> bool:
    try:
        json.loads(unfenced(text), strict=False)
    except (ValueError, RecursionError):
        return False
    return True
