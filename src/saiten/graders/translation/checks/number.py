"""A figure, date or unit of time that the source states, where the answer has another."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from saiten.core.faults import NUMBER
from saiten.graders.translation.detection import CERTAIN, LIKELY, Detection
from saiten.graders.translation.source import SourceText
from saiten.graders.translation.target import TargetText
from saiten.graders.translation.time_expressions import find_times, times_in_source
from saiten.text.numbers import Quantity, find_numbers

_WITHIN = {"today": ("tonight", "this morning"), "yesterday": ("last night",)}


@lru_cache(maxsize=2048)
def _numbers(text: str) -> tuple[Quantity, ...]:
    return tuple(find_numbers(text))


def _is_among(number: Quantity, others: Sequence[Quantity]) -> bool:
    """By value, after a change of unit, or on a twelve-hour clock."""
    clocks = (other for other in others if "clock" in (number.role, other.role))
    same = any(number.value == other.value or number.same_as(other) for other in others)
    return same or any((number.value - other.value) % 12 == 0 for other in clocks)


def check_figures(
    source: SourceText, answer: TargetText, references: Sequence[TargetText]
) -> Iterator[Detection]:
    """Numbers, in digits or in words."""
    stated, given = _numbers(source.text), _numbers(answer.plain)
    allowed = [number for reference in references for number in _numbers(reference.plain)]
    if any(number.role == "vague" for number in stated):
        return
    wrong = [n for n in given if not _is_among(n, (*stated, *allowed))]
    # "One" and "first" are often no figures at all, and "half past" or "a quarter to" are sums.
    wrong = [n for n in wrong if n.role != "vague" and (n.value > 1 or n.text[0].isdigit())]
    missing = [n for n in stated if not _is_among(n, given)]
    if references:
        missing = [n for n in missing if n.value == 1 or _is_among(n, allowed)]
    elif any(n.role == "clock" for n in stated) and {"to", "past"} & set(answer.words):
        return
    for number, right in zip(wrong, missing, strict=False):
        quoted = answer.quote_span(number.start, number.end)
        yield Detection(NUMBER, CERTAIN if references else LIKELY, "number", right.text, quoted)


def check_times(
    source: SourceText, answer: TargetText, references: Sequence[TargetText]
) -> Iterator[Detection]:
    """Expressions such as 先週, 火曜日 and the unit of 三日間."""
    stated, given = times_in_source(source), find_times(answer.plain, "en")
    rendered = {time.english for time in given}
    allowed = {time.english for ref in references for time in find_times(ref.plain, "en")}
    expected = allowed | {time.english for time in stated}
    for time in stated:
        if rendered & {time.english, *_WITHIN.get(time.english, ())}:
            continue
        if references and time.group != "unit" and time.english not in allowed:
            continue
        rivals = [t for t in given if t.group == time.group and t.english not in expected]
        if rivals and not _converted(source, answer, time.text):
            yield Detection(NUMBER, LIKELY, "number", time.text, answer.quote_span(*rivals[0].span))


def _converted(source: SourceText, answer: TargetText, text: str) -> bool:
    """Whether the answer gives the same span of time in another unit: 7 days for 1週間."""
    stated = [n for n in _numbers(source.text) if n.unit and (n.text in text or text in n.text)]
    given = [n for n in _numbers(answer.plain) if n.unit]
    return any(first.same_as(second) for first in stated for second in given)
