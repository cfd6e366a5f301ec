"""Reading the list that an answer gives: JSON, numbered or bulleted lines, or words in a line."""

import json
from typing import Any

import regex

from saiten.text.normalise import narrow, normalise

_MAX_WORDS = 6
"""More than this is a sentence, not an item."""

_FENCE = regex.compile(r"(?m)^[ \t]*```\w*[ \t]*$")
_CONCLUSION = regex.compile(
    r"(?im)(?:final (?:answer|list|ranking)|^[\W_]{0,6}answer|答え|答案)[* ]*:"
)
_MARKER = r"(?:[-*•+]\s|[・①-⑳]|\(?\d{1,3}(?:[.):、](?!\d)|位:?))"
_MARKED = regex.compile(rf"\s*(?:\*\*)?{_MARKER}\s*(.*)")
_INLINE_NUMBER = regex.compile(r"(?:^|(?<=[\s,;、]))\d{1,3}[.)](?!\d)")
_SEPARATOR = regex.compile(r"[,;、|→>]| / ")
_JOINER = regex.compile(r"(?i)(?:^|\s)(?:and|or)\s")
_LEAD_IN = regex.compile(
    r"(?is).*(?::|\b(?:are|is|includes?|be|try|like|such as|rhymes? with)\s|は)"
)
_REMARK = regex.compile(r"\s[-–—/\[]|[(:—]|(?<=\w\w)\.\s|[。!]")
_WRAPPING = " \t*_`\"“”‘’'「」『』[]."
_SENTENCE = regex.compile(r"^\W*(?:I|We)[ '’]|(?:ます|です|ません)\W*$|[:!?]\W*$")


def list_items(text: str) -> list[str]:
    """The items in order, repeats included. Empty where the text is no list."""
    text = _FENCE.sub("", narrow(text)).strip()
    if (declared := _from_json(text)) is not None:
        return declared
    text = _CONCLUSION.split(text)[-1].strip() or text
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    for read in (_numbered_in_line, _marked, _separated, _one_a_line):
        items = [item for part in read(lines) if (item := _clean(part))]
        if items and 2 * sum(map(_is_item, items)) > len(items):
            return [item for item in items if _is_item(item)]
    return []


def wanted_items(references: tuple[str, ...]) -> list[str]:
    """The right items: one for each reference, or those that a lone reference lists."""
    if len(references) == 1:
        text = narrow(references[0]).strip()
        parts = _from_json(text) or [
            part.strip(_WRAPPING) for part in regex.split("[,;、|\n]", text)
        ]
        return [part for part in parts if part.strip()]
    return [text for text in references if text.strip()]


def item_key(item: str) -> str:
    """What two items must share to be the same: case, width and edge punctuation do not count."""
    return item if item.isascii() and item.isalpha() and item.islower() else normalise(item)


def _from_json(text: str) -> list[str] | None:
    try:
        value: Any = json.loads(text) if text.startswith(("[", "{")) else None
    except (ValueError, RecursionError):
        return None
    if isinstance(value, dict):
        lists = [inner for inner in value.values() if isinstance(inner, list)]
        value = lists[-1] if lists else []
    if not isinstance(value, list):
        return None
    return [str(item) for item in value if isinstance(item, str | int | float)]


def _numbered_in_line(lines: list[str]) -> list[str]:
    for line in reversed(lines):
        if len(parts := _INLINE_NUMBER.split(line)) > 2:
            return [part.rstrip(" ,;、") for part in parts[1:]]
    return []


def _marked(lines: list[str]) -> list[str]:
    found = [match[1] for line in lines if (match := _MARKED.fullmatch(line))]
    return _separated(found) or found if len(found) == 1 else found


def _separated(lines: list[str]) -> list[str]:
    """The items of the line that has the most; of two such lines, the later."""
    best: list[str] = []
    for line in lines:
        head, *rest = _SEPARATOR.split(regex.sub(r"\([^()]*\)", "", line).rpartition(":")[2])
        *middle, last = rest or [head]
        parts = [head, *middle] if rest else []
        parts += _JOINER.split(_REMARK.split(last.strip())[0].removesuffix("です"), maxsplit=1)
        parts = _after_lead_in([part for part in parts if part.strip()])
        if len(parts) >= max(len(best), 2):
            best = parts
    # Beside more lines that are items, such a line is only their introduction.
    return best if len(best) >= len(_one_a_line(lines)) or len(lines) == 1 else []


def _after_lead_in(parts: list[str]) -> list[str]:
    """Drop the words that introduce a list, as in `Sure, five rhymes are hat`."""
    for at, part in enumerate(parts[:3]):
        lead = _LEAD_IN.match(part)
        # A single は may be part of a word in hiragana; before katakana it is a particle.
        if lead and (
            not lead[0].endswith("は") or regex.match(r"[「\p{Katakana}]|$", part[lead.end() :])
        ):
            return [part[lead.end() :], *parts[at + 1 :]]
    return parts


def _one_a_line(lines: list[str]) -> list[str]:
    if len(lines) == 1:
        words = lines[0].rpartition(":")[2].split()
        plain = all(word.isalpha() and word == word.lower() for word in words)
        return words if plain and len(words) > 2 else [lines[0].rpartition(":")[2]]
    return [line for line in lines if _is_item(line)]


def _clean(part: str) -> str:
    return _REMARK.split(part.strip(_WRAPPING), maxsplit=1)[0].strip(_WRAPPING)


def _is_item(text: str) -> bool:
    return len(text.split()) <= _MAX_WORDS and len(text) <= 100 and not _SENTENCE.search(text)
