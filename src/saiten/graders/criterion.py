"""`criterion`: a judge answers one yes/no question about the answer."""

from pydantic import Field

from saiten.core import Answer, Case, Verdict
from saiten.graders.judging import Judge, JudgedGrader, JudgeOptions


class CriterionOptions(JudgeOptions):
    """Options of `criterion`."""

    question: str = Field(pattern=r"\S")
    """A yes/no question, or a statement, for which yes means that the answer passes."""


class Criterion(JudgedGrader[CriterionOptions]):
    """Passes an answer of which the judge says yes."""

    kind = "criterion"
    Options = CriterionOptions
    main_option = "question"

    async def vote(self, judge: Judge, case: Case, answer: Answer) -> Verdict:
        """The judge's own verdict and explanation."""
        reply = await judge.ask(case, answer, {"question": self.options.question})
        return Verdict(reply["verdict"], explanation=reply["explanation"])
