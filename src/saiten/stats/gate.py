"""The rule by which a figure passes a gate although some verdicts are missing."""

from collections.abc import Iterable
from typing import Literal

GateResult = Literal["pass", "fail", "inconclusive"]

# Ten scores of 0.1 must meet a line drawn at 0.1, whatever their binary sum is.
_ROUNDING = 1e-9


def judge_gate(total_score: float, graded: int, undecided: int, minimum: float) -> GateResult:
    """Pass if the mean reaches `minimum` with every undecided trial scored 0; fail if it falls
    short with them all scored 1. With nothing graded, the result is never a pass.
    """
    if not graded:
        return "inconclusive"
    trials = graded + undecided
    if total_score / trials >= minimum - _ROUNDING:
        return "pass"
    if (total_score + undecided) / trials < minimum - _ROUNDING:
        return "fail"
    return "inconclusive"


def worst_gate(results: Iterable[GateResult]) -> GateResult:
    """Several gates as one: any failure fails, and a pass needs at least one gate, all passed."""
    seen = set(results)
    if "fail" in seen:
        return "fail"
    return "pass" if seen == {"pass"} else "inconclusive"
