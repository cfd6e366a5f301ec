"""Applies a change to a grader."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from saiten.core import Answer, Case, Grader, Lang, SetupError, Verdict
from saiten.core.faults import NOTE
from saiten.core.serial import digest
from saiten.graders.base import BaseGrader, Setting
from saiten.graders.criterion import CriterionOptions
from saiten.graders.judging import JudgedGrader
from saiten.graders.judging.prompt import JudgePrompt
from saiten.graders.tuned.file import GraderChange, Tuning
from saiten.graders.tuned.head import QUESTIONS, TunedHead, features, reader_of
from saiten.graders.tuned.prompt import changed_prompt
from saiten.neural.spans import TooLong
from saiten.text.reasoning import gradable
from saiten.text.wording import Wording


class Unjudged(BaseGrader[CriterionOptions]):
    """`criterion` with no judge. It knows nothing, and leaves every answer to a head."""

    kind = "criterion"
    Options = CriterionOptions

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """Always `unsure`."""
        return Verdict("unsure")


class Tuned(Grader):
    """`inner` with a change. `prompt` is its judge's prompt before the change, if it has one."""

    def __init__(self, inner: Grader, change: GraderChange, lang: Lang) -> None:
        self.inner, self.change = inner, change
        self._say = Wording("saiten.graders", "tuned", lang)
        self._head = change.head and TunedHead(change.head)
        self.costly = inner.costly or bool(self._head)
        self.prompt: JudgePrompt | None = None
        rewords = change.instructions or change.guidance or change.examples
        if isinstance(inner, JudgedGrader) and inner.judges:
            self.prompt = inner._prompt
            if rewords:
                inner._prompt = changed_prompt(self.prompt, change, lang)
        elif rewords:
            raise SetupError("Instructions, guidance and examples are for a grader with a judge.")

    @classmethod
    def of(
        cls,
        kind: str,
        options: Mapping[str, Any],
        setting: Setting,
        change: GraderChange,
        build: Callable[[Mapping[str, Any], Setting], Grader],
    ) -> "Tuned":
        """Build a grader as it was tuned: one that did without a judge still does."""
        if isinstance(change, Tuning):
            judges = change.evidence.judges
            if judges and not setting.judges:
                raise SetupError(f"It was tuned with a judge. Add --judge {judges[0]}.")
            local = not judges and kind in ("criterion", *QUESTIONS)
            base = setting.base / change.folder
            setting = Setting(() if local else setting.judges, setting.lang, base)
        if kind == "criterion" and not setting.judges and (change.head or change == GraderChange()):
            build = Unjudged
        return cls(build(options, setting), change, setting.lang)

    @property
    def recipe(self) -> Mapping[str, Any]:
        """The grader's own, with the change. The evidence affects no verdict."""
        parts = self.change.model_dump(mode="json", include=set(self.change.means))
        tuned = {
            name: part if name == "threshold" else digest(part) for name, part in parts.items()
        }
        return {**self.inner.recipe, **({"tuned": tuned} if tuned else {})}

    def notes(self, name: str) -> list[str]:
        """The error rates that it was measured to have, and whether they can be trusted here."""
        if not isinstance(self.change, Tuning):
            return []
        evidence = self.change.evidence
        found = [
            f"{verb} {rate.missed} of {rate.total} {noun} {source}"
            for source, rates in (
                ("answers", evidence.after.labels),
                ("mutants", evidence.after.mutants),
            )
            for verb, noun, rate in (
                ("passed", "wrong", rates.false_pass),
                ("failed", "right", rates.false_fail),
            )
            if rate
        ]
        notes = [f"'{name}' was tuned on {evidence.cases}. In its test it {', '.join(found)}."]
        if evidence.recipe != digest(self.recipe):
            notes.append(
                f"Those rates may not hold: the file, judge, language or version of '{name}' has "
                "changed since they were measured."
            )
        return notes

    def check(self, case: Case) -> None:
        """As the grader itself."""
        self.inner.check(case)

    async def warm_up(self) -> None:
        """The grader, and the reader under a head."""
        await self.inner.warm_up()
        if self._head:
            await reader_of(self._head.stored.size)

    async def grade(self, case: Case, answer: Answer) -> Verdict:
        """The grader's verdict, as the head or the threshold settles it. An `error` stays one."""
        verdict = await self.inner.grade(case, answer)
        if verdict.outcome == "error":
            return verdict
        if self._head and not (answer := gradable(answer)).blank:
            return await self._by_head(self._head, case, answer, verdict)
        threshold = self.change.threshold
        if (
            threshold is None
            or verdict.score is None
            or verdict.passed == (verdict.score >= threshold)
        ):
            return verdict
        said = f"{verdict.explanation} {self._say('threshold', threshold=f'{threshold:g}')}".strip()
        return replace(verdict, outcome="fail" if verdict.passed else "pass", explanation=said)

    async def _by_head(self, head: TunedHead, case: Case, answer: Answer, own: Verdict) -> Verdict:
        try:
            row = await features(head.stored.question, head.stored.size, case, answer)
        except TooLong as error:
            return Verdict("error", explanation=str(error))
        probability = (1 + math.tanh(head.odds(row, own.outcome) / 2)) / 2
        metrics = {**own.metrics, "probability": round(probability, 4)}
        outcome: Any = "pass" if probability >= 0.5 else "fail"
        if outcome == own.outcome:
            return replace(own, metrics=metrics)
        return Verdict(
            outcome,
            explanation=self._say("head", chance=f"{probability:.0%}"),
            findings=tuple(f for f in own.findings if outcome == "fail" or f.kind == NOTE),
            metrics=metrics,
            exchanges=own.exchanges,
        )
