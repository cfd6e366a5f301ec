"""How a reply points at its answer: a final marker, a conclusion, or a correction."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import takewhile

from saiten.text.numbers.reading.cues import cue
from saiten.text.numbers.reading.mentions import Mention

_MAX_GAP = 200
_SENTENCE_PASSED = re.compile(r"\w[^\n]*\n|[。!?]|\. ")
_TRAILING_TOTAL = re.compile(r"\A[\w ]*?\b(?:in total|altogether|in all|total)\b(?=[,;:])")


@dataclass(frozen=True)
class Marked:
    """The numbers under the last marker, and the `rivals` that earlier markers gave.

    `tight` is true where the first of them directly follows the marker.
    """

    mentions: list[Mention]
    tight: bool
    rivals: list[Mention]


def final_marker(text: str, mentions: list[Mention]) -> Marked | None:
    """What the last "Answer:", 答えは or box points at, among `mentions`."""
    lettered = cue("marker", "option").search(text)
    marks: list[tuple[int, int]] = []
    for marker in cue("marker", "final").finditer(text):
        at = bisect_left(mentions, marker.end(), key=lambda mention: mention.quantity.numeral[0])
        near = at < len(mentions) and mentions[at].start - marker.end() < _MAX_GAP
        if not near or (lettered and marker[0].strip("*:") == "A"):
            continue
        if not _SENTENCE_PASSED.search(text, marker.end(), mentions[at].start):
            marks.append((marker.end(), at))
    if not marks:
        named = [mention for mention in mentions if cue("marker", "named").match(mention.after)]
        return Marked(named[-1:], True, named[:-1]) if named else None
    last, sentence = marks[-1][0], mentions[marks[-1][1]].sentence
    # Two boxes in one sentence are two answers, and so are the answers to two questions.
    position, first = next(mark for mark in marks if mentions[mark[1]].sentence == sentence)
    scope = list(takewhile(lambda mention: mention.sentence == sentence, mentions[first:]))
    settled = cue("marker", "settling").search(text, max(0, last - 24), last)
    rivals = []
    if not settled or cue("marker", "question").search(text, marks[0][0], last):
        rivals = [mentions[n] for at, n in marks if n < first and _follows(text, at, mentions[n])]
    tight = any(_follows(text, at, scope[0]) for at, n in marks if n == first and at >= position)
    return Marked(scope, tight, rivals)


def closing_total(text: str, mentions: list[Mention]) -> Mention | None:
    """The last of `mentions`, where it stands on the reply's only line that starts "Total:"."""
    labels = [label.end() for label in cue("marker", "total").finditer(text)]
    if len(labels) != 1 or not mentions or mentions[-1].start < labels[0]:
        return None
    last = mentions[-1]
    summed = last.computed and "\n" not in text[labels[0] : last.start]
    return last if summed or _follows(text, labels[0], last) else None


def after_corrections(text: str, mentions: list[Mention]) -> list[Mention]:
    """The mentions that were not taken back, as 5 is in "5. Wait, no, 6."."""
    start, end = mentions[0].quantity.end, mentions[-1].start
    cuts = [found.start() for found in cue("marker", "retraction").finditer(text, start)]
    cuts += [found.start() for found in cue("marker", "correction").finditer(text, start, end)]
    if not cuts:
        return mentions
    at = bisect_left(mentions, max(cuts), key=lambda mention: mention.start)
    old, new = mentions[at - 1].quantity, mentions[at:]
    replaced = not new or any(m.quantity.value_in(old.unit) is not None for m in new)
    return new if replaced else mentions


def conclusions(mention: Mention) -> frozenset[str]:
    """How a number is presented as an outcome: `total`, `rest`, `thus`, `pick` or `result`."""
    # A conclusion runs on over its own arithmetic, but not over another clause's number.
    own = mention.lead if mention.computed else mention.before
    if own != mention.lead:
        own = _TRAILING_TOTAL.sub("", own)
    return frozenset(
        kind
        for kind in ("total", "rest", "thus", "pick", "result")
        if cue(kind, "lead").search(mention.lead if kind == "thus" else own)
        or cue(kind, "after").match(mention.after)
    )


def _follows(text: str, position: int, mention: Mention) -> bool:
    return bool(cue("marker", "filler").fullmatch(text[position : mention.start]))
