"""`exact`: the answer is one of the references, however it was typed."""

from saiten.core import Answer, Case, Verdict
from saiten.graders.base import BaseGrader
from saiten.loading.validation import Strict
from saiten.text.normalise import normalise
from saiten.text.wording import Wording


class ExactOptions(Strict):
    case_sensitive: bool = False
    """Tell capitals from small letters."""


class Exact(BaseGrader[ExactOptions]):
    """Passes an answer that equals a reference but for width, case, quotes and edge punctuation."""

    kind = "exact"
    Options = ExactOptions
    needs_reference = True

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """Compare the folded answer with each folded reference."""
        keep_case = self.options.case_sensitive
        given = normalise(answer.text, keep_case)
        if given and any(given == normalise(text, keep_case) for text in case.references):
            return Verdict("pass")
        say = Wording("saiten.graders", "plain", self.setting.lang)
        return Verdict("fail", explanation=say("expected", expected=" | ".join(case.references)))
