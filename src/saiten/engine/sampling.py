"""`--limit`: the first rows, or with a seed a random sample."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from saiten.core import Row
from saiten.core.serial import digest


@dataclass(frozen=True)
class Sample:
    """At most `limit` rows of `source`, in their own order.

    Rows are drawn by a hash of the seed and the id, so a larger limit keeps the smaller one's rows
    and their stored replies.
    """

    source: Iterable[Row]
    limit: int
    seed: int | None = None

    def __iter__(self) -> Iterator[Row]:
        if self.seed is None:
            return islice(self.source, self.limit)
        drawn = heapq.nsmallest(
            self.limit, enumerate(self.source), key=lambda pair: digest(self.seed, pair[1].id)
        )
        return (row for _, row in sorted(drawn, key=lambda pair: pair[0]))
