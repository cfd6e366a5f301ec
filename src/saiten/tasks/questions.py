"""A task's questions, wherever they came from, and the plan that asks them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from saiten.core import Case, Row
from saiten.suite.graders import GraderSpec
from saiten.suite.plan import Plan
from saiten.suite.prompt import Prompt


@dataclass(frozen=True)
class Questions:
    """`source` names them in the title, and `notes` say what a reader must know about them."""

    source: str
    cases: Sequence[Case]
    notes: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()

    def plan(self, task: str, prompt: Prompt, grader: GraderSpec, by: str) -> Plan:
        """The plan, in which a vague answer scores nothing."""
        return Plan(
            f"{task}: {self.source}",
            self._rows(),
            graders=(grader,),
            prompt=prompt,
            by=(by,),
            kind="bench",
            unsure_scores_zero=True,
            notes=self.notes,
            files=self.files,
        )

    def _rows(self) -> list[Row]:
        """A word is its own id, so that runs on overlapping sets can be compared."""
        seen: Counter[str] = Counter()
        rows = []
        for number, case in enumerate(self.cases, 1):
            name = str(number) if " " in case.input else case.input
            seen[name] += 1
            rows.append(
                Row(name if seen[name] == 1 else f"{name}#{seen[name]}", case, group=case.input)
            )
        return rows
