"""What repeated tries of each case say: pass@k (any of k passes) and pass^k (all k pass)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import comb, fsum


@dataclass(frozen=True, slots=True)
class Bounds:
    """A figure with every `unsure` and `error` taken as a fail, and with each taken as a pass.

    These are not confidence limits: they are equal when every try was graded.
    """

    worst: float
    best: float


@dataclass(frozen=True, slots=True)
class Reliability:
    """The chance, averaged over `cases`, that any of `k` tries passes and that all of them do."""

    k: int
    cases: int
    pass_at_k: Bounds
    pass_hat_k: Bounds


def reliability(cases: Iterable[tuple[int, int, int]], k: int) -> Reliability | None:
    """Unbiased pass@k and pass^k from each case's `(passes, undecided, tries)`.

    Cases with fewer than `k` tries are left out, and the result is None if that leaves none.
    """
    alike = Counter(case for case in cases if case[2] >= k)
    count = alike.total()
    if not count:
        return None

    def all_among(passing: bool, benefit: bool) -> float:
        """The mean chance that k tries drawn from a case all pass, or all fail."""
        probabilities = []
        for (passes, undecided, tries), times in alike.items():
            good = passes + undecided * benefit
            probabilities.append(
                times * comb(good if passing else tries - good, k) / comb(tries, k)
            )
        return fsum(probabilities) / count

    return Reliability(
        k,
        count,
        Bounds(1 - all_among(False, benefit=False), 1 - all_among(False, benefit=True)),
        Bounds(all_among(True, benefit=False), all_among(True, benefit=True)),
    )
