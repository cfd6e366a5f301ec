"""Compares one text's figures and times with another's by value, which models do poorly."""

from collections.abc import Iterator
from fractions import Fraction
from math import log10

import regex

from saiten.text.clock import TimeOfDay, find_times
from saiten.text.numbers import Quantity, find_numbers

# "Two people" may have been counted, and "passage 3" is no fact.
_SMALL_COUNT = 10
_ROUNDING = Fraction(1, 20)
# Among more figures than this, some two would add up to anything.
_MOST_TO_ADD = 8
_CITATION = regex.compile(r" ?(?:\[\^?\d+(?:[,-] ?\d+)*\]|【\d+】)+")
# What a conversion in brackets becomes once it is respelled: "7 kg (about 7 kg)".
_REPEATED = regex.compile(
    r"(?<![\d.,])(\d[^()（）]{0,20}?) ?[(（](?:about|approx\w*\.?|roughly|~|大?[約约])? ?\1[)）]"
)
_LIST_LABEL = regex.compile(r"^\W*\d+[.)．](?!\d)")


class Figures:
    """The figures and the times of day that a source gives."""

    def __init__(self, text: str) -> None:
        self._times = list({time.minutes: time for time in find_times(text)}.values())
        self._stated = list({(q.value, q.unit): q for q in find_numbers(text)}.values())
        self._minutes = {minute for time in self._times for minute in time.minutes}
        # "From 9 to 5" gives its times as bare numbers.
        bare = (q.value for q in self._stated if q.role == "amount" and not q.unit)
        hours = (value for value in bare if value <= 12)
        self._minutes.update(int(hour * 60 + half) for hour in hours for half in (0, 720))

    def missing(self, sentence: str) -> Iterator[str]:
        """A sentence's figures that are not the source's, converted, or two of them added up."""
        for found in _figures(_LIST_LABEL.sub("", _CITATION.sub("", sentence))):
            if isinstance(found, TimeOfDay):
                # "Around noon" and "past midnight" are seldom exact.
                named = not any(map(str.isnumeric, found.text))
                known = named or not self._minutes.isdisjoint(found.minutes)
            else:
                known = not _is_exact(found) or self._gives(found)
            if not known:
                yield found.text

    def respelled(self, sentence: str) -> str:
        """A sentence without its citation marks, and with its figures as the source has them.

        A model then need not know that 12MP is 1200萬像素, only whether it is the right figure.
        """
        sentence = _CITATION.sub("", sentence) if any(map(str.isalpha, sentence)) else sentence
        for found in reversed(_figures(sentence)):
            if isinstance(found, TimeOfDay):
                clear = (time for time in self._times if len(time.minutes) == 1)
                alike = [time.text for time in clear if time.minutes <= found.minutes]
            elif any(found.value == q.value and found.same_as(q) for q in self._stated):
                continue
            else:
                alike = [q.text for q in self._stated if _converts(found, q)]
            if len(alike) == 1:
                sentence = sentence[: found.start] + alike[0] + sentence[found.end :]
        return str(_REPEATED.sub(r"\1", sentence))

    def _gives(self, figure: Quantity) -> bool:
        if any(figure.same_as(q) or _converts(figure, q) for q in self._stated):
            return True
        terms = {q.value for q in self._stated if q.unit and q.unit == figure.unit}
        totals = (total for a in terms for b in terms if a > b for total in (a + b, a - b))
        return len(terms) <= _MOST_TO_ADD and figure.value in totals


def _figures(sentence: str) -> list[TimeOfDay | Quantity]:
    times = find_times(sentence)
    inside = {at for time in times for at in range(time.start, time.end)}
    others = (q for q in find_numbers(sentence) if inside.isdisjoint(range(q.start, q.end)))
    found: list[TimeOfDay | Quantity] = [*times, *others]
    return sorted(found, key=lambda each: each.start)


def _is_exact(figure: Quantity) -> bool:
    if figure.role in ("vague", "ordinal", "article", "clock"):
        return False
    loose = ("count", "multiple", "time", "calendar")
    counted = figure.unit is None or figure.unit.dimension in loose
    return not (counted and abs(figure.value) <= _SMALL_COUNT and figure.role == "amount")


def _converts(figure: Quantity, stated: Quantity) -> bool:
    """Whether it is the stated amount in another unit: rounded, where nobody gives every digit."""
    if not (figure.unit and stated.unit and figure.role == stated.role == "amount"):
        return False
    converted = stated.value_in(figure.unit)
    if converted is None or converted == stated.value:
        return False
    metric = stated.value and converted and log10(abs(converted / stated.value)).is_integer()
    slack = 0 if metric or figure.unit.dimension in ("time", "calendar") else _ROUNDING
    return abs(converted - figure.value) <= abs(converted) * slack
