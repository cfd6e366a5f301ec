"""What a gate found. As JSON, these are the `checks` of a summary."""

from dataclasses import dataclass
from typing import Literal

from saiten.stats.gate import GateResult

Rule = Literal["min_score", "min_pass_rate", "baseline"]


@dataclass(frozen=True, slots=True)
class GateCheck:
    """One rule of a gate, on one model and grader, over all cases or over one `slice` of them.

    A `grader` of None is all the gate's graders together. A `slice` is a tag and its value.
    `limit` is the minimum, or the baseline's run. Against a baseline, `worse` and `better` count
    the cases that changed, and `broke` those of the worse that now have no score.
    """

    rule: Rule
    limit: float | str
    model: str | None
    grader: str | None
    slice: tuple[str, str] | None
    result: GateResult
    worse: int | None = None
    better: int | None = None
    broke: int | None = None
