"""Labelled translations, for the scripts that fit and measure `translation`."""

import json
import random
import re
from collections import Counter, defaultdict
from itertools import chain
from pathlib import Path

from saiten.neural.training import fold_of

OWN = Path(__file__).with_name("answers")
PLACE = re.compile(r"\{([^|}]*)\|([^|}]*)\|(\w+) ?([^}]*)\}")
# Of these sets, so many sentences are fitted on. The rest are for measuring.
FITTED = {"tatoeba_ja_en_alternatives": 300, "tatoeba_zh_en_alternatives": 30, "demetr_ja_en": 25}
# The sets whose licences allow shipped weights to be fitted on them.
TRAINING = [path.stem for path in sorted(OWN.glob("train_*.txt"))]
TRAINING += ["high_school_ja_en", "learner_ja_en", *FITTED]


def load(data: Path, name: str) -> list[dict]:
    """The rows of a file or folder in benchmarks/answers, or else of a folder of `data`."""
    if (path := OWN / f"{name}.txt").exists():
        blocks = path.read_text("utf-8").strip().split("\n\n")[1:]
        return [row for block in blocks for row in _block(*block.strip().splitlines())]
    folder = OWN / name if (OWN / name).is_dir() else data / name
    text = next(folder.glob("*.jsonl")).read_text("utf-8")
    rows = [json.loads(line) for line in text.splitlines()]
    return [row for row in rows if row.get("severity", "none") in ("none", "critical")]


def by_sentence(data: Path, name: str) -> list[list[dict]]:
    """A set's rows, grouped by their original, in a seeded order."""
    groups = defaultdict(list)
    for row in load(data, name):
        groups[row["source"]].append({**row, "set": name})
    return random.Random(1).sample(list(groups.values()), len(groups))


def unseen(data: Path, name: str) -> list[dict]:
    """The rows of a set that no fit takes."""
    return list(chain.from_iterable(by_sentence(data, name)[FITTED.get(name, 0) :]))


def training(data: Path, names: list[str]) -> list[list[dict]]:
    """The rows of some sets, by sentence. A fifth of the sentences lose their references."""
    groups = [group for name in names for group in by_sentence(data, name)[: FITTED.get(name)]]
    for rows in groups:
        if rows[0]["set"] == "demetr_ja_en":  # It has five faults to each right answer.
            wrong = [row for row in rows if not row["label"] and row["kind"] != "codemix"]
            chosen = random.Random(rows[0]["source"]).sample(wrong, 4)
            rows[:] = [row for row in rows if row["label"]] + chosen
        elif rows[0]["set"] != "high_school_ja_en" and fold_of("alone" + rows[0]["source"]) == 0:
            rows[:] = [{**row, "references": []} for row in rows]
    return random.Random(1).sample(groups, len(groups))


def _block(head: str, *lines: str):
    source, reference = head.split(" = ")
    for line in lines:
        kind, _, rest = line.partition(" ")
        rest, _, corrected = rest.partition(" => ")
        answer, _, span = rest.removesuffix("]").partition(" [")
        kind = "correct" if kind == "+" else kind
        row = {"answer": answer, "kind": kind, "span": span, "corrected": corrected}
        for version in _versions(answer) if PLACE.search(answer) else [row]:
            label = version["kind"] == "correct"
            yield {"source": source, "references": [reference], "label": label, **version}


def _versions(marked: str):
    """The right sentence, and one for each of its faults. In some, the last has the first too."""
    places = list(PLACE.finditer(marked))

    def text(wrong):
        starts = [place.start() for place in wrong]
        return " ".join(PLACE.sub(lambda m: m[2 if m.start() in starts else 1], marked).split())

    yield {"answer": text([]), "kind": "correct"}
    several = fold_of(marked) == 0 and len(places) > 1
    for place in places:
        also = [places[0]] if several and place is places[-1] else []
        yield {
            "answer": text([place, *also]),
            "kind": place[3],
            "also": [other[3] for other in also],
            "span": place[4],
            "corrected": text([]),
        }


def outcome_table(title: str, rows: list[dict]) -> str:
    """How the rows' verdicts fell: for right answers, wrong ones, all, and each kind."""
    groups = {
        "right answers": [row for row in rows if row["label"]],
        "wrong answers": [row for row in rows if not row["label"]],
        "all": rows,
    }
    for row in sorted(rows, key=lambda row: (not row["label"], row["kind"])):
        groups.setdefault(f"  {'◯' if row['label'] else '×'} {row['kind']}", []).append(row)
    lines = [f"\n{title}", f"{'':28}{'rows':>6}{'pass':>8}{'fail':>8}{'unsure':>8}"]
    for name, members in groups.items():
        counts = Counter(row["verdict"].outcome for row in members)
        if members:
            shares = (f"{counts[o] / len(members):8.1%}" for o in ("pass", "fail", "unsure"))
            lines.append(f"{name:28}{len(members):6}{''.join(shares)}")
    if named := [span_f1(row) for row in rows if row.get("span")]:
        lines.append(f"character F1 of the named omission: {sum(named) / len(named):.2f}")
    return "\n".join(lines)


def span_f1(row: dict) -> float:
    """Of the first omission's `source_text` against the row's `span`; 0 if none is named."""
    named = next((f.source_text for f in row["verdict"].findings if f.kind == "omission"), "") or ""
    shared = (Counter(named) & Counter(row["span"])).total()
    return 2 * shared / (len(named) + len(row["span"]))
