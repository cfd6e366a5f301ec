"""Reads which options a reply picks, or says why it cannot. It never sees a reference."""

import re

from saiten.text.choices.mentions import FILLER, mentions, plain
from saiten.text.choices.options import Options
from saiten.text.choices.prose import Pick, agreed, leading, picked_in_prose
from saiten.text.choices.question import ChoiceQuestion
from saiten.text.final_answer import (
    CORRECTION,
    MAX_CHARACTERS,
    FinalAnswer,
    MarkedAnswer,
    final_answer,
)
from saiten.text.numbers import lone_number

_EITHER = re.compile(r"\bor\b|或|または")
_CONTRAST = re.compile(r"\b(?:but|however|although|or (?:maybe|perhaps))\b|但|不[过過]|しかし")
_SUBJECT = re.compile(r"\**(?: (?:is|are|was|has|have)\b|[はが])")


def picked(reply: str, options: Options, question: str = "") -> Pick:
    """What `reply` gives as its answer."""
    if len(reply) > MAX_CHARACTERS:
        return Pick(doubt="unclear")
    final, asked = final_answer(reply, question), ChoiceQuestion.of(question, options)
    if label := asked.option_named(final.text):
        return Pick((label,))
    return _marked(final, asked) if final.marks else picked_in_prose(final.text, asked)


def _marked(final: FinalAnswer, question: ChoiceQuestion) -> Pick:
    """The last marked answer. What follows it may complete it, and nothing before it can."""
    last = final.last
    rest = final.text[last[-1].start :]
    picks = [_under(final, mark, question) for mark in (final.marks if final.contested else last)]
    if read := [pick for pick in picks if pick]:
        labels = tuple(dict.fromkeys(label for pick in read for label in pick.labels))
        others = [label for label in _afterthought(rest, question) if label not in labels]
        either = _EITHER.search(final.text, last[0].end, last[-1].marker)
        if either or others or final.contested:
            return Pick((*labels, *others), "several")
        return Pick(labels, next((pick.doubt for pick in read if pick.doubt), None))
    if last[-1].declines:
        return Pick()
    later = Pick() if last[-1].closed else picked_in_prose(rest, question)
    return later if later.labels else Pick(doubt="unclear")


def _afterthought(rest: str, question: ChoiceQuestion) -> tuple[str, ...]:
    """What a reply picks, with no marker, after a "Wait," that follows its marked answer."""
    turn = CORRECTION.search(rest := plain(rest), 1)
    pick = picked_in_prose(rest[turn.end() :], question) if turn else Pick()
    return () if pick.doubt else pick.labels


def _under(final: FinalAnswer, mark: MarkedAnswer, question: ChoiceQuestion) -> Pick | None:
    """None where the marked text names no option."""
    text, said = plain(mark.text), plain(mark.sentence)
    if label := question.option_named(text):
        return Pick((label,))
    named = [m for m in mentions(text, question.options, marked=True) if not m.denied]
    inside = [m for m in named if m.start < len(said) and not question.is_variable(text, m)]
    if named and FILLER.fullmatch(text, 0, named[0].start):
        listing = "\n" in text and named[1:] and not leading(text, named, question)
        if listing or _SUBJECT.match(text, named[0].end):  # The marker only heads the working.
            return picked_in_prose(final.text[mark.start :], question)
        turn = _CONTRAST.search(said, named[0].end)
        later = [m for m in inside if turn and m.by_label and m.start > turn.start()]
        rivals = [m for m in later if m.affirmed or not _SUBJECT.match(text, m.end)]
        return agreed([named[0], *rivals])
    if by_value := _by_value(said, question.options):
        return by_value
    inside = [m for m in inside if m.by_label or not (mark.declines or mark.closed)]
    return agreed(inside) if inside else None


def _by_value(text: str, options: Options) -> Pick | None:
    """Where the answer and all the options are numbers: 0.5 picks 1/2, and 7 may pick none."""
    given = lone_number(text) if len(text.split()) < 5 else None
    numbers = {
        label: n for label, wording in options.items() if given and (n := lone_number(wording))
    }
    if given is None or len(numbers) < len(options):
        return None
    if same := tuple(label for label, number in numbers.items() if number.same_as(given)):
        return Pick(same, "several" if same[1:] else None)
    # It may be an option before rounding.
    near = any(abs(n.value - given.value) < abs(n.value) / 50 for n in numbers.values())
    return Pick(doubt="unclear" if near else None)
