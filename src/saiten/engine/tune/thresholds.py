"""Tuning for any grader with a score: the threshold at which it passes."""

from collections.abc import Iterator
from itertools import pairwise

from saiten.core import Outcome, Verdict
from saiten.engine.tune.comparison import Outcomes
from saiten.engine.tune.session import Verdicts

_MAX_TRIED = 100


def thresholds(verdicts: Verdicts) -> Iterator[tuple[float, Outcomes]]:
    """A threshold between each two scores that were seen, and the outcomes that it would give."""
    scores = sorted({verdict.score for verdict in verdicts.values() if verdict.score is not None})
    gaps = list(pairwise(scores))
    for low, high in gaps[:: len(gaps) // _MAX_TRIED + 1]:
        threshold = _between(low, high)
        yield threshold, {item: _outcome(verdict, threshold) for item, verdict in verdicts.items()}


def _between(low: float, high: float) -> float:
    """Near the middle, in as few digits as will do."""
    near = (round((low + high) / 2, digits) for digits in range(2, 12))
    return next((threshold for threshold in near if low < threshold < high), high)


def _outcome(verdict: Verdict, threshold: float) -> Outcome:
    if verdict.score is None:
        return verdict.outcome
    return "pass" if verdict.score >= threshold else "fail"
