"""What is certain to go wrong: a broken schema, or one that the provider does not take."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from saiten.core import SetupError, Tool
from saiten.models.dialects import DIALECTS, unsupported
from saiten.suite.lint.faults import LintFault
from saiten.text.schemas import Schema

_HOSTED = ("openai", "azure", "anthropic", "gemini")


def check_schema(schema: Mapping[str, Any]) -> Iterator[LintFault]:
    """Whether the parameters are a JSON Schema, and require only what they define."""
    try:
        Schema(schema, "parameters")
    except SetupError as error:
        yield LintFault("invalid-schema", fields={"problem": error}, severity="error")
        return
    if (kind := schema.get("type", "object")) != "object":
        problem = f"parameters: the type is {kind!r}, and must be 'object'."
        yield LintFault("invalid-schema", fields={"problem": problem}, severity="error")
        return
    if schema.keys().isdisjoint({"$ref", "allOf", "anyOf", "oneOf", "patternProperties"}):
        for name in schema.get("required", ()):
            if name not in schema.get("properties", {}):
                yield LintFault("undefined-required", ("required",), {"name": name}, "error")


def check_provider(tool: Tool, provider: str) -> Iterator[LintFault]:
    """A keyword that the provider rejects is an error, and one that it ignores a warning."""
    allowed = r"[A-Za-z_][\w.:-]{0,127}" if provider == "gemini" else r"[\w-]{1,64}"
    if provider in _HOSTED and not re.fullmatch(allowed, tool.name, re.ASCII):
        yield LintFault("invalid-name", fields={"provider": provider}, severity="error")
    for found in unsupported(tool.parameters, provider):
        fields = {"keyword": found.keyword, "provider": provider}
        if found.treatment == "ignores":
            yield LintFault("ignored-keyword", found.path, fields)
        else:
            yield LintFault("rejected-keyword", found.path, fields, "error")


def check_request(tools: Sequence[Tool], provider: str) -> Iterator[LintFault]:
    """The limits on all the strict tools of one request. Without strict, they do not apply."""
    for what, count, most in DIALECTS[provider].exceeded([tool.parameters for tool in tools]):
        yield LintFault(
            f"too-many-{what}", fields={"provider": provider, "count": count, "most": most}
        )
