"""`faithfulness`: does the answer keep to its context?"""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from pydantic import Field

from saiten.core import Answer, Case, Finding, SetupError, Verdict
from saiten.core.faults import CONTRADICTION, NOTE, OMISSION, UNSUPPORTED
from saiten.graders.base import Setting
from saiten.graders.judging import Judge
from saiten.graders.judging.judge import as_text, context_of
from saiten.graders.judging.quotes import one_of, quotes_of
from saiten.graders.meaning.checks import FAULTS, Check
from saiten.graders.meaning.grader import MeaningGrader, MeaningOptions
from saiten.text.normalise import narrow
from saiten.text.sentences import split_sentences

_COUNTS = ("supported", "questions_answered", "questions_unanswered")
_EARLIER_COUNTS = ("claims", "questions_answered", "questions_asked")
_CLAIMS_IN_A_SENTENCE = 3
_EDGES = " \t\n\"'“”‘’「」『』.,;:!?。、…"
_ONE_QUOTE_STYLE = str.maketrans(dict.fromkeys('‘’“”"「」', "'"))


class FaithfulnessOptions(MeaningOptions):
    """Options of `faithfulness`."""

    threshold: float = Field(1, gt=0, le=1)
    """The share of the claims that must be supported."""

    complete: bool = False
    """Also fail an answer that leaves one of the user's questions unanswered. Needs a judge."""

    abstention: Literal["pass", "fail", "unsure"] = "unsure"
    """The outcome for an answer that claims nothing, such as a plain "I don't know"."""


class Faithfulness(MeaningGrader[FaithfulnessOptions]):
    """Scores the share of an answer's claims that its context supports."""

    kind = "faithfulness"
    Options = FaithfulnessOptions
    main_option = "threshold"

    def __init__(
        self, options: Mapping[str, Any] | None = None, setting: Setting | None = None
    ) -> None:
        super().__init__(options, setting)
        if self.options.complete and not self.judges:
            raise SetupError(
                "Grader 'faithfulness': only a judge can count the questions answered, which "
                "'complete' needs. Name one with --judge PROVIDER/MODEL."
            )

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """A context may come with the answer, so its absence shows only here."""
        if context_of(case, answer) is None:
            return Verdict("error", explanation=self.say("no_context"))
        return await super().mark(case, answer)

    async def vote(self, judge: Judge, case: Case, answer: Answer) -> Verdict:
        """The judge quotes the faulty claims and counts the rest. Flags and totals follow."""
        text = as_text(answer)
        reply = await judge.ask(
            case, answer, check=partial(_problem, answer=text), narrow=partial(_narrow, answer=text)
        )
        problems = {_locate(item["quote"], text): item["problem"] for item in reply["unsupported"]}
        findings = []
        for quote, problem in problems.items():
            kind = CONTRADICTION if problem == "contradicted" else UNSUPPORTED
            findings.append(Finding(kind, self.say(kind, quote=quote), answer_text=quote))
        value = {key: reply[key] for key in reply if key not in ("explanation", "unsupported")}
        if not _is_earlier(reply):
            claims = value.pop("supported") + len(findings)
            answered = value.pop("questions_answered")
            asked = answered + value.pop("questions_unanswered")
            value |= _value(claims, findings, asked, answered)
        count = max(value["claims"], len(findings))
        verdict = self._verdict(count, len(findings), findings, value, reply["explanation"])

        asked, answered = value["questions_asked"], value["questions_answered"]
        if asked:
            verdict = replace(verdict, metrics={"questions_answered": answered / asked})
        if answered == asked:
            return verdict
        message = self.say("unanswered", answered=answered, asked=asked)
        if not self.options.complete:
            return replace(verdict, findings=(*findings, Finding(NOTE, message)))
        score = answered / asked * (verdict.score or 0)
        findings.append(Finding(OMISSION, message))
        return replace(verdict, outcome="fail", score=score, findings=tuple(findings))

    async def read(self, case: Case, answer: Answer) -> Verdict:
        """Each sentence against the context. A close call counts only where it would decide."""
        checks = await self.checked(answer.text, context_of(case, answer) or "", case)
        claims = [check for check in checks if check.status != "no_claim"]
        faults = [self._finding(check) for check in claims if check.status in FAULTS]
        doubts = [self._finding(check) for check in claims if check.status == "unsure"]
        supported, value = len(claims) - len(faults) - len(doubts), _value(len(claims), faults)
        findings = faults + doubts
        said = [self.say("supported", supported=supported, claims=len(claims))]
        explanation = " ".join(said + [item.message for item in findings[:1]])
        best, worst = (
            self._verdict(len(claims), faulty, findings, value, explanation)
            for faulty in (len(faults), len(findings))
        )
        if best.outcome == worst.outcome:
            return worst
        return replace(worst, outcome="unsure", score=None)

    def _finding(self, check: Check) -> Finding:
        kind = check.status if check.status in FAULTS else NOTE
        passage = check.passage if kind == CONTRADICTION else None
        return Finding(kind, self.say(check.status, quote=check.quote), passage, check.quote)

    def _verdict(
        self, claims: int, faulty: int, findings: list[Finding], value: Any, explanation: str
    ) -> Verdict:
        if not claims:
            return Verdict(self.options.abstention, value=value, explanation=self.say("no_claims"))
        score, threshold = (claims - faulty) / claims, self.options.threshold
        return Verdict.scored(
            score, threshold, value=value, explanation=explanation, findings=findings
        )


