"""The edit that turned a good answer into a mutant, in pieces that a report can highlight."""

import re
from typing import Literal

from rapidfuzz.distance import Levenshtein

Piece = tuple[Literal["same", "removed", "added"], str]

# A word where the script has spaces, and a single character where it has none.
_TOKEN = re.compile(r"[0-9A-Za-zÀ-ÿ'’]+|.", re.DOTALL)
_KEPT = 45
_ALIGNED_TOKENS = 3000


def edit_pieces(original: str, mutant: str) -> list[Piece]:
    """The text kept, removed and added, in order."""
    old, new = _TOKEN.findall(original), _TOKEN.findall(mutant)
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    pieces: list[Piece] = [("same", "".join(old[:start]))]
    for kept, removed, added in _changes(old[start : len(old) - end], new[start : len(new) - end]):
        pieces += [("same", kept), ("removed", removed), ("added", added)]
    pieces.append(("same", "".join(old[len(old) - end :])))
    return [(role, text) for role, text in pieces if text]


def _shared(old: list[str], new: list[str]) -> int:
    differing = (index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


def _changes(old: list[str], new: list[str]) -> list[list[str]]:
    """Each change as the text kept before it, removed, and added."""
    if max(len(old), len(new)) > _ALIGNED_TOKENS:
        return [["", "".join(old), "".join(new)]]
    changes = [["", "", ""]]
    for step in Levenshtein.opcodes(old, new):
        before = "".join(old[step.src_start : step.src_end])
        # A space or a particle that two edits happen to share would fragment the diff.
        if step.tag == "equal" and len(before.strip()) > 1:
            changes.append([before, "", ""])
        else:
            changes[-1][1] += before
            changes[-1][2] += "".join(new[step.dest_start : step.dest_end])
    return changes


def shortened(text: str) -> str:
    """A piece for one line: a long one is cut in the middle."""
    return text if len(text) <= 3 * _KEPT else f"{text[:_KEPT]} … {text[-_KEPT:]}"
