"""Fit the weights of `baseline/features` on the dev half of the soramimi queries.

    python benchmarks/sound_search_fit.py DATA [--write] [--folds 5]

DATA holds soramimi/baseball.json and soramimi/split.json. The held-out queries are never scored.
The fit makes each query's answers likely under a softmax of minus the distance, and is pulled
towards starting weights that were set from phonetics, since 75 queries are few.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from saiten.text.sounds import alignment
from saiten.text.sounds.alignment import FeatureDistance, PackedWords
from saiten.text.sounds.features import beats, differences, omission
from saiten.text.sounds.morae import morae

START = {
    "near_vowel": 5.0,
    "far_vowel": 6.0,
    "consonant": 1.0,
    "place": 0.5,
    "manner": 0.5,
    "voicing": 0.5,
    "sonority": 0.5,
    "palatal": 1.0,
    "soft_onset": 1.5,
    "hard_onset": 2.0,
    "tail_for_tail": 1.5,
    "vowel_for_tail": 1.0,
    "weak_for_tail": 3.5,
    "full_for_tail": 7.0,
    "add_long": 1.5,
    "add_nasal": 2.0,
    "add_pause": 1.5,
    "add_glide": 3.0,
    "add_weak": 5.0,
    "add_vowel": 6.0,
    "add_full": 8.0,
    "drop_long": 2.0,
    "drop_nasal": 2.5,
    "drop_pause": 2.0,
    "drop_glide": 3.0,
    "drop_weak": 6.0,
    "drop_vowel": 6.0,
    "drop_full": 8.0,
}
NAMES = list(START)
PULL = 4.0
RIVALS = 300


class Query:
    """One query against its answers and nearest rivals, with its costs as counts of weights."""

    def __init__(self, entry, words, distance):
        answers = [words.index(word) for word in entry["positive"]]
        nearest = np.argsort(distance(entry["query"], RIVALS), kind="stable")[:RIVALS]
        pool = sorted({*answers, *nearest})
        self.lanes = PackedWords(distance.spelt, np.array(pool))
        self.answers = [list(self.lanes.words).index(at) for at in answers]
        heard, said = beats(morae(entry["query"])), distance.spelt.beats
        self.swapping = np.array([[counts(differences(a, b)) for b in said] for a in heard])
        self.dropping = np.array([counts([f"drop_{omission(beat)}"]) for beat in heard])
        self.adding = np.array([counts([f"add_{omission(beat)}"]) for beat in said])

    def distances(self, weights):
        swapping, adding = self.swapping @ weights, self.adding @ weights
        return self.lanes.align(
            swapping, self.dropping @ weights, adding, self.lanes.totals(adding)
        )

    def loss(self, weights):
        distances = self.distances(weights)
        return distances[self.answers].mean() + np.log(np.exp(-distances).sum())

    def recall(self, weights):
        top = np.lexsort([self.lanes.words, self.distances(weights)])[:10]
        return np.isin(self.answers, top).mean()


def counts(names):
    vector = np.zeros(len(NAMES), np.float32)
    for name in names:
        vector[NAMES.index(name)] += 1
    return vector


def fit(queries):
    """Coordinate descent on the logarithms of the weights, in shrinking steps.

    scipy's L-BFGS-B, on finite differences, takes six times as long to reach about the same loss.
    """
    start = np.array(list(START.values()), np.float32)

    def loss(weights):
        return sum(q.loss(weights) for q in queries) + PULL * (np.log(weights / start) ** 2).sum()

    weights, best = start, loss(start)
    for step in (1.4, 1.2, 1.2, 1.1, 1.05):
        for at in range(len(NAMES)):
            for factor in (step, 1 / step):
                tried = weights.copy()
                tried[at] *= factor
                if (value := loss(tried)) < best:
                    weights, best = tried, value
                    break
    return weights


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=int, default=0, help="cross-validate within dev")
    parser.add_argument("--write", action="store_true", help="replace the weights that ship")
    args = parser.parse_args()
    data = json.loads((args.data / "soramimi/baseball.json").read_text("utf-8"))
    dev = json.loads((args.data / "soramimi/split.json").read_text("utf-8"))["dev"]
    distance = FeatureDistance(data["words"], START)
    queries = [Query(data["queries"][at], data["words"], distance) for at in dev]

    start = np.array(list(START.values()), np.float32)
    print(f"dev Recall@10, starting weights: {np.mean([q.recall(start) for q in queries]):.3f}")
    unseen = []
    for fold in range(args.folds):
        weights = fit([q for at, q in enumerate(queries) if at % args.folds != fold])
        unseen += [(q.recall(weights), q.loss(weights)) for q in queries[fold :: args.folds]]
    if unseen:
        print("dev Recall@10, cross-validated: {:.3f} (loss {:.3f})".format(*np.mean(unseen, 0)))
    weights = fit(queries)
    print(f"dev Recall@10, fitted: {np.mean([q.recall(weights) for q in queries]):.3f}")
    text = json.dumps(
        {n: round(float(w), 2) for n, w in zip(NAMES, weights, strict=True)}, indent=2
    )
    if args.write:
        Path(alignment.__file__).with_name("feature_weights.json").write_text(text + "\n")
    else:
        print(text)


if __name__ == "__main__":
    main()
