"""`contains`: the answer holds a reference, or a given text."""

from typing import Literal

from pydantic import field_validator

from saiten.core import Answer, Case, DataError, Finding, Verdict
from saiten.core.faults import ADDITION, OMISSION
from saiten.graders.base import BaseGrader
from saiten.loading.validation import Strict
from saiten.text.normalise import fold, occurs
from saiten.text.wording import Wording


class ContainsOptions(Strict):
    text: tuple[str, ...] = ()
    """What to look for. The default is the case's references."""

    require: Literal["any", "all", "none"] = "any"
    """How many of the texts the answer must hold."""

    case_sensitive: bool = False
    """Tell capitals from small letters."""

    @field_validator("text", mode="before")
    @classmethod
    def _one_or_several(cls, given: object) -> object:
        return (given,) if isinstance(given, str | int | float) else given

    @field_validator("text")
    @classmethod
    def _not_blank(cls, texts: tuple[str, ...]) -> tuple[str, ...]:
        if not all(map(fold, texts)):
            raise ValueError("a text to look for cannot be blank")
        return texts


class Contains(BaseGrader[ContainsOptions]):
    """Looks for whole words and whole numbers: 18 is not in 118, nor cat in category."""

    kind = "contains"
    Options = ContainsOptions
    main_option = "text"

    def check(self, case: Case) -> None:
        """There must be something to look for."""
        if not self._wanted(case):
            raise DataError("grader 'contains' needs a reference or the option 'text'.")

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """With `require: all`, a fail scores the share of the texts that it holds."""
        say = Wording("saiten.graders", "plain", self.setting.lang)
        wanted, require = self._wanted(case), self.options.require
        found = [text for text in wanted if occurs(text, answer.text, self.options.case_sensitive)]
        missing = [text for text in wanted if text not in found]
        if require == "none":
            faults = [Finding(ADDITION, say("holds", text=t), answer_text=t) for t in found]
        elif require == "all" or not found:
            faults = [Finding(OMISSION, say("lacks", text=t), source_text=t) for t in missing]
        else:
            faults = []
        if not faults:
            return Verdict("pass", value=found)
        score = len(found) / len(wanted) if require == "all" else 0.0
        return Verdict("fail", score, found, " ".join(f.message for f in faults), tuple(faults))

    def _wanted(self, case: Case) -> list[str]:
        return [text for text in self.options.text or case.references if fold(text)]
