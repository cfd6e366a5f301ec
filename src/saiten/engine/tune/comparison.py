"""A grader before and after a change, on the same answers, and the rule for adopting the change."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from math import ceil, hypot

from saiten.core import Counts, Outcome
from saiten.engine.tune.evidence import LabelledAnswer
from saiten.graders.tuned.file import Accuracy, MissRate, MissRates
from saiten.stats.intervals import ClusteredMean, Z
from saiten.stats.paired import Difference, PairedDifference, sign_flip_test

Outcomes = Mapping[LabelledAnswer, Outcome]

_Z_POWER = 0.8416
"""A test that can show a gain four times in five needs this many more standard errors."""


class BeforeAfter:
    """Pairs the answers that have both outcomes.

    One that the grader broke on before is left out, since a call that failed is no blind spot. One
    that it breaks on after counts as a miss. With `from_nothing`, there was no grader to worsen.
    """

    def __init__(
        self, before: Outcomes, after: Outcomes, labels_decide: bool, from_nothing: bool = False
    ) -> None:
        self._before, self._after = before, after
        self._labels_decide, self._from_nothing = labels_decide, from_nothing
        self._items = [item for item in after if before[item] != "error"]
        self._deciding = [item for item in self._items if not (labels_decide and item.edit)]

    @cached_property
    def estimate(self) -> float:
        """The gain in balanced accuracy, with no test."""
        return _balanced(self._deciding, self._after) - _balanced(self._deciding, self._before)

    @cached_property
    def merit(self) -> float:
        """The estimate, with a rate that rose counted twice, since it may sink the test."""
        rose = (
            _balanced(items, self._before) - _balanced(items, self._after)
            for label in (True, False)
            for items in [[item for item in self._deciding if item.right == label]]
        )
        return self.estimate - sum(max(0.0, loss) for loss in rose)

    @cached_property
    def gain(self) -> Difference | None:
        """The same with its test, by group. None without both right and wrong answers."""
        sizes = Counter(item.right for item in self._deciding)
        halves = {label: PairedDifference() for label in sizes}
        sums: dict[str, float] = defaultdict(float)
        for item in self._deciding:
            gained = _loss(item, self._before) - _loss(item, self._after)
            halves[item.right].add(item.row.cluster, gained)
            sums[item.row.cluster] += gained / sizes[item.right]
        parts = [found for half in halves.values() if (found := half.result())]
        if len(parts) < 2:
            return None
        # Joining the two intervals (Newcombe's method) keeps the rarer label's doubt. The test
        # alone would take "fails more of everything" for a gain wherever most answers are wrong.
        value = self.estimate
        low = value - hypot(*(part.value - part.interval[0] for part in parts)) / 2
        high = value + hypot(*(part.interval[1] - part.value for part in parts)) / 2
        if (p_value := sign_flip_test(list(sums.values()))) >= 0.05:
            low, high = min(low, 0.0), max(high, 0.0)
        return Difference(value, (low, high), p_value, significant=not low <= 0 <= high)

    @cached_property
    def changes(self) -> dict[str, Difference]:
        """How each error rate moved, by names such as `labels.false_pass`. Below 0 is better."""
        cells: dict[str, PairedDifference] = defaultdict(PairedDifference)
        for item in self._items:
            name = f"{_source(item)}.{'false_fail' if item.right else 'false_pass'}"
            moved = (_loss(item, self._after) == 1) - (_loss(item, self._before) == 1)
            cells[name].add(item.row.cluster, moved)
        return {name: found for name in sorted(cells) if (found := cells[name].result())}

    @cached_property
    def worse(self) -> list[str]:
        """The rates that are clearly worse. Where labels are few, any net loss on them counts."""
        if self._from_nothing:
            return []
        worse = [name for name, d in self.changes.items() if d.significant and d.value > 0]
        real = [] if self._labels_decide else [item for item in self._items if not item.edit]
        lost = sum(_loss(item, self._after) - _loss(item, self._before) for item in real)
        return worse or ["labels"] * (lost > 0)

    @property
    def adopted(self) -> bool:
        """Clearly better, and no rate clearly worse."""
        return bool(self.gain and self.gain.interval[0] > 0 and not self.worse)

    def more_groups(self, groups: int) -> int | None:
        """How many more than `groups` would probably show a gain of this size, were it real."""
        if not self.gain or self.gain.value <= 0 or self.gain.interval[0] > 0:
            return None
        error = (self.gain.value - self.gain.interval[0]) / Z
        return ceil(groups * (((Z + _Z_POWER) * error / self.gain.value) ** 2 - 1))

    def accuracy(self, outcomes: Outcomes) -> Accuracy:
        """The figures of one side."""
        rates = {
            source: MissRates(
                false_pass=_rate([item for item in items if not item.right], outcomes),
                false_fail=_rate([item for item in items if item.right], outcomes),
            )
            for source in ("labels", "mutants")
            for items in [[item for item in self._items if _source(item) == source]]
        }
        return Accuracy(balanced_accuracy=round(_balanced(self._deciding, outcomes), 4), **rates)


def missed(item: LabelledAnswer, outcome: Outcome) -> bool:
    """Whether it got the opposite of its due."""
    return outcome == ("fail" if item.right else "pass")


def _source(item: LabelledAnswer) -> str:
    return "mutants" if item.edit else "labels"


def _loss(item: LabelledAnswer, outcomes: Outcomes) -> float:
    """`unsure` counts as a coin toss would, so that nothing is gained by declining to say."""
    outcome = outcomes[item]
    return 0.5 if outcome == "unsure" else float(outcome == "error" or missed(item, outcome))


def _balanced(items: Iterable[LabelledAnswer], outcomes: Outcomes) -> float:
    losses: dict[bool, list[float]] = {True: [], False: []}
    for item in items:
        losses[item.right].append(_loss(item, outcomes))
    return 1 - sum(sum(each) / len(each) if each else 0.5 for each in losses.values()) / 2


def _rate(items: list[LabelledAnswer], outcomes: Outcomes) -> MissRate | None:
    mean, counts = ClusteredMean(), Counts.of(outcomes[item] for item in items)
    for item in items:
        mean.add(item.row.cluster, missed(item, outcomes[item]))
    if not (found := mean.estimate()):
        return None
    return MissRate(
        missed=round(mean.total),
        total=len(items),
        unsure=counts["unsure"],
        error=counts["error"],
        rate=round(found.value, 4),
        interval=(round(found.interval[0], 4), round(found.interval[1], 4)),
    )
