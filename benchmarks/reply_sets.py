"""Reads the model-written, model-labelled replies in benchmarks/replies.

A file is blocks that start with `====`. A block has its context, then lines that start with `Q: `
(a question), `E: ` (an expert's answer) or `A: ` (a reply, which may go on over more lines).

In a reply, `{true|false}` marks a place that can be wrong. The false words conflict with the
context, unless the true ones are empty or they start with `+`: then they only add to it. A `~`
marks a sentence that claims nothing while it is true.
"""

import random
import re
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).with_name("replies")
_CHOICE = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")


@dataclass(frozen=True)
class Reply:
    """An answer with its faults, each (start, end, whether it conflicts), and its small talk."""

    group: str
    context: str
    question: str
    text: str
    faults: tuple[tuple[int, int, bool], ...] = ()
    small_talk: tuple[int, ...] = ()
    expert: str = ""


def written(name):
    """Each reply of a file, with its marks still in its text."""
    for number, block in enumerate((FOLDER / name).read_text("utf-8").split("====\n")[1:]):
        context, *parts = re.split(r"^([QEA]): ", block, flags=re.MULTILINE)
        last = {"Q": "", "E": ""}
        for label, text in zip(parts[::2], parts[1::2], strict=True):
            last[label] = text.strip()
            if label == "A":
                group = f"{name}:{number}"
                yield Reply(group, context.strip(), last["Q"], last["A"], expert=last["E"])


def version(reply, wrong):
    """The reply with the false words in the places numbered in `wrong`, and no marks."""
    first, *parts = _CHOICE.split(reply.text)
    pieces = [(first, None)]
    for place in range(len(parts) // 3):
        true, false, after = parts[3 * place : 3 * place + 3]
        conflicts = bool(true) and true[0] != "~" and not false.startswith("+")
        pieces += [(false.lstrip("+"), conflicts) if place in wrong else (true, None)]
        pieces += [(after, None)]
    text, faults, small_talk = "", [], []
    for piece, conflicts in pieces:
        start = len(text)
        for index, run in enumerate(piece.split("~")):
            small_talk += [len(text)] * bool(index)
            text += run
        if conflicts is not None:
            faults.append((start, len(text), conflicts))
    found = (tuple(faults), tuple(small_talk), reply.expert)
    return Reply(reply.group, reply.context, reply.question, text, *found)


def both_ways(reply):
    """Two versions, between which each place is once true and once false."""
    places = set(range(len(_CHOICE.findall(reply.text))))
    rng = random.Random(reply.text)
    half = {place for place in sorted(places) if rng.random() < 0.5}
    return [version(reply, half), version(reply, places - half)]


def paired(name):
    """Each reply of a file, once faithful and once with its first fault."""
    return [version(reply, wrong) for reply in written(name) for wrong in ((), (0,))]
