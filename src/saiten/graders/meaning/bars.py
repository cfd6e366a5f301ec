"""How sure the entailment model must be before a sentence counts as following."""

from math import exp
from typing import NamedTuple

from saiten.core import Lang


class Bars(NamedTuple):
    """The entailment needed from one sentence of a source, and from several joined.

    `novelty` raises their log-odds for a claim whose words are not in the source.
    """

    one: float
    several: float
    novelty: float = 0

    def raised(self, share_of_new_words: float) -> "Bars":
        """The bars for a claim with that share of new words."""
        factor = exp(self.novelty * share_of_new_words)
        one, several = (p * factor / (1 - p + p * factor) for p in (self.one, self.several))
        return Bars(one, several)


# The model agrees too readily in Japanese, and too seldom in Chinese. In English it accepts a claim
# that splices the halves of two true sentences. benchmarks/meaning_bars.py cross-validates these.
BARS: dict[Lang, Bars] = {
    "en": Bars(0.7, 0.99),
    "ja": Bars(0.9, 0.9, novelty=4),
    "zh-Hant": Bars(0.4, 0.4),
    "zh-Hans": Bars(0.4, 0.4),
}
