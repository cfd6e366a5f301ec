"""How a reply points at its answer: a marked answer, a conclusion, or a correction."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from saiten.text.final_answer import CORRECTION, MarkedAnswer
from saiten.text.numbers.reading.cues import cue
from saiten.text.numbers.reading.mentions import NumberMention

_SENTENCE_PASSED = re.compile(r"\w[^\n]*\n|[。!?]|\. ")
_TRAILING_TOTAL = re.compile(r"\A[\w ]*?\b(?:in total|altogether|in all|total)\b(?=[,;:])")


@dataclass(frozen=True)
class MarkedNumbers:
    """The numbers under the last marker, and the `rivals` that earlier markers gave.

    `tight` is true where the first of them directly follows the marker.
    """

    mentions: list[NumberMention]
    tight: bool
    rivals: list[NumberMention]


def final_marker(
    text: str, mentions: list[NumberMention], marks: Sequence[MarkedAnswer]
) -> MarkedNumbers | None:
    """What the last of a reply's `marks` points at, among `mentions`."""
    pointing = [(mark, at) for mark in marks if (at := marked_by(text, mentions, mark)) is not None]
    if not pointing:
        named = [mention for mention in mentions if cue("marker", "named").match(mention.after)]
        return MarkedNumbers(named[-1:], True, named[:-1]) if named else None
    last, sentence = pointing[-1][0], mentions[pointing[-1][1]].sentence
    # Two boxes in one sentence are two answers.
    first = next(at for _, at in pointing if mentions[at].sentence == sentence)
    scope = list(takewhile(lambda mention: mention.sentence == sentence, mentions[first:]))
    tight = {at for mark, at in pointing if _follows(text, mark.start, mentions[at])}
    rivals = [] if last.settles else [mentions[at] for at in sorted(tight) if at < first]
    return MarkedNumbers(scope, first in tight, rivals)


def marked_by(text: str, mentions: list[NumberMention], mark: MarkedAnswer) -> int | None:
    """The index of the first mention in a mark's own sentence."""
    at = bisect_left(mentions, mark.start, key=lambda mention: mention.quantity.numeral[0])
    if at == len(mentions) or mentions[at].start >= mark.end:
        return None
    return None if _SENTENCE_PASSED.search(text, mark.start, mentions[at].start) else at


def closing_total(text: str, mentions: list[NumberMention]) -> NumberMention | None:
    """The last of `mentions`, where it stands on the reply's only line that starts "Total:"."""
    labels = [label.end() for label in cue("marker", "total").finditer(text)]
    if len(labels) != 1 or not mentions or mentions[-1].start < labels[0]:
        return None
    last = mentions[-1]
    summed = last.computed and "\n" not in text[labels[0] : last.start]
    return last if summed or _follows(text, labels[0], last) else None


def after_corrections(text: str, mentions: list[NumberMention]) -> list[NumberMention]:
    """The mentions that were not taken back, as 5 is in "5. Wait, no, 6."."""
    start, end = mentions[0].quantity.end, mentions[-1].start
    cuts = [found.start() for found in cue("marker", "retraction").finditer(text, start)]
    cuts += [found.start() for found in CORRECTION.finditer(text, start, end)]
    if not cuts:
        return mentions
    at = bisect_left(mentions, max(cuts), key=lambda mention: mention.start)
    old, new = mentions[at - 1].quantity, mentions[at:]
    replaced = not new or any(m.quantity.value_in(old.unit) is not None for m in new)
    return new if replaced else mentions


def conclusions(mention: NumberMention) -> frozenset[str]:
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


def _follows(text: str, position: int, mention: NumberMention) -> bool:
    return bool(cue("marker", "filler").fullmatch(text[position : mention.start]))
