"""The grader: it reads the answer without sight of the reference, and only then compares."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import Field

from saiten.core import Answer, Case, Finding, Verdict
from saiten.core.faults import MATH
from saiten.graders.base import BaseGrader, Setting
from saiten.graders.math.process import algebra
from saiten.loading.extras import require
from saiten.loading.validation import Strict
from saiten.text.expressions import as_latex, stated_expression, without_unit
from saiten.text.wording import Wording

MAX_EXPRESSION = 1000
"""Characters. The parser's time grows much faster than its input."""


class MathOptions(Strict):
    timeout: float = Field(10, gt=0, le=3600)
    """Seconds that one comparison may take."""


class Math(BaseGrader[MathOptions]):
    """Compares by `math-verify`, in a process that can be stopped."""

    kind = "math"
    Options = MathOptions
    needs_reference = True
    costly = True

    def __init__(
        self, options: Mapping[str, Any] | None = None, setting: Setting | None = None
    ) -> None:
        super().__init__(options, setting)
        require("math", "The grader 'math'")

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """What cannot be read or parsed is `unsure`, and a comparison that stalls an `error`."""
        say = Wording("saiten.graders", "plain", self.setting.lang)
        read = stated_expression(answer.text, case.input)
        # "There is none" may be the right answer, where the reference is in words too.
        if read == "" and all(re.search(r"\d", text) for text in case.references):
            return Verdict("fail", explanation=say("math_none"))
        if not read or len(read) > MAX_EXPRESSION:
            return Verdict("unsure", explanation=say("math_unread"))
        # A reference may be a worked solution, with its own boxed answer.
        wanted = [stated_expression(t) or as_latex(t) for t in case.references if t.strip()]
        results = [await self._compare(reference, read) for reference in wanted]
        expected = " | ".join(wanted)
        if "equal" in results:
            return Verdict("pass", value=read, explanation=say("read", read=read))
        if "stalled" in results:
            return Verdict("error", explanation=say("math_slow", seconds=self.options.timeout))
        if "unknown" in results:
            return Verdict("unsure", explanation=say("math_unknown", read=read, expected=expected))
        message = say("other_value", read=read, expected=expected)
        finding = Finding(MATH, message, correction=expected)
        return Verdict("fail", value=read, explanation=message, findings=(finding,))

    async def _compare(self, reference: str, read: str) -> str:
        """A unit on one side alone is passed over. Two that differ are not converted."""
        (wanted, wanted_unit), (given, given_unit) = without_unit(reference), without_unit(read)
        if wanted_unit and given_unit and wanted_unit != given_unit:
            return "unknown"
        return await algebra().compare(wanted, given, self.options.timeout)
