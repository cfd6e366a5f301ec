"""Reads the number that a reply asserts, or says why it cannot. It never sees a reference.

Numbers that cannot be the answer are ruled out first. A final marker then decides. Failing that,
independent heuristics each pick some of the rest, and a number is read only where they all agree.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from saiten.text.final_answer import MAX_CHARACTERS, FinalAnswer, final_answer
from saiten.text.normalise import narrow
from saiten.text.numbers.formulas import is_formula
from saiten.text.numbers.quantity import Quantity
from saiten.text.numbers.reading.cues import cue
from saiten.text.numbers.reading.evidence import ParsedReply, heuristic_picks
from saiten.text.numbers.reading.markers import (
    MarkedNumbers,
    after_corrections,
    closing_total,
    conclusions,
    final_marker,
    marked_by,
)
from saiten.text.numbers.reading.mentions import NumberMention, find_mentions, prepare, restates
from saiten.text.numbers.reading.question import ExpectedAnswer, understand
from saiten.text.numbers.reading.stances import is_check, stances
from saiten.text.numbers.reading.statements import stated_answer
from saiten.text.numbers.scan import find_numbers
from saiten.text.numbers.units import Unit, parse_unit
from saiten.text.sentences import has_cjk, language_of

MAX_NUMBERS = 500
"""A reply with more is read only from a final marker among the last of them."""

_QUESTION_CHARACTERS = 10_000

Doubt = Literal["none", "several", "inexact", "unasserted", "unread", "long"]

_CLAUSE_STOPS = re.compile(r"[^\d=]{0,24}(?:\Z|[,;(、。])")
_COMPARED = ("difference", "extra")


@dataclass(frozen=True)
class NumberReading:
    """The asserted `quantity`, or else a `doubt` and the `candidates` that caused it.

    The doubts: there is `none`; there are `several`; it is a range or a bound (`inexact`); every
    number is denied or is about something else (`unasserted`); the marked answer is no number
    (`unread`); the reply is too `long`. `unit` is the one that the question asks for, if it names
    one, and `magnitude` is 1000 where it asks for the answer in thousands.
    """

    quantity: Quantity | None
    doubt: Doubt | None = None
    candidates: tuple[Quantity, ...] = ()
    unit: Unit | None = None
    magnitude: int = 1


def read_number(reply: str, question: str = "", unit: str | None = None) -> NumberReading:
    """The number that `reply` gives as its answer to `question`, which may be empty.

    `unit` is a unit or a counted noun (度, km, syllables) that the answer is expected in.
    """
    if len(reply) > MAX_CHARACTERS:
        return NumberReading(None, "long")
    question = question[-_QUESTION_CHARACTERS:]
    final = final_answer(reply, question)
    reply, text = final.text, prepare(final.text)
    numbers = find_numbers(text, language_of(question, "ja") if has_cjk(question) else None)
    if not numbers:
        return NumberReading(None, "none")
    mentions = find_mentions(text, numbers[-MAX_NUMBERS:])
    if len(numbers) > MAX_NUMBERS and not final_marker(text, mentions[1:], final.marks):
        return NumberReading(None, "long")
    if not (mentions := _from_last_mark(final, text, mentions)):
        return NumberReading(None, "unread")
    parsed = ParsedReply(text, final.marks, understand(question, unit), stances(text, mentions))
    chosen = mentions if final.contested else _choose(parsed, mentions)
    quantities = tuple(
        replace(m.quantity, text=reply[m.start : m.quantity.end]) for m in chosen or mentions
    )
    if not chosen:
        return NumberReading(None, "unasserted", quantities)
    if any(_is_inexact(parsed, mention) for mention in chosen):
        return NumberReading(None, "inexact", quantities)
    if not _agree(chosen):
        return NumberReading(None, "several", quantities)
    if has_cjk(question):  # There, a temperature is in Celsius unless it says otherwise.
        quantities = tuple(sorted(quantities, key=lambda q: q.unit == parse_unit("°F")))
    asked = parsed.asked
    return NumberReading(_best_form(asked, quantities), unit=asked.unit, magnitude=asked.magnitude)


def _from_last_mark(
    final: FinalAnswer, text: str, mentions: list[NumberMention]
) -> list[NumberMention]:
    """Where the last marked answer is no number, only what follows it can still be one."""
    if not final.marks:
        return mentions
    mark = final.marks[-1]
    if mark.closed and is_formula(mark.text):
        return []
    if marked_by(text, mentions, mark) is not None:
        return mentions
    return [] if mark.closed else [m for m in mentions if m.start >= mark.start]


def _choose(parsed: ParsedReply, mentions: list[NumberMention]) -> list[NumberMention]:
    """The mentions that give the answer. Several that disagree leave it open."""
    stance = parsed.stances
    asserted = [
        m for m in mentions if stance[m] not in ("frame", "denied") and m.quantity.role != "name"
    ]
    standing = after_corrections(parsed.text, asserted) if asserted else []
    marked = final_marker(parsed.text, standing, parsed.marks)
    if marked and (decided := _under_marker(parsed, marked, standing)) is not None:
        return decided
    eligible = _eligible(parsed, standing)
    if cue("declining", "anywhere").search(parsed.text):
        eligible = [mention for mention in eligible if _is_offered(parsed, mention)]
    main = [mention for mention in eligible if stance[mention] != "aside"]
    if not main and len(eligible) < len(mentions):
        return []  # An aside may be all that a reply says, but it stands in for nothing else.
    total = closing_total(parsed.text, main)
    if total and not any(_outranks(parsed, mention, total) for mention in main[:-1]):
        return [total]
    chosen = _narrow(parsed, eligible)
    # Working that goes on to another result has not stopped at the number chosen.
    results = [m for m in standing if m.computed and stance[m] != "operand" and not m.bracket]
    for result in results[-1:]:
        reworks = is_check(result) or (result.value, "") in parsed.asked.given
        if chosen and result.start > chosen[-1].start and not reworks:
            chosen.append(result)
    if chosen and _agree(chosen) and not _is_inexact(parsed, chosen[0]):
        return chosen
    return stated_answer(parsed, eligible) or chosen


def _is_offered(parsed: ParsedReply, mention: NumberMention) -> bool:
    """Whether a reply that says it cannot answer puts a number forward all the same."""
    guessed = cue("declining", "offer").search(mention.lead)
    stressed = mention.bold or conclusions(mention) - {"result"}
    return bool(guessed or stressed or parsed.is_labelled_as_asked(mention))


def _outranks(parsed: ParsedReply, mention: NumberMention, total: NumberMention) -> bool:
    """Whether the question asks for another line of the working than its total."""
    if parsed.asked.remainder and "rest" in conclusions(mention):
        return True
    # A count by word has the question's own words as labels, but its lines have no unit.
    labelled = mention.before.rstrip().endswith(":") and mention.quantity.unit is not None
    return labelled and parsed.topic(mention) > parsed.topic(total)


def _under_marker(
    parsed: ParsedReply, marked: MarkedNumbers, standing: list[NumberMention]
) -> list[NumberMention] | None:
    """None where the marker only introduces the working, as in "Answer: There are 6 trays…"."""
    first, *rest = marked.mentions
    later = _eligible(parsed, [m for m in standing if m.start > marked.mentions[-1].start])
    if marked.tight and parsed.stances[first] != "operand" and _CLAUSE_STOPS.match(first.tail):
        second = cue("marker", "second")
        rivals = [m for m in rest if second.search(m.before) and not m.bracket]
        # A reply whose working ends elsewhere than its headline has two answers.
        rivals += [
            mention
            for mention in later[-1:]
            if "thus" in conclusions(mention)
            and len({parsed.label(mention), parsed.label(first)} - {""}) < 2
        ]
        return [first, *rivals, *marked.rivals]
    if later:
        return None
    scope = [mention for mention in marked.mentions if parsed.stances[mention] != "operand"]
    chosen = _narrow(parsed, _eligible(parsed, scope))
    return [*chosen, *marked.rivals] if chosen else []


def _eligible(parsed: ParsedReply, mentions: list[NumberMention]) -> list[NumberMention]:
    """The mentions that could be the answer to this question."""
    barred = ("operand",) if parsed.asked.difference else ("operand", "difference")
    return [
        mention
        for mention in mentions
        if parsed.stances[mention] not in barred
        and parsed.asked.fits(mention.quantity)
        and not parsed.is_elsewhere(mention)
    ]


def _narrow(parsed: ParsedReply, candidates: list[NumberMention]) -> list[NumberMention]:
    """Set aside what is plainly secondary, then follow the heuristics only as far as they agree."""
    asked, stance = parsed.asked, parsed.stances
    compared = asked.difference and any(stance[m] in _COMPARED for m in candidates)
    preferences: list[Callable[[NumberMention], bool]] = [
        lambda m: _is_of_kind(asked, m.quantity),
        lambda m: stance[m] != "aside",
        lambda m: not compared or m.computed or stance[m] in _COMPARED,
        lambda m: not (m.quantity.role == "article" and m.before.endswith(tuple("是为為了"))),
    ]
    for prefer in preferences:
        candidates = [mention for mention in candidates if prefer(mention)] or candidates
    candidates = _outside_brackets(parsed, candidates)
    if len(candidates) < 2 or _agree(candidates):
        return candidates
    agreed = set(candidates).intersection(*heuristic_picks(parsed, candidates))
    return [mention for mention in candidates if mention in agreed] or candidates


def _outside_brackets(parsed: ParsedReply, candidates: list[NumberMention]) -> list[NumberMention]:
    """Brackets hold glosses, unless they hold most of the reply or the only unit asked for."""
    outside = [mention for mention in candidates if not mention.bracket]
    fitting = [mention for mention in candidates if parsed.is_labelled_as_asked(mention)]
    if fitting and all(mention.bracket for mention in fitting):
        return candidates
    glosses = {mention.bracket for mention in candidates} - {None}
    summed_up = bool(fitting) or any(map(conclusions, outside))
    return outside if len(glosses) <= len(outside) or summed_up else candidates


def _is_of_kind(asked: ExpectedAnswer, quantity: Quantity) -> bool:
    """Whether it is an amount, or else the year, date, time or place that is asked for."""
    if asked.calendar is None:
        return quantity.is_amount
    plain = "," not in quantity.text and (quantity.unit is None or quantity.unit.name == "year")
    year = plain and quantity.value.denominator == 1 and 1000 <= quantity.value <= 2200
    return year if asked.calendar == "year" else quantity.role == asked.calendar and not year


def _is_inexact(parsed: ParsedReply, mention: NumberMention) -> bool:
    stance = parsed.stances[mention]
    bounded = stance == "bound" and not parsed.asked.bound
    return bounded or stance == "range" or mention.quantity.role == "vague"


def _agree(mentions: list[NumberMention]) -> bool:
    measured = max(mentions, key=lambda mention: mention.quantity.unit is not None).quantity
    return all(restates(mention.quantity, measured) for mention in mentions)


def _best_form(asked: ExpectedAnswer, forms: tuple[Quantity, ...]) -> Quantity:
    """Of several ways in which one answer is put: in the unit asked for, or else the first."""

    def merit(form: Quantity) -> tuple[bool, ...]:
        has_unit = form.unit is not None
        return has_unit and form.unit == asked.unit, form.value == forms[0].value, has_unit

    best = max(forms, key=merit)
    mark = re.fullmatch(r"(\d+)/(\d+)", narrow(best.text))
    return replace(best, value=Fraction(mark[1])) if mark and int(mark[2]) == asked.scale else best
