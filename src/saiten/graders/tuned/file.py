"""The `tuned` section of a grader's entry: what was changed, and what that was measured to do."""

from typing import Literal

from pydantic import Field

from saiten.graders.size import Size
from saiten.loading.validation import Strict


class FewShotExample(Strict):
    """An answer that a judge is shown with the verdict it deserves."""

    input: str = ""
    context: str = ""
    reference: str = ""
    answer: str
    rival: str | None = None
    verdict: Literal["pass", "fail"]
    mended: str = ""
    """The right answer that this wrong one was made from."""


class HeadWeights(Strict):
    """A logistic regression on the reader's states, and on the grader's own verdict."""

    question: str
    size: Size
    reader: str
    """The model, its revision and the layout of its prompt, all of which the weights rest on."""

    bias: float
    verdicts: dict[Literal["pass", "fail", "unsure"], float] = Field(default_factory=dict)
    """What each verdict of the grader itself adds to the log-odds of a pass."""

    weights: str = Field(repr=False)
    """Little-endian 32-bit floats, in Base64."""


class GraderChange(Strict):
    """What tuning does to a grader. An empty one does nothing."""

    threshold: float | None = Field(default=None, gt=0, le=1)
    """The score at which an answer passes, whatever the grader's own threshold."""

    instructions: str | None = None
    """A judge's system prompt, rewritten around the same placeholders."""

    guidance: tuple[str, ...] = ()
    examples: tuple[FewShotExample, ...] = ()
    head: HeadWeights | None = None

    @property
    def means(self) -> list[str]:
        """The names of the parts that it has."""
        return [name for name in GraderChange.model_fields if getattr(self, name)]


class MissRate(Strict):
    """The share of `total` answers that got the opposite of their due, and its 95% interval."""

    missed: int
    total: int
    unsure: int
    error: int
    rate: float
    interval: tuple[float, float]


class MissRates(Strict):
    """Wrong answers passed, and right ones failed. Each is None where there was no such answer."""

    false_pass: MissRate | None = None
    false_fail: MissRate | None = None


class Accuracy(Strict):
    """A grader on the answers set aside. In `balanced_accuracy`, `unsure` counts as a coin toss."""

    balanced_accuracy: float
    labels: MissRates
    mutants: MissRates


class TuningEvidence(Strict):
    """Where a change came from, and how it did on the answers that were set aside."""

    cases: str
    answers: dict[str, int]
    """How many came from the file, the viewer, a teacher and mutation."""

    set_aside: int
    seed: int
    judges: tuple[str, ...] = ()
    recipe: str
    """A digest of the tuned grader as it was measured."""

    before: Accuracy
    after: Accuracy


class Tuning(GraderChange):
    """A change as its file holds it."""

    folder: str = "."
    """Where the paths in the grader's options start, relative to the file."""

    evidence: TuningEvidence
