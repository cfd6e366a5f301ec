"""Whether each parameter tells a model what to put in it."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from saiten.models.dialects import Path, subschemas
from saiten.suite.lint.enums import listed_values
from saiten.suite.lint.faults import LintFault
from saiten.text.normalise import narrow
from saiten.text.numbers import parse_unit

Node = Mapping[str, Any]

_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "enum", "const")
_COUNT_OR_RANGE = re.compile(
    r"\b(?:number of|how many|count|id|identifier|index|between|at (?:least|most)|up to)\b"
    r"|\d ?(?:[-–~〜]|to|から|[到至]) ?-?\d"
    r"|[件個个人回次枚台]数|[數数]量|[個人次筆]數|番号|[編编][號号]|単位|[單单]位|以[上下]",
    re.IGNORECASE,
)


def check_parameters(schema: Node) -> Iterator[LintFault]:
    """Every parameter, however deeply it is nested."""
    for path, node in subschemas(schema):
        parameters = {
            name: _forms(parameter, schema)
            for name, parameter in node.get("properties", {}).items()
            if isinstance(parameter, Mapping)
        }
        enums = (form.get("enum", ()) for forms in parameters.values() for form in forms)
        taken = {*parameters, *(str(value) for enum in enums for value in enum)}
        for name, forms in parameters.items():
            yield from _check(name, forms, (*path, "properties", name), taken)


def _check(name: str, forms: list[Node], path: Path, taken: set[str]) -> Iterator[LintFault]:
    """`taken` are the names and values of the parameters beside it, of which a text may speak."""
    text = next((d for form in forms if (d := form.get("description", "").strip())), "")
    if not text:
        yield LintFault("undescribed-parameter", path, {"name": name}, "error")
    types = {kind for form in forms for kind in _types(form)}
    keywords = {keyword for form in forms for keyword in form}
    if "string" in types and keywords.isdisjoint({"enum", "const", "pattern", "format"}):
        values = listed_values(narrow(text))
        if not taken.issuperset(values):
            listed = json.dumps(values, ensure_ascii=False)
            yield LintFault("missing-enum", path, {"name": name, "values": listed})
    unbounded = types & {"number", "integer"} and keywords.isdisjoint(_BOUNDS)
    if unbounded and not _has_unit_or_range(name, narrow(text)):
        yield LintFault("unbounded-number", path, {"name": name})


def _forms(parameter: Node, root: Node) -> list[Node]:
    """A parameter's schema, with its alternatives, its items and the definitions it refers to."""
    forms = [parameter]
    for form in forms:
        inner = [*form.get("anyOf", ()), *form.get("oneOf", ()), *form.get("allOf", ())]
        holder, _, name = form.get("$ref", "").removeprefix("#/").partition("/")
        definitions = root.get(holder) if holder in ("$defs", "definitions") else None
        inner += [form.get("items"), definitions and definitions.get(name)]
        seen = set(map(id, forms))
        forms.extend(item for item in inner if isinstance(item, Mapping) and id(item) not in seen)
    return forms


def _types(form: Node) -> list[str]:
    kinds = form.get("type", [])
    return [kinds] if isinstance(kinds, str) else list(kinds)


def _has_unit_or_range(name: str, description: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name)
    text = f"{words} {description[:2000]}"
    if _COUNT_OR_RANGE.search(text):
        return True
    spaced = re.findall(r"[A-Za-z]{2,}|[%°℃$€£¥]", text)
    # Unspaced text names a unit in brackets, before で, or as in 秒数 and 以公斤計.
    unspaced = re.findall(
        r"\((\w{1,8})\)|[、。を以](\w{1,8}?)[で計计為为]|([日天秒分年])[数數]", text
    )
    return any(parse_unit(word) for word in [*spaced, *map("".join, unspaced)])
