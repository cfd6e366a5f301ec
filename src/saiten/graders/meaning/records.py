"""Catalogue data as lines of text, which an entailment model reads far better than JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any

NAME_FIELD = re.compile(
    r"(?:(?:product|item)[ _]?)?(?:name|title)|product"
    r"|(?:產品|产品|商品|製品)?(?:名稱|名称|名前|名)|品名",
    re.IGNORECASE,
)


def as_prose(text: str) -> str:
    """JSON objects, one or several, as a heading and a list each. Other text is left as it is."""
    rest, decoder, values = text.strip(), json.JSONDecoder(parse_float=str, parse_int=str), []
    at = 0
    try:
        while at < len(rest) and rest[at] in "[{":
            value, at = decoder.raw_decode(rest, at)
            values.append(value)
            while at < len(rest) and rest[at] in " \t\r\n,":
                at += 1
        return "\n".join(_lines(values, "")) if values and at == len(rest) else text
    except (ValueError, RecursionError):
        return text


def _lines(value: Any, label: str) -> Iterator[str]:
    if isinstance(value, dict):
        names = [v for k, v in value.items() if NAME_FIELD.fullmatch(k) and isinstance(v, str)]
        if names:
            yield f"\n# {names[0]}"
        elif label:
            yield f"\n# {label}" if _is_name(label) else f"- {label}:"
        for key, item in value.items():
            if not (names and item is names[0]):
                yield from _lines(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from _lines(item, label)
    elif value is not None:
        said = ("no", "yes")[value] if isinstance(value, bool) else value
        yield f"- {label.replace('_', ' ')}: {said}" if label else f"\n{said}"


def _is_name(key: str) -> bool:
    """Whether a key names the thing described, unlike `specs` or 規格."""
    return key != key.lower() or (not key.isascii() and len(key) > 3)
