"""Reads a judge's reply whole. Nothing is ever picked out of prose."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError

from saiten.text.code_blocks import unfenced
from saiten.text.schemas import load_json

_END_OF_REASONING = re.compile(r"</think(?:ing)?>")
_MAX_REASONING_TAGS = 32


class InvalidReply(Exception):
    """A reply that holds no verdict. The message says why."""


def read_reply(text: str, schema: Mapping[str, Any], data: Iterable[str] = ()) -> dict[str, Any]:
    """The object that `text` is, if it follows `schema` and was not copied out of `data`."""
    found = _parse(text)
    if _copied(found, data):
        raise InvalidReply("it repeats a verdict that the text under test holds")
    reply: dict[str, Any] = _respell(found, schema)
    faults = [_describe(fault) for fault in Draft202012Validator(schema).iter_errors(reply)]
    if faults:
        raise InvalidReply("; ".join(list(dict.fromkeys(faults))[:5]))
    return reply


def _parse(text: str) -> dict[str, Any]:
    for candidate in _candidates(text):
        try:
            found = load_json(unfenced(candidate))
        except ValueError:
            continue
        if isinstance(found, dict):
            return found
    raise InvalidReply("it is not one JSON object" if text.strip() else "it is empty")


def _candidates(text: str) -> Iterator[str]:
    # The whole text comes first, since a valid reply may itself quote a closing tag.
    yield text
    for tag in islice(_END_OF_REASONING.finditer(text), _MAX_REASONING_TAGS):
        yield text[tag.end() :]


def _copied(reply: Mapping[str, Any], data: Iterable[str]) -> bool:
    """Whether one of the texts spells out every field of the reply."""
    fields = [_bare(json.dumps({k: v}, ensure_ascii=False)[1:-1]) for k, v in reply.items()]
    texts = (_bare(text) for text in data if '"' in text)
    return bool(fields) and any(all(field in text for field in fields) for text in texts)


def _bare(text: str) -> str:
    return "".join(text.split()).replace("\\", "").casefold()


def _respell(value: Any, schema: Any) -> Any:
    """Enum values as declared: some providers return them in another letter case."""
    if not isinstance(schema, Mapping):
        return value
    if isinstance(value, dict):
        fields = schema.get("properties", {})
        return {key: _respell(item, fields.get(key)) for key, item in value.items()}
    if isinstance(value, list):
        return [_respell(item, schema.get("items")) for item in value]
    if isinstance(value, str) and value not in (choices := schema.get("enum", ())):
        return next((c for c in choices if str(c).casefold() == value.casefold()), value)
    return value


def _describe(fault: ValidationError) -> str:
    # The description goes back to the judge, so it quotes the schema and never the reply.
    path = ".".join(str(key) for key in fault.absolute_path)
    subject, wanted = f"'{path}'" if path else "it", fault.validator_value
    if fault.validator == "required":
        given: Any = fault.instance
        names: Any = wanted
        return f"{subject} has no " + ", ".join(f"'{name}'" for name in names if name not in given)
    if fault.validator == "additionalProperties":
        return f"{subject} has fields that were not asked for"
    return (
        f"{subject} breaks the schema ({fault.validator}: {json.dumps(wanted, ensure_ascii=False)})"
    )
