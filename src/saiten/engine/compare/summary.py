"""What a comparison found. As JSON, this is what `saiten compare --json` prints."""

from typing import Any, Literal

from saiten.core import Counts, Outcome
from saiten.engine.summary import JsonModel


class ComparedSide(JsonModel):
    """One model and grader of one run. `outcomes` counts all its trials, paired or not."""

    run: str
    model: str | None
    grader: str
    outcomes: Counts


class ChangedCase(JsonModel):
    """A case whose score differs; `second` is None where it broke.

    `answers`, `outcomes` and `reasons` are of the try on each side that shows the change: for a
    fall, the first side's best and the second's worst. `label` is set where graders are compared.
    """

    id: str
    input: str
    first: float
    second: float | None
    answers: tuple[str, str]
    outcomes: tuple[Outcome, Outcome]
    reasons: tuple[str, str]
    references: tuple[str, ...]
    tags: dict[str, str]
    label: bool | None

    @property
    def difference(self) -> float:
        """The second score less the first, where having none counts as 0."""
        return (self.second or 0.0) - self.first


class ScoreShift(JsonModel):
    """Mean scores over the `paired` cases, which both sides graded, and second less first.

    `significant` says that the difference is more than noise: its 95% `interval` leaves out 0.
    Cases that `broke` scored above 0, and now are unsure or errors; `mended` ones did the reverse.
    `clearly_worse` is a significant fall, either as it stands or with unsure and error scored 0.
    """

    paired: int
    first_score: float | None
    second_score: float | None
    difference: float | None
    interval: tuple[float, float] | None
    p_value: float | None
    significant: bool
    better: int
    worse: int
    broke: int
    mended: int
    clearly_worse: bool


class _Sides(JsonModel):
    first: ComparedSide
    second: ComparedSide


class Comparison(ScoreShift, _Sides):
    """Two sides, case by case.

    `undecided` cases had no score on some side, and `unmatched` ones are on one side only. Both are
    left out. `changed` begins with the largest fall. `slices` go from a tag, to its value.
    Where two graders judged the same labelled answers, the `measure` is `agreement`: a verdict
    scores 1 if it agrees with the label.
    """

    measure: Literal["score", "agreement"]
    undecided: int
    unmatched: int
    changed: tuple[ChangedCase, ...]
    broken: tuple[ChangedCase, ...]
    slices: dict[str, dict[str, ScoreShift]]
    warnings: tuple[str, ...]


class Comparisons(JsonModel):
    """One comparison for each model and grader that the two sides share."""

    comparisons: tuple[Comparison, ...]

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return self.model_dump(mode="json")

    @property
    def exit_status(self) -> int:
        """0, or 3 where some comparison had no case that both sides graded."""
        return 0 if all(comparison.paired for comparison in self.comparisons) else 3
