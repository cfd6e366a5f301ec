"""The labelled answers that the heads of `faithfulness` are fitted and measured on.

Every set is in one seeded order, source by source, so that a fit takes its start and a
measurement can take what is left.
"""

import json
import random
from itertools import chain, zip_longest

from rapidfuzz.distance import Postfix, Prefix
from reply_sets import Reply, both_ways, written

from saiten.core import Case
from saiten.mutations import mutate, select
from saiten.text.sentences import split_sentences

FITTED = {"ragtruth": 132, "jhars_ja": 28, "jnli_ja": 300, "ocnli_zh": 120, "qags": 40}
"""How many of each set's sources a fit sees."""

PLANTED = 40
"""In how many of ragtruth's sources faults are also planted."""

SUBTLE = ("misattribution", "parties", "condition")
PLAIN = ("entity", "number", "negation", "antonym", "addition", "offer")


def sources(data, name):
    """A public set's rows, as a list for each context."""
    lines = (data / name / "dev.jsonl").read_text("utf-8").splitlines()
    rows = list(map(json.loads, lines))
    if name in ("jnli_ja", "ocnli_zh"):
        random.Random(0).shuffle(rows)
        classes = ([[row] for row in rows if row["label"] is label] for label in (True, False))
        return list(chain.from_iterable(zip(*classes, strict=False)))
    tasks = {}
    for row in rows:
        tasks.setdefault(row.get("task", ""), {}).setdefault(row["context"], []).append(row)
    kinds = [list(contexts.values()) for _, contexts in sorted(tasks.items())]
    for kind in kinds:
        random.Random(0).shuffle(kind)
    if (
        name == "jhars_ja"
    ):  # Few of its sources have a false answer, so those take every other turn.
        kinds = [
            [group for group in kinds[0] if all(row["label"] for row in group) is clean]
            for clean in (False, True)
        ]
    return list(filter(None, chain.from_iterable(zip_longest(*kinds))))


def labelled(row):
    """A public row, with its faults as spans."""
    text, faults = row["answer"].strip(), []
    lead = len(row["answer"]) - len(row["answer"].lstrip())
    for fault in row.get("unsupported", ()):
        if "sentence" in fault:
            start = text.find(sentence := fault["sentence"].strip())
            faults.append((start, start + len(sentence), "ontra" in fault["type"]))
        else:
            faults.append((fault["start"] - lead, fault["end"] - lead, "Conflict" in fault["type"]))
    if not (row["label"] or faults):
        faults.append((0, len(text), row.get("kind") == "contradiction"))
    return Reply(row["context"], row["context"], row["input"] or "", text, tuple(faults))


def planted(group):
    """Sentences of a source's faithful answers, each alone, as written and with a mutation."""
    for row in [row for row in group if row["label"]][:2]:
        rng, case = random.Random(row["id"]), Case(row["input"] or "", (), row["context"])
        usable = [s.text for s in split_sentences(row["answer"]) if 30 < len(s.text) < 160]
        kinds = select("rag", [*SUBTLE, *rng.sample(PLAIN, len(PLAIN))])
        tries = ((kind, text, mutate(kind, case, text)) for kind in kinds for text in usable)
        for kind, text, mutant in (found for found in tries if found[2]):
            start = Prefix.similarity(text, mutant)
            end = len(mutant) - Postfix.similarity(text[start:], mutant[start:])
            fault = (start, end, kind.kind not in ("addition", "offer"))
            yield Reply(row["context"], row["context"], case.input, text)
            yield Reply(row["context"], row["context"], case.input, mutant, (fault,))
            break


def own(language):
    """The model-written replies of one language, with each place once true and once false."""
    return [reply for marked in written(f"train_{language}.txt") for reply in both_ways(marked)]
