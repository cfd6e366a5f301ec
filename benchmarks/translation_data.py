"""Labelled translations, for the scripts that fit and measure `translation`."""

import json
import random
from collections import Counter
from pathlib import Path

OWN = {"own": "translation_answers.txt", "unseen": "translation_unseen.txt"}


def load(data: Path, name: str, limit: int | None = None, seed: int = 0) -> list[dict]:
    """A set's rows, or a seeded sample of them. `own` and `unseen` lie beside this script."""
    if name in OWN:
        rows = _own(Path(__file__).with_name(OWN[name]))
    else:
        text = next((data / name).glob("*.jsonl")).read_text("utf-8")
        rows = [json.loads(line) for line in text.splitlines()]
    if limit is not None:
        random.Random(seed).shuffle(rows)
    return rows[:limit]


def _own(path: Path) -> list[dict]:
    rows = []
    for block in path.read_text("utf-8").split("\n\n")[1:]:
        head, *lines = block.strip().splitlines()
        source, reference = head.split(" = ")
        for line in lines:
            kind, _, rest = line.partition(" ")
            answer, _, span = rest.removesuffix("]").partition(" [")
            rows.append(
                {
                    "source": source,
                    "references": [reference],
                    "answer": answer,
                    "label": kind == "+",
                    "kind": "correct" if kind == "+" else kind,
                    "span": span or None,
                }
            )
    return rows


def outcome_table(title: str, rows: list[dict], by: str = "kind") -> str:
    """How the rows' verdicts fell: for right answers, wrong ones, all, and each value of `by`."""
    groups = {
        "right answers": [row for row in rows if row["label"]],
        "wrong answers": [row for row in rows if not row["label"]],
        "all": rows,
    }
    for row in sorted(rows, key=lambda row: (not row["label"], row[by])):
        groups.setdefault(f"  {'◯' if row['label'] else '×'} {row[by]}", []).append(row)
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
    named = next((f.source_text for f in row["verdict"].findings if f.kind == "omission"), "")
    shared = (Counter(named) & Counter(row["span"])).total()
    return 2 * shared / (len(named) + len(row["span"]))