def _value(
    claims: int, faults: list[Finding], asked: int | None = None, answered: int | None = None
) -> dict[str, Any]:
    kinds = {fault.kind for fault in faults}
    return {
        "claims": claims,
        "only_context": not faults,
        "adds_information": UNSUPPORTED in kinds,
        "contradicts_context": CONTRADICTION in kinds,
        "questions_asked": asked,
        "questions_answered": answered,
    }


def _is_earlier(reply: Mapping[str, Any]) -> bool:
    """Whether it follows `prompts/earlier/`, where the judge gives the flags and totals too."""
    return not all(name in reply for name in _COUNTS)


def _narrow(fields: dict[str, Any], answer: str) -> None:
    """Allow only quotes that are there, and no list that goes round in circles."""
    fields["unsupported"]["items"]["properties"]["quote"] = one_of(quotes_of(answer))
    fields["unsupported"]["maxItems"] = _CLAIMS_IN_A_SENTENCE * len(split_sentences(answer))
    for name in fields.keys() & {*_COUNTS, *_EARLIER_COUNTS}:
        fields[name] = {"minimum": 0, "maximum": 999, **fields[name]}


def _problem(reply: Mapping[str, Any], answer: str) -> str | None:
    earlier = _is_earlier(reply)
    if any(reply[name] < 0 for name in (_EARLIER_COUNTS if earlier else _COUNTS)):
        return "a count is negative"
    if earlier and (inconsistency := _inconsistency(reply)):
        return inconsistency
    if not all(_locate(item["quote"], answer) for item in reply["unsupported"]):
        return "a quote in 'unsupported' is not in the answer"
    return None


def _inconsistency(reply: Mapping[str, Any]) -> str | None:
    asked, answered = reply["questions_asked"], reply["questions_answered"]
    if answered > asked:
        return f"it counts {answered} of {asked} questions as answered"
    if reply["only_context"] and reply["adds_information"]:
        return "'only_context' and 'adds_information' are both true"
    faulted = reply["adds_information"] or reply["contradicts_context"] or not reply["only_context"]
    if faulted and not reply["unsupported"]:
        return "it finds fault, but 'unsupported' quotes nothing"
    if reply["unsupported"] and not faulted:
        return "it finds no fault, but 'unsupported' is not empty"
    return None


def _locate(quote: str, text: str) -> str | None:
    """The words of `text` that a quote copies, but for width, case, spacing and emphasis."""
    letters = "".join(narrow(quote).strip(_EDGES).replace("*", "").split())
    pattern = r"[\s*]*".join(map(re.escape, letters.translate(_ONE_QUOTE_STYLE)))
    found = re.search(pattern, narrow(text).translate(_ONE_QUOTE_STYLE), re.IGNORECASE)
    return text[found.start() : found.end()] if found and letters else None
