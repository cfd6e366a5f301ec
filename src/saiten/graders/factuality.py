"""`factuality`: how an answer's facts relate to an expert's."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from pydantic import Field, field_validator

from saiten.core import Answer, Case, Verdict
from saiten.graders.judging import Judge
from saiten.graders.meaning.comparison import Kinship, compare
from saiten.graders.meaning.grader import MeaningGrader, MeaningOptions
from saiten.neural.entailment import Entailment


class FactualityOptions(MeaningOptions):
    """Options of `factuality`."""

    passing: tuple[Kinship, ...] = Field(("same", "superset", "immaterial"), min_length=1)
    """The relations that pass."""

    @field_validator("passing", mode="before")
    @classmethod
    def _listed(cls, given: Any) -> Any:
        return re.findall(r"\w+", given.lower()) if isinstance(given, str) else given


class Factuality(MeaningGrader[FactualityOptions]):
    """Gives the relation in `value`. Of several references, passing one is enough."""

    kind = "factuality"
    Options = FactualityOptions
    main_option = "passing"
    needs_reference = True

    async def vote(self, judge: Judge, case: Case, answer: Answer) -> Verdict:
        """One call for each reference, until one passes."""

        async def against(reference: str) -> Verdict:
            reply = await judge.ask(replace(case, references=(reference,)), answer)
            return self._verdict(reply["relation"], explanation=reply["explanation"])

        return await _best(case, against)

    async def read(self, model: Entailment, case: Case, answer: Answer) -> Verdict:
        """Each text's claims against the other text."""

        async def against(reference: str) -> Verdict:
            found = await compare(model, answer.text, reference, case.input, self.say)
            if found is None:
                return Verdict("unsure", explanation=self.say("nothing_to_compare"))
            relation, findings = found
            faults = [item.message for item in findings if relation not in self.options.passing]
            if relation in self.options.passing:
                findings = [replace(item, kind="note") for item in findings]
            explanation = " ".join([self.say(relation), *faults[:1], self.say("no_weighing")])
            return self._verdict(relation, explanation=explanation, findings=findings)

        return await _best(case, against)

    def _verdict(self, relation: Kinship, **details: Any) -> Verdict:
        passed = relation in self.options.passing
        return Verdict("pass" if passed else "fail", value=relation, **details)


async def _best(case: Case, against: Callable[[str], Awaitable[Verdict]]) -> Verdict:
    verdicts = []
    for reference in filter(str.strip, case.references):
        verdicts.append(await against(reference))
        if verdicts[-1].passed:
            return verdicts[-1]
    return next((verdict for verdict in verdicts if verdict.outcome == "unsure"), verdicts[0])
