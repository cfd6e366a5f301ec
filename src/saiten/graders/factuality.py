"""`factuality`: how an answer's facts relate to an expert's."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, Literal, get_args

from pydantic import Field, field_validator
from rapidfuzz.fuzz import ratio

from saiten.core import Answer, Case, Finding, Verdict
from saiten.core.faults import ADDITION, CONTRADICTION, NOTE, OMISSION
from saiten.graders.judging import Judge
from saiten.graders.meaning.checks import FAULTS, Check
from saiten.graders.meaning.grader import MeaningGrader, MeaningOptions

Relation = Literal["same", "superset", "subset", "disagree", "immaterial"]
_NEAR_COPY = 65


class FactualityOptions(MeaningOptions):
    """Options of `factuality`."""

    passing: tuple[Relation, ...] = Field(("same", "superset", "immaterial"), min_length=1)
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
            relation, passing = reply["relation"], self.options.passing
            failing = [other for other in get_args(Relation) if other not in passing]
            if (score := judge.probability(passing, failing)) is not None:
                # Three relations that pass may together outweigh the likeliest one.
                given = judge.probabilities or {}
                relation = max(passing if score >= 0.5 else failing, key=lambda r: given.get(r, 0))
            return self._verdict(relation, score=score, explanation=reply["explanation"])

        return await _best(case, against)

    async def read(self, case: Case, answer: Answer) -> Verdict:
        """Each text's sentences against the other text."""

        async def against(reference: str) -> Verdict:
            theirs = await self.checked(reference, answer.text, case)
            if all(check.status == "no_claim" for check in theirs):
                return Verdict("unsure", explanation=self.say("nothing_to_compare"))
            return self._compared(await self.checked(answer.text, reference, case), theirs)

        return await _best(case, against)

    def _compared(self, ours: list[Check], theirs: list[Check]) -> Verdict:
        """By the sure differences; `unsure` where a close call could change the outcome."""
        relation, differences = self._relation(ours, theirs, FAULTS)
        at_worst, doubted = self._relation(ours, theirs, (*FAULTS, "unsure"))
        passed = relation in self.options.passing
        if passed != (at_worst in self.options.passing):
            notes = [replace(item, kind=NOTE) for item in doubted]
            explanation = self.say("close_call", difference=doubted[0].message)
            return Verdict("unsure", explanation=explanation, findings=tuple(notes))
        if relation == "same" != at_worst and passed and "immaterial" in self.options.passing:
            relation = "immaterial"
        findings = [replace(item, kind=NOTE) for item in differences] if passed else differences
        said = [self.say(relation), *(item.message for item in differences[:1] if not passed)]
        return self._verdict(relation, explanation=" ".join(said), findings=findings)

    def _relation(
        self, ours: list[Check], theirs: list[Check], counted: tuple[str, ...]
    ) -> tuple[Relation, list[Finding]]:
        added, missing = ([c for c in side if c.status in counted] for side in (ours, theirs))
        # An added claim conflicts only if it replaces a fact, or repeats one with a change.
        conflicts = [
            check
            for check in added
            if check.status == CONTRADICTION
            and (missing or ratio(check.quote, check.passage) >= _NEAR_COPY)
        ]
        if conflicts:
            return "disagree", [self._conflict(check, missing) for check in conflicts]
        lost = [Finding(OMISSION, self.say("omitted", source=c.quote), c.quote) for c in missing]
        more = [Finding(ADDITION, self.say("added", quote=c.quote), None, c.quote) for c in added]
        return "subset" if lost else "superset" if more else "same", lost + more

    def _conflict(self, check: Check, missing: list[Check]) -> Finding:
        facts = [other.quote for other in missing] or [check.passage]
        fact = max(facts, key=lambda text: ratio(text, check.quote))
        message = self.say("conflict", quote=check.quote, source=fact)
        return Finding(CONTRADICTION, message, fact, check.quote)

    def _verdict(self, relation: Relation, **details: Any) -> Verdict:
        passed = relation in self.options.passing
        return Verdict("pass" if passed else "fail", value=relation, **details)


async def _best(case: Case, against: Callable[[str], Awaitable[Verdict]]) -> Verdict:
    verdicts = []
    for reference in filter(str.strip, case.references):
        verdicts.append(await against(reference))
        if verdicts[-1].passed:
            return verdicts[-1]
    return next((verdict for verdict in verdicts if verdict.outcome == "unsure"), verdicts[0])
