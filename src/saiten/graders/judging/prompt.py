"""A judge's data file: a prompt in each language, and the closed schema of its reply."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import Field

from saiten.core import Lang, SetupError, did_you_mean
from saiten.loading.documents import parse_yaml, read_document
from saiten.loading.validation import Strict, validate
from saiten.text.schemas import Schema
from saiten.text.templates import Template

BUILT_IN = Path(__file__).parent.parent / "prompts"

CASE_VARIABLES = frozenset({"input", "answer", "references", "context", "tags"})
"""What every judge's templates can use, besides what its built-in file does."""


class _File(Strict):
    system: str | dict[Lang, str]
    user: str | dict[Lang, str]
    reply_schema: dict[str, Any] | None = Field(None, alias="schema")


@dataclass(frozen=True)
class JudgePrompt:
    """A judge's file in one language. `schema` is None where the grader's options decide it.

    `earlier` is a schema that the grader used to ask for, and still reads. `added` are the fields
    that a user's copy has beyond those that the grader reads.
    """

    system: Template
    user: Template
    schema: Mapping[str, Any] | None
    earlier: Mapping[str, Any] | None = None
    added: frozenset[str] = frozenset()

    @classmethod
    def load(cls, kind: str, lang: Lang, copy: Path | None = None) -> "JudgePrompt":
        """The built-in file of a grader, or a user's changed copy of it."""
        original = _built_in(kind, lang)
        if copy is None:
            return original
        own = _compile(read_document(copy), lang, str(copy))
        _check_variables(own, original, copy)
        earlier = original.earlier if _follows_earlier(own, original) else None
        base = earlier or original.schema
        if own.schema is None:
            return cls(own.system, own.user, base, original.earlier)
        _check_schema(own.schema, base, copy)
        return replace(own, added=_fields(own.schema) - _fields(base))

    @property
    def variables(self) -> frozenset[str]:
        """The names that its templates use."""
        return self.system.variables | self.user.variables

    def digest(self, *more: str) -> str:
        """A short fingerprint of the templates, the schema and any further text."""
        whole = json.dumps([self.system.source, self.user.source, self.schema, *more])
        return hashlib.sha256(whole.encode()).hexdigest()[:12]


def closed_object(properties: Mapping[str, Any]) -> dict[str, Any]:
    """The schema of an object with these fields and no others, which every provider accepts."""
    return {
        "type": "object",
        "properties": dict(properties),
        "required": list(properties),
        "additionalProperties": False,
    }


@cache
def _built_in(kind: str, lang: Lang) -> JudgePrompt:
    path = BUILT_IN / f"{kind}.yaml"
    prompt = _compile(parse_yaml(path.read_text("utf-8"), path), lang, path.name)
    if (earlier := BUILT_IN / "earlier" / path.name).is_file():
        return replace(prompt, earlier=parse_yaml(earlier.read_text("utf-8"), earlier)["schema"])
    return prompt


def _follows_earlier(own: JudgePrompt, original: JudgePrompt) -> bool:
    """Whether a copy was made when the built-in file had its earlier schema."""
    if original.earlier is None or original.schema is None:
        return False
    retired = _fields(original.earlier) - _fields(original.schema)
    if own.schema is not None:
        fields = _fields(own.schema)
        return bool(retired & fields) and not _fields(original.schema) <= fields
    # A name without an underscore, such as "claims", may be no more than a word of the prompt.
    return any("_" in name and name in own.system.source + own.user.source for name in retired)


def _fields(schema: Mapping[str, Any] | None) -> frozenset[str]:
    fields = (schema or {}).get("properties")
    return frozenset(fields if isinstance(fields, Mapping) else ())


def _compile(data: Any, lang: Lang, where: str) -> JudgePrompt:
    if not isinstance(data, dict):
        raise SetupError(f"{where}: a judge's file has the keys 'system', 'user' and 'schema'.")
    file = validate(_File, data, where)

    def template(key: str, given: str | dict[Lang, str]) -> Template:
        source = given if isinstance(given, str) else given.get(lang)
        if source is None:
            raise SetupError(f"{where}: '{key}' has no text in '{lang}'. Add it, or change --lang.")
        return Template(source, f"{where}, '{key}'")

    return JudgePrompt(
        template("system", file.system), template("user", file.user), file.reply_schema
    )


def _check_variables(own: JudgePrompt, original: JudgePrompt, where: Path) -> None:
    known = sorted(CASE_VARIABLES | original.variables)
    if unknown := sorted(own.variables.difference(known)):
        raise SetupError(
            f"{where}: unknown variable '{unknown[0]}'. {did_you_mean(unknown[0], known)}"
        )
    if unseen := sorted((original.variables & {"answer", "rival"}) - own.variables):
        raise SetupError(f"{where}: the judge would not see the answer. Add {{{{ {unseen[0]} }}}}.")


def _check_schema(own: Mapping[str, Any], original: Mapping[str, Any] | None, where: Path) -> None:
    if original is None:
        raise SetupError(
            f"{where}: this grader builds its schema from its options. Remove 'schema'."
        )
    Schema(own, f"{where}, 'schema'")
    if not _keeps(own, original):
        fields = ", ".join(original["properties"])
        raise SetupError(
            f"{where}: 'schema' must stay closed and keep the fields that the grader reads "
            f"({fields}). It may add fields, and drop values from an enum."
        )


def _keeps(own: Any, original: Mapping[str, Any]) -> bool:
    """Whether every reply that follows `own` holds all that the grader reads."""
    if not isinstance(own, Mapping) or own.get("type") != original["type"]:
        return False
    if "enum" in original:
        return "enum" in own and all(value in original["enum"] for value in own["enum"])
    if "items" in original:
        return _keeps(own.get("items"), original["items"])
    return all(
        own.get("additionalProperties") is False
        and name in own.get("required", ())
        and _keeps(own.get("properties", {}).get(name), field)
        for name, field in original.get("properties", {}).items()
    )
