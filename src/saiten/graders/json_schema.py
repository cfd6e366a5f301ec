"""`json`: the answer is one JSON value, and follows a schema."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from saiten.core import Answer, Case, Finding, SetupError, Verdict
from saiten.core.faults import SCHEMA
from saiten.graders.base import BaseGrader, Setting
from saiten.loading.documents import parse_json, read_document
from saiten.loading.validation import Strict
from saiten.text.code_blocks import unfenced
from saiten.text.schemas import Schema, load_json
from saiten.text.wording import Wording


class JsonOptions(Strict):
    shape: dict[str, Any] | str | None = Field(None, alias="schema")
    """A JSON Schema, or the JSON or YAML file that holds one. Without it, any JSON passes."""

    allow_fence: bool = False
    """Accept JSON inside a Markdown code fence, with nothing around it."""


class Json(BaseGrader[JsonOptions]):
    """Passes what a strict parser would take. Nothing is fished out of prose."""

    kind = "json"
    Options = JsonOptions
    main_option = "schema"

    def __init__(
        self, options: Mapping[str, Any] | None = None, setting: Setting | None = None
    ) -> None:
        super().__init__(options, setting)
        given: Any = self.options.shape
        where = "Grader 'json'"
        if isinstance(given, str) and given.lstrip().startswith("{"):
            given = parse_json(given, where)
        elif isinstance(given, str):
            where, given = given, read_document(self.setting.base / given)
            if not isinstance(given, dict):
                raise SetupError(f"{where}: a JSON Schema is an object.")
        self._schema = None if given is None else Schema(given, where)

    @property
    def recipe(self) -> Mapping[str, Any]:
        """With the schema itself, since a file may change under its name."""
        return {**super().recipe, "schema": self._schema.source if self._schema else None}

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """Each breach of the schema is a finding."""
        say = Wording("saiten.graders", "plain", self.setting.lang)
        text = unfenced(answer.text)
        if text != answer.text.strip() and not self.options.allow_fence:
            return Verdict("fail", explanation=say("fenced"))
        try:
            value = load_json(text)
        except ValueError as error:
            return Verdict("fail", explanation=say("not_json", problem=error))
        if problems := self._schema.problems(value) if self._schema else []:
            findings = tuple(Finding(SCHEMA, problem) for problem in problems)
            message = say("off_schema", problem="; ".join(problems[:3]))
            return Verdict("fail", explanation=message, findings=findings)
        return Verdict("pass")
