"""Parting a reply from the `<think>` text that models and local servers leave in it."""

import json
import re
from dataclasses import replace

from saiten.core import Answer, CallError
from saiten.text.code_blocks import unfenced

_TAGS = {"<think>": "</think>", "<thinking>": "</thinking>", "[THINK]": "[/THINK]"}
# Where a closing tag is only quoted: in a JSON string, in inline code, or in mid-sentence.
_QUOTED = (
    r"""(?:^\s*+|\[\s*+|"\s*+[:,]\s*+)"(?:[^"\\]|\\.)*+"""
    r"|`{tag}`|(?<=[a-z] ){tag}(?= [a-z]|[,.])"
)


class _Stripped(str):
    """Text whose reasoning has been dropped, so that any tag left in it is part of the answer."""

    __slots__ = ()


def without_reasoning(text: str) -> str:
    """What follows the reasoning. Some templates supply the opening tag, so it may be absent.

    Only the first closing tag outside a JSON string counts. A judge that quotes a tag from the
    answer under test therefore cannot have its own verdict cut away in favour of a forged one.
    """
    opened = _awaited(text)
    close = opened or _TAGS["<think>"]
    if close not in text:
        return "" if opened else text
    if _is_json(text):
        return text
    tag = re.escape(close)
    for match in re.finditer(f"{_QUOTED.format(tag=tag)}|(?P<tag>{tag})", text, re.DOTALL):
        if match["tag"]:
            return text[match.end() :].lstrip()
    return text.partition(close)[2].lstrip() if opened else text


def gradable(answer: Answer) -> Answer:
    """An answer and its rival without their reasoning. Raises `CallError` if that never ends.

    A second call changes nothing, so the engine, a grader and any grader inside it may each ask.
    """
    text, rival = _stripped(answer.text), answer.rival and _stripped(answer.rival)
    if (text, rival) == (answer.text, answer.rival):
        return answer
    return replace(answer, text=text, rival=rival)


def _stripped(text: str) -> str:
    if isinstance(text, _Stripped):
        return text
    if (close := _awaited(text)) and close not in text:
        raise CallError(f"The reply was cut off: its reasoning has no {close}.")
    kept = without_reasoning(text)
    # Only text with a tag left needs the mark; users' graders otherwise get a plain `str`.
    return _Stripped(kept) if _awaited(kept) or without_reasoning(kept) != kept else kept


def _awaited(text: str) -> str | None:
    """The tag that closes the reasoning with which `text` opens."""
    text = text.lstrip()
    return next((close for tag, close in _TAGS.items() if text.startswith(tag)), None)


def _is_json(text: str) -> bool:
    try:
        json.loads(unfenced(text), strict=False)
    except (ValueError, RecursionError):
        return False
    return True
