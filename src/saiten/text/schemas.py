"""JSON as models write it, and its validation against a JSON Schema, with no network access."""

import json
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NoReturn

from saiten.core import SetupError

MAX_PROBLEMS = 20
_DATA_KEYWORDS = ("const", "default", "enum", "examples")
_NAMED_SCHEMAS = ("properties", "patternProperties", "$defs", "definitions")


class Schema:
    """A checked JSON Schema: draft 2020-12, unless it names another. `where` names it in errors.

    A `$ref` may point only inside the schema. Formats that jsonschema knows are enforced.
    """

    def __init__(self, schema: Mapping[str, Any], where: str = "The schema") -> None:
        from jsonschema import Draft202012Validator, SchemaError
        from jsonschema.validators import validator_for
        from referencing import Registry
        from referencing.exceptions import Unresolvable
        from referencing.jsonschema import DRAFT202012

        self.source = dict(schema)
        try:
            named = isinstance(self.source.get("$schema"), str)
            dialect = validator_for(self.source if named else {}, default=Draft202012Validator)
            dialect.check_schema(self.source)
        except SchemaError as error:
            problem = f"{error.json_path}: {_short(error.message)}"
            raise SetupError(f"{where}: not a valid JSON Schema: {problem}.") from None
        except RecursionError:
            raise SetupError(f"{where}: nested too deeply.") from None
        # An explicit registry has no way to retrieve anything; the default one would fetch.
        registry: Registry[Any] = Registry()
        resolver = registry.resolver_with_root(DRAFT202012.create_resource(self.source))
        for target in _references(self.source):
            try:
                resolver.lookup(target)
            except Unresolvable:
                raise SetupError(
                    f"{where}: the $ref '{target}' is not in this schema, and none is ever "
                    "fetched. Copy its definition into $defs."
                ) from None
        self._validator = dialect(
            self.source, registry=registry, format_checker=dialect.FORMAT_CHECKER
        )

    def problems(self, value: Any) -> list[str]:
        """What is wrong with `value`, each with its path. Empty where it is valid."""
        try:
            errors = list(islice(self._validator.iter_errors(value), MAX_PROBLEMS))
        except RecursionError:
            return ["$: nested too deeply"]
        return [f"{error.json_path}: {_short(error.message)}" for error in errors]


def load_json(text: str) -> Any:
    """Parse one JSON value, or raise `ValueError`. NaN and a repeated key are not accepted."""
    try:
        return json.loads(text, parse_constant=_no_constant, object_pairs_hook=_unique_keys)
    except RecursionError:
        raise ValueError("nested too deeply") from None


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON value")


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise ValueError(f"the key '{key}' appears twice")
        members[key] = value
    return members


def _references(node: Any) -> Iterator[str]:
    if isinstance(node, list):
        for item in node:
            yield from _references(item)
    elif isinstance(node, Mapping):
        for key, value in node.items():
            if key == "$ref" and isinstance(value, str):
                yield value
            elif key in _NAMED_SCHEMAS and isinstance(value, Mapping):
                yield from _references(list(value.values()))
            elif key not in _DATA_KEYWORDS:
                yield from _references(value)


def _short(message: str) -> str:
    """Messages quote the whole value first, and say what is wrong with it last."""
    return message if len(message) <= 240 else f"{message[:100]} … {message[-130:]}"
