"""Trials to results, in one pass and without keeping the trials."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from saiten.core import Counts, Outcome, Trial
from saiten.engine.agreement import AgreementTally
from saiten.engine.excerpts import answer_text, brief
from saiten.engine.summary import Example, Result, ScoreSummary
from saiten.stats.intervals import ClusteredMean
from saiten.stats.repeats import reliability
from saiten.suite.prompt import tag_of

_EXAMPLES = 3
"""Of each outcome but `pass`."""


class ScoreTally:
    """The four counts, and the clustered mean of the scores, and the mean of each metric."""

    def __init__(self, unsure_scores_zero: bool = False) -> None:
        self._zero = unsure_scores_zero
        self._outcomes = Counts()
        self._mean = ClusteredMean()
        self._metrics: dict[str, list[float]] = defaultdict(lambda: [0.0, 0])

    def add(self, trial: Trial) -> None:
        """Count a trial."""
        outcome, score = trial.verdict.outcome, trial.verdict.score
        self._outcomes[outcome] += 1
        if score is not None or (self._zero and outcome == "unsure"):
            self._mean.add(trial.row.cluster, score or 0.0)
        for name, value in trial.verdict.metrics.items():
            self._metrics[name][0] += value
            self._metrics[name][1] += 1

    def summary(self) -> ScoreSummary:
        """The figures so far."""
        return ScoreSummary(
            total=self._outcomes.total,
            passed=self._outcomes["pass"],
            failed=self._outcomes["fail"],
            unsure=self._outcomes["unsure"],
            error=self._outcomes["error"],
            score=self._mean.mean,
            interval=self._mean.interval(),
            metrics={name: total / count for name, (total, count) in self._metrics.items()},
        )


class Tally:
    """All the figures of one grader on one model. `by` names the tags to slice by."""

    def __init__(
        self, by: Sequence[str] = (), repeats: int = 1, unsure_scores_zero: bool = False
    ) -> None:
        self.scores = ScoreTally(unsure_scores_zero)
        self._repeats = repeats
        self._slices: dict[str, dict[str, ScoreTally]] = {
            tag: defaultdict(lambda: ScoreTally(unsure_scores_zero)) for tag in by
        }
        self._agreement = AgreementTally()
        self._tries: dict[str, tuple[int, int, int]] = {}
        self._examples: dict[Outcome, list[tuple[int, Example]]] = defaultdict(list)

    def add(self, trial: Trial, position: int = 0) -> None:
        """Count a trial. The examples kept are those of the lowest `position`."""
        row, verdict = trial.row, trial.verdict
        self.scores.add(trial)
        for tag, slices in self._slices.items():
            slices[(tag_of(row.case, tag) or "").strip()].add(trial)
        self._agreement.count(trial, position)
        if self._repeats > 1:
            passes, undecided, tries = self._tries.get(row.id, (0, 0, 0))
            undecided += verdict.score is None
            self._tries[row.id] = passes + verdict.passed, undecided, tries + 1
        if not verdict.passed:
            self._keep_example(trial, position)

    def result(self, **named: Any) -> Result:
        """The figures, with the result's `model`, `grader`, `signature` and `gate` as named."""
        return Result(
            **named,
            **dict(self.scores.summary()),
            slices={
                tag: {value: slices[value].summary() for value in _in_order(slices)}
                for tag, slices in self._slices.items()
            },
            agreement=self._agreement.result(),
            reliability=reliability(self._tries.values(), self._repeats),
            examples=tuple(
                example
                for outcome in ("error", "fail", "unsure")
                for _, example in self._examples[outcome]
            ),
        )

    def _keep_example(self, trial: Trial, position: int) -> None:
        verdict = trial.verdict
        kept = self._examples[verdict.outcome]
        if len(kept) == _EXAMPLES and position >= kept[-1][0]:
            return
        if any(example.id == trial.row.id for _, example in kept):
            return
        example = Example(
            id=trial.row.id,
            outcome=verdict.outcome,
            answer=brief(answer_text(trial.answer)),
            explanation=brief(verdict.explanation),
            findings=tuple(replace(f, message=brief(f.message)) for f in verdict.findings[:3]),
        )
        kept[:] = sorted([*kept, (position, example)], key=lambda pair: pair[0])[:_EXAMPLES]


def _in_order(values: Iterable[str]) -> list[str]:
    """Sorted, with whole numbers by size."""
    return sorted(values, key=lambda value: value.zfill(20) if value.isdigit() else value)
