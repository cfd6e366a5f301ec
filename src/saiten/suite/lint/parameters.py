"""Whether each parameter tells a model what to put in it."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from saiten.models.dialects import Path, subschemas
from saiten.suite.lint.faults import Fault
from saiten.text.normalise import narrow
from saiten.text.numbers import parse_unit

Node = Mapping[str, Any]

_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "enum", "const")
_EXAMPLE = re.compile(
    r"(?:\be\.g\b|\b(?:for example|for instance|such as|like|examples?)\b|例[:えは如]|比如|譬如)"
    r"[^;。]{0,300}"
    r"|[^.;。]{0,300}(?:\betc\b|など|等)",
    re.IGNORECASE,
)
_QUOTED = re.compile(
    r"""(?<![A-Za-z])(['"`])([^'"`\n]{1,30})\1|[「『“‘]([^」』”’\n]{1,30})[」』”’]"""
)
_ITEM = r"[^\s,、/|:;.。()]{1,24}?"
_JOIN = r"(?:,? or |, ?| ?[/|、] ?| ?(?:または|もしくは|或者?|か) ?)"
_RUN = rf"({_ITEM}(?:{_JOIN}{_ITEM}){{1,20}})"
_LISTED = re.compile(
    rf"(?:\b(?:one of|either|can be|must be|values?(?: are)?|options?(?: are)?):? "
    rf"|[:(] ?|可[選选]值?[為为是有]?:?)"
    rf"{_RUN}(?:[.。);]|$|の(?:いずれか|どちらか|どれか)|之一)"
    rf"|(?:^|[。は、] ?){_RUN} ?(?:の(?:いずれか|どちらか|どれか)|(?:其中)?之一)"
    r"|(?:^|[,.] )([\w-]{1,24}(?:, [\w-]{1,24}){0,20},? or [\w-]{1,24})\.?$",
    re.IGNORECASE,
)
_COUNT_OR_RANGE = re.compile(
    r"\b(?:number of|how many|count|id|identifier|index|between|at (?:least|most)|up to)\b"
    r"|\d ?(?:[-–~〜]|to|から|[到至]) ?-?\d"
    r"|[件個个人回次枚台]数|[數数]量|[個人次筆]數|番号|[編编][號号]|単位|[單单]位|以[上下]",
    re.IGNORECASE,
)


def check_parameters(schema: Node) -> Iterator[Fault]:
    """Every parameter, however deeply it is nested."""
    for path, node in subschemas(schema):
        for name, parameter in node.get("properties", {}).items():
            if isinstance(parameter, Mapping):
                yield from _check(name, _forms(parameter, schema), (*path, "properties", name))


def _check(name: str, forms: list[Node], path: Path) -> Iterator[Fault]:
    text = next((d for form in forms if (d := form.get("description", "").strip())), "")
    if not text:
        yield Fault("undescribed-parameter", path, {"name": name}, "error")
    types = {kind for form in forms for kind in _types(form)}
    keywords = {keyword for form in forms for keyword in form}
    if "string" in types and keywords.isdisjoint({"enum", "const", "pattern", "format"}):
        values = _listed_values(narrow(text))
        if len(values) > 1:
            listed = json.dumps(values, ensure_ascii=False)
            yield Fault("missing-enum", path, {"name": name, "values": listed})
    unbounded = types & {"number", "integer"} and keywords.isdisjoint(_BOUNDS)
    if unbounded and not _has_unit_or_range(name, narrow(text)):
        yield Fault("unbounded-number", path, {"name": name})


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


def _listed_values(description: str) -> list[str]:
    """The values that a description gives as the only ones. Examples are not such a list."""
    text = _EXAMPLE.sub("", description[:2000]).strip()
    quoted = list(dict.fromkeys(plain or wide for _, plain, wide in _QUOTED.findall(text)))
    if len(quoted) > 1:
        return quoted
    listed = _LISTED.search(text)
    if not listed or re.search(r"(?i)format|yyyy|形式|格式", text):
        return []
    return list(dict.fromkeys(re.split(_JOIN, listed[listed.lastindex or 0])))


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
