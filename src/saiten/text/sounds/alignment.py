"""A weighted edit distance over morae, from one query to a whole word list at once.

Every cost is a sum of the weights that `features` names. The weights that ship are in
`feature_weights.json`, which `benchmarks/sound_search_fit.py` writes.
"""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib.resources import files
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray

from saiten.text.sounds.features import Beat, beats, differences, omission
from saiten.text.sounds.morae import morae

Costs = NDArray[np.float32]
Numbers = NDArray[np.intp]

# A kana, and all after it that have no consonant of their own: what `beats` reads together.
_SYLLABLE = re.compile("(?s).[アイウエオヰヱヲンッーァィゥェォャュョヮ]*")

# Words are tried in bands, by the least that their length can cost.
_BANDS = (0, 4, 8, 12, 17, 26)


class EncodedWords:
    """Katakana words as one array of numbers, each the place of a beat in `beats`."""

    def __init__(self, words: Sequence[str]) -> None:
        # A list has few different syllables, so each is analysed once. -1 marks a word's start.
        syllables = _SYLLABLE.findall("\n" + "\n".join(words))
        numbers: dict[Beat, int] = defaultdict(count().__next__)
        packed = {
            syllable: np.array(
                [-1] * (syllable[0] == "\n") + [numbers[b] for b in beats(morae(syllable))], np.intp
            ).tobytes()
            for syllable in dict.fromkeys(syllables)
        }
        marked = np.frombuffer(b"".join(map(packed.__getitem__, syllables)), np.intp)
        self.flat: Numbers = marked[marked >= 0]
        self.starts: Numbers = np.flatnonzero(marked < 0) - np.arange(len(words))
        self.lengths: Numbers = np.diff(self.starts, append=len(self.flat))
        self.beats = list(numbers)


class PackedWords:
    """Some words laid out longest first, with one array for each position in a word.

    One step of the usual recurrence then serves every word that is long enough, with no padding.
    """

    def __init__(self, spelt: EncodedWords, words: Numbers) -> None:
        self.words = words[np.argsort(-spelt.lengths[words], kind="stable")]
        starts, lengths = spelt.starts[self.words], spelt.lengths[self.words]
        self._columns = [spelt.flat[starts[lengths > at] + at] for at in range(lengths[0])]

    def totals(self, adding: Costs) -> Costs:
        """What it costs to add the whole of each of `words`, given the cost of each beat."""
        totals = np.zeros(len(self.words), np.float32)
        for column in self._columns:
            totals[: len(column)] += adding[column]
        return totals

    def align(self, swapping: Costs, dropping: Costs, adding: Costs, totals: Costs) -> Costs:
        """The cost of the best alignment with each of `words`.

        `swapping` has a row for each beat of the query and a column for each beat of the list.
        """
        # Counted from the cost of dropping the whole query and adding the whole word, only a swap
        # changes anything, which leaves one sum and two minimums in each cell.
        change = swapping - dropping[:, None] - adding
        table = np.zeros((len(dropping) + 1, len(self.words)), np.float32)
        for column in self._columns:
            live = table[:, : len(column)]
            swapped = change.take(column, axis=1, mode="clip")
            swapped += live[:-1]
            np.minimum(live[1:], swapped, out=live[1:])
            for above, row in pairwise(live[1:]):
                np.minimum(row, above, out=row)
        distances: Costs = table[-1] + totals + dropping.sum()
        return distances


_Band = tuple[float, PackedWords, Costs]
"""The least that any of its words can cost, the words, and their `totals`."""


class FeatureDistance:
    """Exact distances for the nearest words, without aligning those that are too long to be."""

    def __init__(self, words: Sequence[str], weights: Mapping[str, float] | None = None) -> None:
        self.spelt = EncodedWords(words)
        weights = weights or fitted_weights()
        # In whole hundredths, sums are exact, so equal distances tie whatever their order.
        self._weights = {name: round(weight * 100) for name, weight in weights.items()}
        self._adding = self._omitting("add", self.spelt.beats)
        self._swapping: dict[Beat, Costs] = {}
        self._bands: dict[int, list[_Band]] = {}
        self._cheapest_first = self._running_costs()

    def __call__(self, query: str, count: int) -> NDArray[np.floating]:
        heard = beats(morae(query))
        swapping = np.stack([self._swaps(beat) for beat in heard])
        dropping = self._omitting("drop", heard)
        distances: NDArray[np.float64] = np.full(len(self.spelt.lengths), np.inf)
        for least, lanes, totals in self._banded(len(heard)):
            if np.count_nonzero(distances < least) >= count:
                break
            distances[lanes.words] = lanes.align(swapping, dropping, self._adding, totals)
        return distances / 100

    def _omitting(self, how: str, omitted: Sequence[Beat]) -> Costs:
        return np.array([self._weights[f"{how}_{omission(beat)}"] for beat in omitted], np.float32)

    def _swaps(self, heard: Beat) -> Costs:
        if heard not in self._swapping:
            weigh = self._weights.__getitem__
            costs = [sum(map(weigh, differences(heard, said))) for said in self.spelt.beats]
            self._swapping[heard] = np.array(costs, np.float32)
        return self._swapping[heard]

    def _running_costs(self) -> NDArray[np.float64]:
        """A running total of the cost of adding each beat, with each word's cheapest first."""
        costs = self._adding[self.spelt.flat].astype(np.float64)
        apart = np.repeat(np.arange(len(self.spelt.lengths)), self.spelt.lengths) * (
            costs.max() + 1
        )
        return np.concatenate([[0], np.cumsum(np.sort(costs + apart) - apart)])

    def _banded(self, length: int) -> list[_Band]:
        """A word with n more beats than the query costs at least its n cheapest."""
        if length not in self._bands:
            starts, totals = self.spelt.starts, self._cheapest_first
            least = totals[starts + np.maximum(self.spelt.lengths - length, 0)] - totals[starts]
            band = np.digitize(least / 100, _BANDS)
            members = (np.flatnonzero(band == number) for number in np.unique(band))
            laid_out = ((least[at].min(), PackedWords(self.spelt, at)) for at in members)
            self._bands[length] = [
                (low, lanes, lanes.totals(self._adding)) for low, lanes in laid_out
            ]
        return self._bands[length]


def fitted_weights() -> dict[str, float]:
    """The weights that ship."""
    text = (files("saiten.text.sounds") / "feature_weights.json").read_text("utf-8")
    return dict(json.loads(text))
