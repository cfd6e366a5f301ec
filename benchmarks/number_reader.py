"""How often the `number` reader is right, unsure or wrong on real replies.

Usage: python benchmarks/number_reader.py DATA
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

from saiten.text.numbers import read_number

Row = dict[str, str]


def rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def value(reply: str, question: str) -> Fraction | None:
    quantity = read_number(reply, question).quantity
    return quantity.value if quantity else None


def outcome(read: Fraction | None, meant: str) -> str:
    return "unsure" if read is None else "right" if read == Fraction(meant) else "misread"


def against_labels(solutions: list[Row]) -> Iterator[str]:
    for row in solutions:
        read = outcome(value(row["answer"], row["input"]), row["reference"].replace(",", ""))
        agrees = (read == "right") == row["label"]
        yield "unsure" if read == "unsure" else "right" if agrees else "misread"


def without_markers(solutions: list[Row]) -> Iterator[str]:
    """Right solutions with their last line, "A: 42", and their calculator notes taken away."""
    for row in solutions:
        working, _, final = row["answer"].rpartition("\nA: ")
        if row["label"] and re.fullmatch(r"-?[\d.]+", final):
            yield outcome(value(re.sub("<<.*?>>", "", working), row["input"]), final)


def syllables(replies: list[Row]) -> Iterator[str]:
    """In this set every reply ends on its count, so the last digits show what it meant."""
    for row in replies:
        yield outcome(value(row["answer"], row["input"]), re.findall(r"\d+", row["answer"])[-1])


def temperatures(replies: list[Row]) -> Iterator[str]:
    for row in replies:
        yield outcome(value(row["answer"], row["input"]), row["reference"])


def report(name: str, outcomes: Iterable[str]) -> None:
    counts = Counter(outcomes)
    figures = (counts.total(), counts["right"], counts["unsure"], counts["misread"])
    print("|", name, "|", " | ".join(f"{figure:,}" for figure in figures), "|")


def main(data: Path) -> None:
    solutions = rows(data / "gsm8k_solutions" / "dev.jsonl")
    print("| Replies | Rows | Right | Unsure | Misread |\n|---|--:|--:|--:|--:|")
    report("GSM8K solutions, against their labels", against_labels(solutions))
    report("The right ones, with the final marker removed", without_markers(solutions))
    report("Syllable counts", syllables(rows(data / "phonology_replies" / "syllables.jsonl")))
    report("Temperatures", temperatures(rows(data / "temperature_replies" / "cases.jsonl")))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
