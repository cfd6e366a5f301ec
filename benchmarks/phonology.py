"""The baselines on the published files, and recorded LLM replies through the same graders.

    python benchmarks/phonology.py DATA

DATA holds phonologybench/, soramimi/ and phonology_replies/. The replies are JSON Lines with the
columns input, reference, answer and writer.
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import fmean

import saiten

SYLLABLES = "number:unit=syllables,absolute_error=true"


def show(task, name, counts, score, metrics):
    extra = "  ".join(f"{key} {value:.3f}" for key, value in metrics.items())
    print(
        f"{task:13}{name:44}{score:.3f}  n {counts.total:<5} unsure {counts.unsure:<3}"
        f"error {counts.error:<3}{extra}"
    )


def baselines(data, options):
    for task in ("g2p", "syllables", "rhyme", "sound-search"):
        summary = saiten.bench(task, data, **options)
        for result in summary.results:
            show(task, result.model, result, result.score, result.metrics)
            for slices in result.slices.values():
                for value, counts in slices.items():
                    show("", f"  {value}", counts, counts.score, counts.metrics)
        print(*summary.notes, sep="\n")
    scores = [t.verdict.score for t in summary.trials() if t.model == "baseline/features"]
    for half, members in json.loads((data / "soramimi/split.json").read_text("utf-8")).items():
        print(f"baseline/features on {half}: {fmean(scores[at] for at in members):.3f}")


def recorded(data, options):
    for task, grader in (("g2p", "phonemes"), ("syllables", SYLLABLES)):
        path = data / "phonology_replies" / f"{task}.jsonl"
        [result] = saiten.grade(path, grader, by="writer", **options).results
        for writer, counts in result.slices["writer"].items():
            # As in `saiten bench`, an unsure reply scores nothing.
            show(task, writer, counts, counts.passed / counts.total, counts.metrics)
        print(f"{task}: {result.unsure / result.total:.2%} unsure")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as store:
        options = {"store": store, "progress": False}
        baselines(data, options)
        recorded(data, options)


if __name__ == "__main__":
    main()
