"""`baseline/features` beside KanaSim, in one run: Recall@10, CPU time, and ten times the words.

    pip install kanasim
    python benchmarks/sound_search_speed.py DATA [--half heldout|dev|all]

DATA holds soramimi/baseball.json and soramimi/split.json. KanaSim runs with the vowel weight of
its leaderboard entry, and takes about a second of CPU for every two queries.
"""

import argparse
import json
import random
from pathlib import Path
from statistics import fmean, median
from time import process_time

from kanasim import create_kana_distance_calculator

from saiten.text.sounds.morae import morae
from saiten.text.sounds.search import SoundIndex


def ours(queries, words):
    """The top ten of each query, the seconds to index, and the seconds to search."""
    start = process_time()
    index = SoundIndex(words)
    built = process_time()
    found = [[word for word, _ in index.nearest(query)] for query in queries]
    return found, built - start, process_time() - built


def kanasim(queries, words):
    """The top ten of each query, and the seconds that it took."""
    start = process_time()
    rows = create_kana_distance_calculator(vowel_ratio=0.8).calculate_batch(queries, words)
    tops = (sorted(range(len(words)), key=row.__getitem__)[:10] for row in rows)
    return [[words[at] for at in top] for top in tops], process_time() - start


def enlarged(words, times):
    """Distinct words of the same lengths, made by replacing morae of real ones."""
    rng, larger = random.Random(0), dict.fromkeys(words)
    split = [[mora.kana for mora in morae(word)] for word in words]
    every = [mora for word in split for mora in word]
    while len(larger) < times * len(words):
        word = list(rng.choice(split))
        word[rng.randrange(len(word))] = rng.choice(every)
        larger["".join(word)] = None
    return list(larger)


def timed(queries, words):
    runs = [ours(queries, words) for _ in range(5)]
    return runs[0][0], median(run[1] for run in runs), median(run[2] for run in runs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=["heldout", "dev", "all"], default="all")
    args = parser.parse_args()
    data = json.loads((args.data / "soramimi/baseball.json").read_text("utf-8"))
    split = json.loads((args.data / "soramimi/split.json").read_text("utf-8"))
    split["all"] = sorted(split["dev"] + split["heldout"])
    chosen, words = split[args.half], data["words"]
    queries = [data["queries"][at]["query"] for at in chosen]

    found, indexing, searching = timed(queries, words)
    theirs, their_time = kanasim(queries, words)
    for name, tops in (("baseline/features", found), ("KanaSim", theirs)):
        answers = (set(data["queries"][at]["positive"]) for at in chosen)
        recall = {
            at: len(a & {*t}) / len(a) for at, a, t in zip(chosen, answers, tops, strict=True)
        }
        halves = (half for half, members in split.items() if set(members) <= set(chosen))
        print(name, *(f"{h} {fmean(recall[at] for at in split[h]):.3f}" for h in halves), sep="  ")
    total = indexing + searching
    print(f"{len(queries)} queries, {len(words):,} words, in CPU seconds")
    print(
        f"KanaSim {their_time:.1f}; ours {total:.3f} (index {indexing:.3f}, search {searching:.3f})"
    )
    print(f"{their_time / total:.0f}x faster in all, {their_time / searching:.0f}x once indexed")
    _, more_indexing, more_searching = timed(queries, enlarged(words, 10))
    print(
        f"Ten times the words: {(more_indexing + more_searching) / total:.1f}x the time "
        f"(index {more_indexing / indexing:.1f}x, search {more_searching / searching:.1f}x)"
    )


if __name__ == "__main__":
    main()
