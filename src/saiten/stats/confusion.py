"""Figures of agreement between verdicts and labels, with clustered intervals."""

from math import hypot, sqrt

from saiten.stats.clusters import Cell, clustered_variance, group_sizes, size
from saiten.stats.intervals import ClusteredMean, Estimate, Z, effective_groups


def share(these: Cell, others: Cell) -> Estimate | None:
    """The share of both cells' trials that lies in the first."""
    mean = ClusteredMean()
    for cell, value in ((these, 1.0), (others, 0.0)):
        for group, count in cell.items():
            mean.add(group, value, count)
    return mean.estimate()


def balanced_accuracy(false_pass: Estimate, false_fail: Estimate) -> Estimate:
    """One less the mean of the two error rates. The interval joins theirs (Newcombe's method)."""
    rates = (false_pass, false_fail)
    value = 1 - (false_pass.value + false_fail.value) / 2
    below = hypot(*(rate.interval[1] - rate.value for rate in rates)) / 2
    above = hypot(*(rate.value - rate.interval[0] for rate in rates)) / 2
    return Estimate(value, (max(0.0, value - below), min(1.0, value + above)))


def kappa(true_pass: Cell, false_fail: Cell, false_pass: Cell, true_fail: Cell) -> Estimate | None:
    """Cohen's kappa, or None where the labels are all alike and it says nothing."""
    cells = (true_pass, false_fail, false_pass, true_fail)
    counts = [size(cell) for cell in cells]
    if not counts[0] + counts[1] or not counts[2] + counts[3]:
        return None
    value, _ = _kappa(counts)
    # Half a group of pseudo-counts in each cell, or a flawless sample has a zero-width interval.
    typical = sum(counts) / effective_groups(group_sizes(cells))
    centre, slopes = _kappa([count + typical / 2 for count in counts])
    prior = sum((typical * slope) ** 2 / 2 for slope in slopes)
    margin = Z * sqrt(clustered_variance(zip(cells, slopes, strict=True)) + prior)
    low, high = max(-1.0, centre - margin), min(1.0, centre + margin)
    return Estimate(value, (min(low, value), max(high, value)))


def _kappa(counts: list[int] | list[float]) -> tuple[float, list[float]]:
    """Kappa of a two-by-two table, and its derivative by each count."""
    a, b, c, d = counts
    above = 2 * (a * d - b * c)
    below = (a + b) * (b + d) + (a + c) * (c + d)
    value = above / below
    above_slopes = (2 * d, -2 * c, -2 * b, 2 * a)
    below_slopes = (b + c + 2 * d, a + 2 * b + d, a + 2 * c + d, 2 * a + b + c)
    pairs = zip(above_slopes, below_slopes, strict=True)
    return value, [(up - value * down) / below for up, down in pairs]
