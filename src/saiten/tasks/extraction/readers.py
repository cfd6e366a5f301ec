"""The three ways to get a number out of a model. Each is `unsure` where it gets none."""

import re
from abc import abstractmethod
from dataclasses import replace
from typing import Any

from saiten.core import Answer, Case, Verdict
from saiten.graders.number import Number
from saiten.text.schemas import load_json
from saiten.text.wording import Wording

SHAPE: dict[str, Any] = {
    "type": "object",
    "properties": {
        "value": {
            "type": ["number", "null"],
            "description": "The number asked for, or null if it is not known.",
        }
    },
    "required": ["value"],
    "additionalProperties": False,
}

_USUAL_UNITS = "度|℃|°|degrees|円|元|$|dollars|人|名|people|個|个|分|minutes|kg|km|%"
_DIGITS = r"-?\d{1,30}(?:,\d{3}){0,10}(?:\.\d{1,30})?"


class NumberReader(Number):
    """The `number` grader, for which a reply with no number is a miss and not a wrong number."""

    async def grade(self, case: Case, answer: Answer) -> Verdict:
        """Only a wrong number fails."""
        verdict = await super().grade(case, answer)
        if verdict.outcome == "fail" and verdict.value is None:
            return Verdict("unsure", explanation=verdict.explanation)
        return verdict


class _Extractor(NumberReader):
    """Takes the number by its own means, and leaves only the comparison to `number`."""

    @abstractmethod
    def extract(self, case: Case, text: str) -> str | None:
        """The number in digits, if there is one."""

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        digits = self.extract(case, answer.text)
        if digits is None:
            say = Wording("saiten.tasks", "extraction", self.setting.lang)
            return Verdict("unsure", explanation=say(f"{self.kind}_missed"))
        return await super().mark(replace(case, input=""), Answer(digits))


class PatternReader(_Extractor):
    """What most scripts do: the first digits that have the expected unit.

    The tag `units` lists its spellings, separated by `|`. A currency sign may stand in front.
    """

    kind = "regex"

    def extract(self, case: Case, text: str) -> str | None:
        """The first match."""
        units = [unit.strip() for unit in (case.tags.get("units") or _USUAL_UNITS).split("|")]
        after = "|".join(map(re.escape, filter(None, units)))
        before = "|".join(re.escape(unit) for unit in units if unit in ("$", "€", "£", "¥"))
        found = re.search(rf"({_DIGITS}) ?(?:{after})|(?:{before or '(?!)'})({_DIGITS})", text)
        return found and (found[1] or found[2])


class ShapeReader(_Extractor):
    """The `value` of a reply that was asked for in `SHAPE`, and has been validated against it."""

    kind = "shape"

    def extract(self, case: Case, text: str) -> str | None:
        """None where the model said that it does not know."""
        value = load_json(text)["value"]
        return None if value is None else str(value)
