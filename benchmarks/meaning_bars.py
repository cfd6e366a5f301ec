"""Chooses the bars of `faithfulness` with no judge, and cross-validates that choice.

    python benchmarks/meaning_bars.py DATA [SET ...] [--rows 500]

Rows that share a context stay in one fold. The model reads each pair of texts once.
"""

import asyncio
import zlib
from collections import Counter

from meaning import balanced_accuracy, main

from saiten.core import LANGS
from saiten.graders.faithfulness import Faithfulness
from saiten.graders.meaning.bars import BARS, Bars
from saiten.neural.entailment import load_entailment

FOLDS = 5
CANDIDATES = {
    "qags": [Bars(one, several) for one in (0.5, 0.7, 0.9) for several in (0.9, 0.98, 0.99)],
    "jnli_ja": [Bars(bar, bar, novelty) for bar in (0.5, 0.9, 0.95) for novelty in (0, 4)],
    "ocnli_zh": [Bars(bar, bar) for bar in (0.2, 0.4, 0.7, 0.9)],
}


class Remembered:
    """The entailment model, never asked the same thing twice."""

    def __init__(self, model):
        self.model, self.known = model, {}

    async def relate(self, pairs):
        for pair in pairs:
            if pair not in self.known:
                self.known[pair] = asyncio.ensure_future(self.model.relate([pair]))
        return [(await self.known[pair])[0] for pair in pairs]


async def measure(name, rows):
    grader, model = Faithfulness(), Remembered(await load_entailment())
    marks = {bars: [] for bars in CANDIDATES[name]}
    for row in rows:
        for bars, outcomes in marks.items():
            BARS.update(dict.fromkeys(LANGS, bars))
            outcomes.append((row.label, (await grader.read(model, row.case, row.answer)).outcome))
    folds = [zlib.crc32(row.case.context.encode()) % FOLDS for row in rows]

    def part(bars, wanted):
        return [mark for mark, fold in zip(marks[bars], folds, strict=True) if fold in wanted]

    def best(wanted):
        return max(marks, key=lambda b: balanced_accuracy(part(b, wanted))["balanced_accuracy"])

    chosen = [best(set(range(FOLDS)) - {fold}) for fold in range(FOLDS)]
    held_out = [mark for fold, bars in enumerate(chosen) for mark in part(bars, {fold})]
    return {"held_out": balanced_accuracy(held_out), "chosen": Counter(map(str, chosen))}


if __name__ == "__main__":
    main(measure, CANDIDATES, __doc__)
