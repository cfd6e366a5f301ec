"""The rules by which a figure passes a gate: with verdicts missing, and among many tests."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

from saiten.stats.paired import sign_flip_test

Test = TypeVar("Test")

GateResult = Literal["pass", "fail", "inconclusive"]

# Ten scores of 0.1 must meet a threshold of 0.1, whatever their binary sum is.
_ROUNDING = 1e-9
# One tail of the two-sided test at 5%, so that no drop is clear which a comparison calls noise.
_LEVEL = 0.025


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


def clear_drops(tests: Mapping[Test, Mapping[str, float]]) -> set[Test]:
    """The tests whose changes, by group, are a drop. With no true one, at most 2.5% give any.

    This is Bonferroni's correction as Tarone sharpened it: a test with too few changes ever to
    reach the level takes no share of it. Tests of the very same changes are one.
    """
    moved = {
        test: frozenset((group, round(by, 9)) for group, by in changes.items() if round(by, 9))
        for test, changes in tests.items()
    }
    distinct = set(moved.values())
    least = [0.5 ** len(changes) for changes in distinct]
    shares = 1
    while sum(p_value < _LEVEL / shares for p_value in least) > shares:
        shares += 1
    steps = {changes: [by for _, by in changes] for changes in distinct}
    drops = {c for c, s in steps.items() if sum(s) < 0 and sign_flip_test(s) / 2 < _LEVEL / shares}
    return {test for test, changes in moved.items() if changes in drops}


def worst_gate(results: Iterable[GateResult]) -> GateResult:
    """Several gates as one: any failure fails, and a pass needs at least one gate, all passed."""
    seen = set(results)
    if "fail" in seen:
        return "fail"
    return "pass" if seen == {"pass"} else "inconclusive"
