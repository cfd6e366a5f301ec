"""95% intervals for means of scores, where the scores of one group are not independent."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import fsum, sqrt

Z = 1.959963984540054
"""The normal quantile that leaves 2.5% on each side."""

Interval = tuple[float, float]

# A few groups that happen to agree must not look like certainty, so the observed spread is pooled
# with a prior of this many groups, of the widest spread that scores in 0..1 can have.
_CAUTIOUS_GROUPS = 3.0


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure and its 95% interval."""

    value: float
    interval: Interval


def wilson(rate: float, size: float) -> Interval:
    """Wilson's interval for a rate seen in `size` independent tries; `size` may be fractional."""
    pull = Z * Z / size
    centre = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    # Rounding must not leave a rate of exactly 0 or 1 outside its own interval.
    return min(rate, max(0.0, centre - reach)), max(rate, min(1.0, centre + reach))


def effective_groups(sizes: Iterable[int]) -> float:
    """How many equal groups carry as much information as groups of these sizes (Kish)."""
    total = squares = 0
    for size in sizes:
        total += size
        squares += size * size
    return total * total / squares


def bounded_interval(mean: float, variance: float, groups: float) -> Interval:
    """Wilson's interval at the sample size that a mean's estimated `variance` is worth.

    `groups` is the effective number of groups, which is all that the data are worth when each group
    is all passes or all fails.
    """
    widest = mean * (1 - mean) / groups
    spread = variance / widest if widest > 1e-15 else 1.0
    pooled = ((groups - 1) * spread + _CAUTIOUS_GROUPS) / (groups - 1 + _CAUTIOUS_GROUPS)
    return wilson(mean, groups / pooled)


class ClusteredMean:
    """The running mean of scores in 0..1. It keeps two numbers for each group."""

    __slots__ = ("_sizes", "_sums", "count")

    def __init__(self) -> None:
        self.count = 0
        self._sizes: dict[str, int] = {}
        self._sums: dict[str, float] = {}

    def add(self, group: str, value: float, times: int = 1) -> None:
        """Count a score, `times` over."""
        self.count += times
        self._sizes[group] = self._sizes.get(group, 0) + times
        self._sums[group] = self._sums.get(group, 0.0) + value * times

    @property
    def total(self) -> float:
        """The sum of the scores."""
        return fsum(self._sums.values())

    @property
    def mean(self) -> float | None:
        """None until there is a score."""
        return min(1.0, self.total / self.count) if self.count else None

    def interval(self) -> Interval | None:
        """The 95% interval. With one pass or fail in each group, it is Wilson's."""
        mean = self.mean
        if mean is None:
            return None
        squares = fsum((self._sums[g] - size * mean) ** 2 for g, size in self._sizes.items())
        groups = effective_groups(self._sizes.values())
        return bounded_interval(mean, squares / self.count**2, groups)

    def estimate(self) -> Estimate | None:
        """The mean with its interval."""
        mean, interval = self.mean, self.interval()
        return None if mean is None or interval is None else Estimate(mean, interval)
