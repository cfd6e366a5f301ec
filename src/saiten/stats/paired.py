"""The difference between two sets of scores on the same cases."""

from collections import Counter
from dataclasses import dataclass
from math import erfc, fsum, sqrt

from saiten.stats.intervals import Interval, Z, effective_groups

# The test is exact up to this many changed groups, and up to this many distinct sums.
_EXACT_GROUPS = 200
_EXACT_SUMS = 5_000
_SCALE = 10**9


@dataclass(frozen=True, slots=True)
class Difference:
    """A mean difference, its 95% interval, and the two-sided p-value for there being none.

    `significant` is true exactly where the interval leaves out 0.
    """

    value: float
    interval: Interval
    p_value: float
    significant: bool


class PairedDifference:
    """The running mean of differences between scores in 0..1, clustered by group."""

    __slots__ = ("_sizes", "_sums", "count")

    def __init__(self) -> None:
        self.count = 0
        self._sizes: dict[str, int] = {}
        self._sums: dict[str, float] = {}

    def add(self, group: str, difference: float) -> None:
        """Count one case's difference."""
        self.count += 1
        self._sizes[group] = self._sizes.get(group, 0) + 1
        self._sums[group] = self._sums.get(group, 0.0) + difference

    def result(self) -> Difference | None:
        """None until there is a pair."""
        if not self.count:
            return None
        value = fsum(self._sums.values()) / self.count
        low, high = self._interval(value)
        p_value = sign_flip_test(list(self._sums.values()))
        if p_value >= 0.05:
            # A handful of changes, all one way, fools the normal approximation but not the test.
            low, high = min(low, 0.0), max(high, 0.0)
        return Difference(value, (low, high), p_value, significant=not low <= 0 <= high)

    def _interval(self, value: float) -> Interval:
        """Agresti and Min's interval, by groups: it imagines half a group changing each way."""
        groups = effective_groups(self._sizes.values())
        typical = self.count / groups
        count = self.count + typical
        centre = value * self.count / count
        squares = fsum((self._sums[g] - size * centre) ** 2 for g, size in self._sizes.items())
        # The prior's groups change by 1, shrunk towards the largest change that was seen.
        changes = [(total / self._sizes[g]) ** 2 for g, total in self._sums.items() if total]
        prior = (len(changes) * max(changes, default=0) + 1) / (len(changes) + 1)
        margin = Z * sqrt(squares + typical**2 * (prior + centre**2)) / count
        return min(value, max(-1.0, centre - margin)), max(value, min(1.0, centre + margin))


def sign_flip_test(changes: list[float]) -> float:
    """The chance of a total at least this far from 0, were each change as likely reversed.

    For passes and fails of independent cases, this is McNemar's exact test.
    """
    # Whole numbers, so that sums which are equal compare as equal.
    steps = [step for change in changes if (step := round(change * _SCALE))]
    if not steps:
        return 1.0
    seen = abs(sum(steps))
    if len(steps) <= _EXACT_GROUPS and (ways := _signed_sums(steps)):
        # Thirds and sevenths were rounded, each by less than 1.
        extreme = sum(count for total, count in ways.items() if abs(total) >= seen - len(steps))
        return extreme / (1 << len(steps))
    continuity = min(map(abs, steps))
    return erfc(max(0, seen - continuity) / sqrt(2 * sum(step * step for step in steps)))


def _signed_sums(steps: list[int]) -> Counter[int] | None:
    """How many choices of sign give each total, or None if there are too many totals to list."""
    ways = Counter({0: 1})
    for step in steps:
        grown: Counter[int] = Counter()
        for total, count in ways.items():
            grown[total + step] += count
            grown[total - step] += count
        if len(grown) > _EXACT_SUMS:
            return None
        ways = grown
    return ways
