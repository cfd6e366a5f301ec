"""A weighted edit distance over morae, from one query to a whole word list at once.

Every cost is a sum of the weights that `features` names. The weights that ship are in
`feature_weights.json`, which `benchmarks/sound_search_fit.py` writes.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib.resources import files
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from saiten.text.sounds.features import Beat, beats, differences, omission
from saiten.text.sounds.morae import Mora

Costs = NDArray[np.float32]
Numbers = NDArray[np.intp]

# Words are tried in bands, by the least that their length can cost.
_BANDS = (0, 5, 10, 20, np.inf)


class Spelt:
    """A word list as one array of numbers, each the place of a beat in `beats`."""

    def __init__(self, words: Sequence[Sequence[Mora]]) -> None:
        numbers: dict[Beat, int] = defaultdict(count().__next__)
        every = chain.from_iterable(map(beats, words))
        self.flat: Numbers = np.fromiter(map(numbers.__getitem__, every), np.intp)
        self.lengths: Numbers = np.fromiter(map(len, words), np.intp)
        self.starts: Numbers = np.cumsum(self.lengths) - self.lengths
        self.beats = list(numbers)


class Lanes:
    """Some words laid out longest first, with one array for each position in a word.

    One step of the usual recurrence then serves every word that is long enough, with no padding.
    """

    def __init__(self, spelt: Spelt, words: Numbers) -> None:
        self.words = words[np.argsort(-spelt.lengths[words], kind="stable")]
        starts, lengths = spelt.starts[self.words], spelt.lengths[self.words]
        self._columns = [spelt.flat[starts[lengths > at] + at] for at in range(lengths[0])]

    def align(self, swapping: Costs, dropping: Costs, adding: Costs) -> Costs:
        """The cost of the best alignment with each of `words`.

        `swapping` has a row for each beat of the query and a column for each beat of the list.
        """
        distances = np.empty(len(self.words), np.float32)
        previous = np.cumsum([0, *dropping], dtype=np.float32)[:, None]
        for column in self._columns:
            previous = previous[:, : len(column)]
            current = previous + adding.take(column)
            swapped = swapping.take(column, axis=1)
            swapped += previous[:-1]
            np.minimum(current[1:], swapped, out=current[1:])
            for row, cost in enumerate(dropping):
                np.minimum(current[row + 1], current[row] + cost, out=current[row + 1])
            distances[: len(column)] = current[-1]
            previous = current
        return distances


class FeatureDistance:
    """Exact distances for the nearest words, without aligning those that are too long to be."""

    def __init__(
        self, words: Sequence[Sequence[Mora]], weights: Mapping[str, float] | None = None
    ) -> None:
        self.spelt = Spelt(words)
        weights = weights or fitted_weights()
        # In whole hundredths, sums are exact, so equal distances tie whatever their order.
        self._weights = {name: round(weight * 100) for name, weight in weights.items()}
        self._adding = self._omitting("add", self.spelt.beats)
        self._swapping: dict[Beat, Costs] = {}
        self._bands: dict[int, list[tuple[float, Lanes]]] = {}
        self._cheapest_first = self._running_costs()

    def __call__(self, query: Sequence[Mora], count: int) -> NDArray[np.floating]:
        heard = beats(query)
        swapping = np.stack([self._swaps(beat) for beat in heard])
        dropping = self._omitting("drop", heard)
        distances = np.full(len(self.spelt.lengths), np.inf)
        for least, lanes in self._banded(len(heard)):
            if np.count_nonzero(distances < least) >= count:
                break
            distances[lanes.words] = lanes.align(swapping, dropping, self._adding)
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

    def _banded(self, length: int) -> list[tuple[float, Lanes]]:
        """A word with n more beats than the query costs at least its n cheapest."""
        if length not in self._bands:
            starts, totals = self.spelt.starts, self._cheapest_first
            least = totals[starts + np.maximum(self.spelt.lengths - length, 0)] - totals[starts]
            band = np.digitize(least / 100, _BANDS)
            members = (np.flatnonzero(band == number) for number in np.unique(band))
            self._bands[length] = [(least[at].min(), Lanes(self.spelt, at)) for at in members]
        return self._bands[length]


def fitted_weights() -> dict[str, float]:
    """The weights that ship."""
    text = (files("saiten.text.sounds") / "feature_weights.json").read_text("utf-8")
    return dict(json.loads(text))
