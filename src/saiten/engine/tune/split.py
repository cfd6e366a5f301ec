"""Sets some groups aside before anything is tried."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from saiten.core.serial import digest
from saiten.engine.tune.evidence import LabelledAnswer

ASIDE = 0.4
MIN_GROUPS = 15
"""With fewer, under 6 are set aside, and no result on 5 groups can be significant."""

MIN_OF_EACH = 10
"""The right answers, and the wrong ones, that it takes to tune at all."""

LABELS_DECIDE = 10
"""With this many right and wrong labels set aside, mutants can only veto a change."""


@dataclass(frozen=True)
class Split:
    """No group has answers in both parts. `spare` are more mutants of the groups set aside."""

    learning: tuple[LabelledAnswer, ...]
    aside: tuple[LabelledAnswer, ...]
    spare: tuple[LabelledAnswer, ...] = ()

    @classmethod
    def of(
        cls, items: Sequence[LabelledAnswer], seed: int, spare: Iterable[LabelledAnswer] = ()
    ) -> "Split":
        """Groups are drawn by a hash, evenly from those with right, wrong, both or no labels."""
        labels: dict[str, set[bool]] = defaultdict(set)
        for item in items:
            labels[item.row.cluster] |= set() if item.edit else {item.right}
        order = sorted(labels, key=lambda group: (sorted(labels[group]), digest(seed, group)))
        strata: dict[frozenset[bool], list[str]] = defaultdict(list)
        for group in order:
            strata[frozenset(labels[group])].append(group)
        aside: set[str] = set()
        dealt = 0
        for groups in strata.values():
            dealt += len(groups)
            aside.update(groups[: round(ASIDE * dealt) - len(aside)])
        items = _by_case(items)
        return cls(
            tuple(item for item in items if item.row.cluster not in aside),
            tuple(item for item in items if item.row.cluster in aside),
            tuple(item for item in spare if item.row.cluster in aside),
        )

    def focused(self, kinds: Collection[str], most: int) -> "Split":
        """With up to `most` spare mutants of these kinds in the test.

        A mutant that is caught both before and after a change shows nothing, and most are. The
        kinds must be chosen on the learning part alone.
        """
        more = [] if self.labels_decide else [item for item in self.spare if item.kind in kinds]
        return Split(self.learning, tuple(_by_case([*self.aside, *more[:most]])))

    @property
    def items(self) -> tuple[LabelledAnswer, ...]:
        """Both parts."""
        return self.learning + self.aside

    @property
    def labels_decide(self) -> bool:
        """Whether a gain is looked for on real labels alone."""
        real = [item for item in self.aside if not item.edit]
        return len(real) == len(self.aside) or fewest_of_a_label(real) >= LABELS_DECIDE

    def shortfall(self) -> dict[str, int]:
        """How many more `groups`, `right` answers and `wrong` answers a test needs at least."""
        short = {"groups": MIN_GROUPS - count_groups(self.items)}
        for name, label in (("right", True), ("wrong", False)):
            have = [sum(i.right == label for i in part) for part in (self.learning, self.aside)]
            # Even with enough in all, one part of the split may have none of this label.
            short[name] = max(MIN_OF_EACH - sum(have), 0 if all(have) else ceil(1 / ASIDE))
        return {name: count for name, count in short.items() if count > 0}


def _by_case(items: Sequence[LabelledAnswer]) -> list[LabelledAnswer]:
    """Each group's answers together, so that a local model reads its case once."""
    place = {group: n for n, group in enumerate(dict.fromkeys(i.row.cluster for i in items))}
    return sorted(items, key=lambda item: place[item.row.cluster])


def count_groups(items: Iterable[LabelledAnswer]) -> int:
    """The groups among some answers."""
    return len({item.row.cluster for item in items})


def fewest_of_a_label(items: Sequence[LabelledAnswer]) -> int:
    """The right answers or the wrong ones, whichever are fewer."""
    right = sum(item.right for item in items)
    return min(right, len(items) - right)
