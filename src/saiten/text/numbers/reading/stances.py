"""What a reply does with each number: states it, denies it, computes with it, or just cites it."""

import re
from itertools import groupby, pairwise
from typing import Literal

from saiten.text.numbers.reading.cues import cue
from saiten.text.numbers.reading.mentions import NumberMention, restates

Stance = Literal[
    "stated",
    "denied",  # not 18
    "operand",  # 6 × 9
    "frame",  # out of 10, per 100 g, give or take 2, room 12
    "difference",  # 3 degrees warmer than yesterday
    "extra",  # 3 more
    "bound",  # over 100
    "range",  # 18 to 22, 5 or 6
    "aside",  # in a reason, a check, a note, a supposition or a breakdown
]

_CUED: tuple[Stance, ...] = ("frame", "bound", "denied", "difference", "extra", "operand")
_RATE = re.compile(r"(?:/| per )[a-z]+")


def stances(text: str, mentions: list[NumberMention]) -> dict[NumberMention, Stance]:
    """The stance of every mention of a prepared reply."""
    found: dict[NumberMention, Stance] = {mention: _alone(mention) for mention in mentions}
    for first, second in pairwise(m for m in mentions if m.quantity.is_amount):
        if first.sentence == second.sentence and _computes(first, second):
            found |= {m: "operand" for m in (first, second) if found[m] != "aside"}
    for first, second in pairwise(mentions):
        gap = text[first.quantity.end : second.start]
        if len(gap) < 40 and _linked(first, second, gap := re.sub("[*$]", "", gap)):
            found |= _shared(first, second, gap, (found[first], found[second]))
    for _, sentence in groupby(mentions, lambda mention: mention.sentence):
        found |= dict.fromkeys(_breakdown(list(sentence)), "aside")
    return found


def _breakdown(sentence: list[NumberMention]) -> list[NumberMention]:
    """The parts after a colon that add up to the number before it: "4 are left: 3 and 1"."""
    for at, whole in enumerate(sentence[:-2], 1):
        if ":" in whole.after and sum(part.value for part in sentence[at:]) == whole.value:
            return sentence[at:]
    return []


def is_check(mention: NumberMention) -> bool:
    """Whether a number stands in a sentence that verifies an answer already given."""
    return bool(cue("aside", "check").search(mention.lead))


def _alone(mention: NumberMention) -> Stance:
    before = cue("hedge", "before").sub("", mention.before[-80:])
    hedge = cue("hedge", "after").match(mention.after)
    # A result is one that the reply stands by, whatever else is said of it.
    kinds = _CUED[-1:] if mention.computed else _CUED
    cued = next(
        (
            kind
            for kind in kinds
            if cue(kind, "after").match(mention.after, hedge.end() if hedge else 0)
            or cue(kind, "before").search(before)
        ),
        None,
    )
    if cued not in ("denied", "frame") and _is_aside(mention):
        # Nothing falls back on a number that would not be an answer in the main text either.
        return "frame" if cued else "aside"
    return cued or ("bound" if mention.quantity.role == "vague" else "stated")


def _is_aside(mention: NumberMention) -> bool:
    if is_check(mention) or cue("aside", "sentence").search(mention.lead):
        return True
    if mention.quantity.text.isalpha() and mention.before[-1:] + mention.after[:1] in ('""', "“”"):
        return True  # A word that is only quoted: the bar for "ninety".
    return not mention.computed and bool(
        cue("aside", "before").search(mention.lead)
        or cue("aside", "after").match(mention.after)
        or cue("aside", "supposed").search(f"{mention.lead} {mention.tail}")
    )


def _computes(first: NumberMention, second: NumberMention) -> bool:
    gap = _RATE.sub("", first.after)
    if first.quantity.text.endswith(" times"):
        gap = f" times{gap}"
    if cue("between", "arithmetic").fullmatch(gap):
        return True
    # A dash, "of" or "and" joins operands only where a result follows.
    maybe = cue("between", "maybe_arithmetic").fullmatch(gap)
    return bool(maybe and cue("between", "equals").match(second.tail))


def _linked(first: NumberMention, second: NumberMention, gap: str) -> bool:
    """Whether two numbers are joined as a range, a list or alternatives."""
    one, other = first.quantity, second.quantity
    if "\n" in gap or one.is_amount != other.is_amount or restates(one, other):
        return False
    if not one.is_amount and gap.strip() in ("", ",", "月", "年"):
        return False
    if one.value_in(other.unit) is None:
        return False
    return any(cue("between", kind).fullmatch(gap) for kind in ("range", "list"))


def _shared(
    first: NumberMention, second: NumberMention, gap: str, own: tuple[Stance, Stance]
) -> dict[NumberMention, Stance]:
    """The stances that change because two numbers are joined."""
    moved = cue("change", "lead").search(first.lead) or cue("change", "after").match(second.after)
    if moved and gap.strip() in ("to", "から"):  # It rose from 15 to 18, or by 3 to 18.
        return {first: "aside"} if own[0] == "stated" else {}
    if set(own) <= {"stated", "range"}:
        return {first: "range", second: "range"}
    if gap.strip() in (",", "、"):
        return {}
    if own[1] == "stated" and own[0] in ("denied", "frame", "difference", "bound"):
        return {second: own[0]}
    spans = cue("between", "range").fullmatch(gap) or gap == " or "
    if spans and own[0] == "stated" and own[1] in ("difference", "frame", "denied"):
        return {first: own[1]}
    return {}
