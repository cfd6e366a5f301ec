"""Which JSON Schema keywords each provider takes. Requests and `saiten lint` both read this."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

Path = tuple[str | int, ...]

_NUMBER = frozenset({"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"})
_LENGTH = frozenset({"minLength", "maxLength"})
_COUNT = frozenset({"minItems", "maxItems"})
_RARE = frozenset(
    {"uniqueItems", "contains", "minContains", "maxContains", "minProperties", "maxProperties"}
    | {"propertyNames", "dependentRequired", "unevaluatedProperties", "unevaluatedItems", "not"}
)
_LOGIC = frozenset({"if", "then", "else", "dependentSchemas", "patternProperties"})
_STRICT = _RARE | _LOGIC | {"oneOf", "prefixItems"}
_FORMATS = frozenset(
    {"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}
)

_NAMED = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")
_UNNAMED = (
    *("items", "prefixItems", "additionalProperties", "contains", "propertyNames"),
    *("anyOf", "oneOf", "allOf", "not", "if", "then", "else"),
)


@dataclass(frozen=True)
class Dialect:
    """A provider's rules for a schema that it enforces."""

    rejects: frozenset[str] = frozenset()
    """Keywords that make the call fail."""
    ignores: frozenset[str] = frozenset()
    """Keywords that are accepted, but not enforced."""
    formats: frozenset[str] | None = None
    """The values of `format` that it takes, where it does not take all."""
    most_min_items: int | None = None
    closed: bool = False
    """The root must be an object, and every object must forbid other properties."""
    all_required: bool = False
    recursion: bool = True
    exact_case: bool = True
    """False where an enum's value may come back in another letter case."""

    def treatment(self, keyword: str, value: Any) -> Literal["rejects", "ignores"] | None:
        """What the provider does with a keyword that it does not enforce."""
        if keyword in self.rejects:
            return "rejects"
        if keyword == "format" and self.formats is not None and str(value) not in self.formats:
            return "rejects"
        if keyword == "minItems" and self.most_min_items is not None:
            return "rejects" if isinstance(value, int) and value > self.most_min_items else None
        return "ignores" if keyword in self.ignores else None


DIALECTS: Mapping[str, Dialect] = {
    "openai": Dialect(
        _STRICT | _LENGTH | {"allOf"}, formats=_FORMATS, closed=True, all_required=True
    ),
    # The server may be a gateway to OpenAI, so its rules hold, but local ones do enforce lengths.
    "openai-compatible": Dialect(
        _STRICT | {"allOf"}, formats=_FORMATS, closed=True, all_required=True
    ),
    "azure": Dialect(
        _STRICT | _NUMBER | _LENGTH | _COUNT | {"allOf", "pattern", "format"},
        closed=True,
        all_required=True,
    ),
    "anthropic": Dialect(
        _STRICT | _NUMBER | _LENGTH | {"maxItems"},
        formats=_FORMATS | {"uri"},
        most_min_items=1,
        closed=True,
        recursion=False,
        exact_case=False,
    ),
    "gemini": Dialect(
        ignores=_RARE | _LOGIC | _LENGTH | (_NUMBER - {"minimum", "maximum"}) | {"pattern", "allOf"}
    ),
    "ollama": Dialect(ignores=_RARE | _LOGIC | {"multipleOf"}),
    "hf": Dialect(ignores=_RARE | (_LOGIC - {"patternProperties"}), formats=_FORMATS | {"uri"}),
}


@dataclass(frozen=True, slots=True)
class Unsupported:
    """A keyword that a provider does not enforce. `path` leads to the schema that holds it."""

    path: Path
    keyword: str
    treatment: Literal["rejects", "ignores"]


def unsupported(schema: Mapping[str, Any], provider: str) -> list[Unsupported]:
    """Every keyword in `schema` that `provider`, a key of `DIALECTS`, rejects or ignores."""
    dialect = DIALECTS[provider]
    return [
        Unsupported(path, keyword, treatment)
        for path, node in subschemas(schema)
        for keyword, value in node.items()
        if (treatment := dialect.treatment(keyword, value))
    ]


def subschemas(schema: Any, path: Path = ()) -> Iterator[tuple[Path, Mapping[str, Any]]]:
    """`schema` and every schema inside it. A property named like a keyword is not taken for one."""
    if isinstance(schema, list):
        for index, item in enumerate(schema):
            yield from subschemas(item, (*path, index))
    elif isinstance(schema, Mapping):
        yield path, schema
        for keyword, value in schema.items():
            if keyword in _UNNAMED:
                yield from subschemas(value, (*path, keyword))
            elif keyword in _NAMED and isinstance(value, Mapping):
                for name, item in value.items():
                    yield from subschemas(item, (*path, keyword, name))
