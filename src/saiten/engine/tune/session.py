"""A session in which changed copies of one grader share the store and the budget."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from saiten.core import Grader, Trial, Verdict
from saiten.engine.session import Controls, Job, Session
from saiten.engine.spending import OverBudget
from saiten.engine.tune.evidence import LabelledAnswer
from saiten.graders.tuned.file import GraderChange
from saiten.graders.tuned.grader import Tuned
from saiten.suite.models import ModelChoice
from saiten.suite.plan import Plan
from saiten.tables.cases import case_file_of

ORIGINAL = "original"
Verdicts = dict[LabelledAnswer, Verdict]


class TuningSession(Session):
    """The plan has one grader, `spec`, which is known here as `ORIGINAL`."""

    def __init__(self, plan: Plan, controls: Controls, rewriter: ModelChoice | None = None) -> None:
        (self.spec,) = plan.graders
        original = replace(self.spec, name=ORIGINAL, change=GraderChange())
        # As a list, the rows are read once, and the graders that they name go unused.
        self._file, rows = case_file_of(plan.rows), list(plan.rows)
        super().__init__(replace(plan, rows=rows, graders=(original,)), controls)
        grader = self.graders[ORIGINAL]
        assert isinstance(grader, Tuned)
        self.original, self.notes = grader, self._notes
        self.rewriter = self._roster.load([rewriter], "model")[0] if rewriter else None

    def common(self) -> dict[str, Any]:
        """With the columns of the file that the rows came from."""
        return super().common() | {"columns": self._file.columns.describe() if self._file else {}}

    def stop(self) -> None:
        """End the run as one whose budget ran out."""
        self.complete, self._stopped = False, True

    async def enlist(self, name: str, change: GraderChange) -> Grader:
        """Add the grader with a change, under a name for its trials."""
        grader = self.lineup.add(name, replace(self.spec, change=change))
        await self._boundary.warm_up(name, grader)
        return grader

    async def verdicts(self, name: str, items: Iterable[LabelledAnswer]) -> Verdicts:
        """One grader's verdict on each item, or `OverBudget`."""
        items, found = list(items), {}

        def on_trial(trial: Trial, position: int) -> None:
            found[position] = trial.verdict

        await self.grade(jobs(name, items), len(items), on_trial)
        if not self.complete:
            raise OverBudget
        return {item: found[position] for item, position in zip(items, sorted(found), strict=True)}


def jobs(name: str, items: Iterable[LabelledAnswer]) -> list[Job]:
    """Have one grader grade the items."""
    return [Job(item.row, item.edit, [name]) for item in items]
