"""What is certain to go wrong: a broken schema, or one that the provider does not take."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from saiten.core import SetupError, Tool
from saiten.models.dialects import unsupported
from saiten.suite.lint.faults import Fault
from saiten.text.schemas import Schema

_HOSTED = ("openai", "azure", "anthropic", "gemini")


def check_schema(schema: Mapping[str, Any]) -> Iterator[Fault]:
    """Whether the parameters are a JSON Schema, and require only what they define."""
    try:
        Schema(schema, "parameters")
    except SetupError as error:
        yield Fault("invalid-schema", fields={"problem": error}, severity="error")
        return
    if schema.keys().isdisjoint({"$ref", "allOf", "anyOf", "oneOf", "patternProperties"}):
        for name in schema.get("required", ()):
            if name not in schema.get("properties", {}):
                yield Fault("undefined-required", ("required",), {"name": name}, "error")


def check_provider(tool: Tool, provider: str) -> Iterator[Fault]:
    """A keyword that the provider rejects is an error, and one that it ignores a warning."""
    allowed = r"[A-Za-z_][\w.:-]{0,63}" if provider == "gemini" else r"[\w-]{1,64}"
    if provider in _HOSTED and not re.fullmatch(allowed, tool.name, re.ASCII):
        yield Fault("invalid-name", fields={"provider": provider}, severity="error")
    for found in unsupported(tool.parameters, provider):
        fields = {"keyword": found.keyword, "provider": provider}
        if found.treatment == "ignores":
            yield Fault("ignored-keyword", found.path, fields)
        else:
            yield Fault("rejected-keyword", found.path, fields, "error")
