"""Names what the answer leaves out, as whole phrases of the source."""

from collections.abc import Iterator

from saiten.graders.translation.ablation import Cut, Cuts
from saiten.graders.translation.source import Source
from saiten.graders.translation.suspicion import Suspicion

_ESSENTIAL = 0.3
_ALSO_MISSING = 0.25


def describe(source: Source, cuts: Cuts, certainty: float) -> Iterator[Suspicion]:
    """The phrase that is most clearly missing, and then any others that clearly are."""

    def worth(cut: Cut) -> float:
        return cut.weight - (0 if source.is_modifier(cut.last) else _ESSENTIAL)

    taken: set[int] = set()
    for cut in sorted(cuts.of_source, key=worth, reverse=True):
        phrases = range(cut.first, cut.last + 1)
        if not taken or (taken.isdisjoint(phrases) and worth(cut) > _ALSO_MISSING and cut.gain > 0):
            taken.update(phrases)
            yield Suspicion("omission", certainty, "omission", source.quote(cut.first, cut.last))
    if not taken:
        yield Suspicion("meaning", certainty, "other_meaning")
