"""What tuning came to. The field names are those of `saiten tune --json`."""

from typing import Literal

from pydantic import Field

from saiten.engine.summary import JsonModel, StoredRun
from saiten.graders.tuned.file import Accuracy, Tuning
from saiten.stats.paired import Difference

Reason = Literal["better", "unclear", "worse", "nothing", "too-little", "errors", "stopped"]


class TriedChange(JsonModel):
    """A change on the learning part, where its `gain` is flattered. `worse` rules it out."""

    means: list[str]
    threshold: float | None
    gain: float
    worse: list[str]


class TuneSummary(StoredRun):
    """`before`, `after`, `gain` and `changes` are measured on the answers set aside.

    `answers` counts the evidence by its source. `needed` is how many more `groups`, `right` and
    `wrong` answers it would take. `tuning` is the change that was tested, adopted or not, and is
    not stored.
    """

    grader: str
    adopted: bool = False
    reason: Reason
    answers: dict[str, int]
    groups: int
    set_aside: int
    decided_by: Literal["labels", "all"]
    tried: tuple[TriedChange, ...] = ()
    means: list[str] = Field(default_factory=list)
    diff: str = ""
    before: Accuracy | None = None
    after: Accuracy | None = None
    gain: Difference | None = None
    changes: dict[str, Difference] = Field(default_factory=dict)
    worse: list[str] = Field(default_factory=list)
    needed: dict[str, int] = Field(default_factory=dict)
    first_error: str | None = None
    files: tuple[str, ...] = ()
    tuning: Tuning | None = Field(default=None, exclude=True, repr=False)

    @property
    def exit_status(self) -> int:
        """0 whether or not there was a gain; 3 where the budget or errors left that open."""
        return self._status(self.reason == "errors")
