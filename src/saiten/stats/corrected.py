"""A pass rate corrected for the grader's errors, by prediction-powered inference.

The estimate is that of PPI++ (Angelopoulos, Duchi and Zrnic, 2023): the labels' own mean, moved by
how far the grader's verdicts on the other rows differ from its verdicts on the labelled ones.
"""

from collections.abc import Sequence

from saiten.stats.clusters import Cell, clustered_variance, group_sizes, size
from saiten.stats.intervals import Estimate, bounded_interval, effective_groups


def corrected_rate(
    labelled: Sequence[tuple[Cell, float, bool]], unlabelled: Sequence[tuple[Cell, float]]
) -> Estimate | None:
    """The share of all trials that would be labelled true, if the labelled are a random sample.

    Each cell comes with the grader's prediction for its trials, from 0 to 1, and its label if it
    has one. The result is None unless there are trials of both sorts.
    """
    known = [(size(cell), guess, label) for cell, guess, label in labelled]
    unknown = [(size(cell), guess) for cell, guess in unlabelled]
    n, rest = sum(count for count, _, _ in known), sum(count for count, _ in unknown)
    if not n or not rest:
        return None
    truth = sum(count * label for count, _, label in known) / n
    guessed = sum(count * guess for count, guess, _ in known) / n
    guessed_rest = sum(count * guess for count, guess in unknown) / rest

    # The weight given to the grader is 0 for one that is no better than chance.
    overall = (n * guessed + rest * guessed_rest) / (n + rest)
    guesses = [(count, guess) for count, guess, _ in known] + unknown
    spread = sum(count * (guess - overall) ** 2 for count, guess in guesses) / (n + rest - 1)
    together = sum(count * (label - truth) * (guess - guessed) for count, guess, label in known) / n
    weight = _clip(together / ((1 + n / rest) * spread)) if spread else 0.0

    value = _clip(truth + weight * (guessed_rest - guessed))
    variance = clustered_variance(
        [
            (cell, (label - truth - weight * (guess - guessed)) / n)
            for cell, guess, label in labelled
        ]
        + [(cell, weight * (guess - guessed_rest) / rest) for cell, guess in unlabelled]
    )
    groups = effective_groups(group_sizes(cell for cell, _, _ in labelled))
    return Estimate(value, bounded_interval(value, variance, groups))


def _clip(value: float) -> float:
    return min(1.0, max(0.0, value))
