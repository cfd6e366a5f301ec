"""`number`: the number that an answer asserts, against the reference."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from pydantic import Field

from saiten.core import Answer, Case, DataError, Finding, Verdict
from saiten.core.faults import NUMBER
from saiten.graders.base import BaseGrader, Setting
from saiten.loading.validation import Strict
from saiten.text.numbers import NumberReading, Quantity, Unit, find_numbers, is_formula, read_number
from saiten.text.wording import Wording

_LARGEST = Fraction(10**300)
"""Beyond this, a float would overflow."""

_WORKED = 60
"""A longer reference is a worked solution, which holds formulas besides its answer."""

_IN_WORDS = re.compile(r"(?i)thousand|illion|[千万萬億亿兆]")
_NOTHING = re.compile(
    r"(?i:\bnone\b|\bnothing\b|\b(?:has|have|are|is) no\b(?! idea| way| access))"
    r"|なし|無し|[一1][つ個人]も|没有了|沒有了"
)


class NumberOptions(Strict):
    tolerance: float = Field(0, ge=0)
    """How far the answer may be from the reference."""

    relative_tolerance: float = Field(0, ge=0)
    """The same as a share of the reference: 0.01 is 1%. The wider tolerance applies."""

    unit: str | None = Field(None, min_length=1)
    """The unit or counted noun of the answer, such as 度, km or syllables."""

    absolute_error: bool = False
    """Also report the mean distance from the reference."""


class Number(BaseGrader[NumberOptions]):
    """Reads the answer's number without sight of the reference, and only then compares."""

    kind = "number"
    Options = NumberOptions
    main_option = "tolerance"
    version = 2
    needs_reference = True

    def __init__(
        self, options: Mapping[str, Any] | None = None, setting: Setting | None = None
    ) -> None:
        super().__init__(options, setting)
        self._say = Wording("saiten.graders", "plain", self.setting.lang)

    def check(self, case: Case) -> None:
        """Every reference must state one number."""
        super().check(case)
        _references(case)

    async def mark(self, case: Case, answer: Answer) -> Verdict:
        """An answer with no number fails; one whose number cannot be told is `unsure`."""
        reading = read_number(answer.text, case.input, self.options.unit)
        read = reading.quantity
        if read is None:
            return self._unread(reading, answer)
        references = _references(case)
        gaps = [
            gap
            for wanted in references
            for given in _at_magnitude(read, wanted, reading.magnitude)
            for gap in _gaps(given, wanted, reading.unit)
        ]
        expected = " | ".join(reference.text for reference in references)
        value = _as_json(read.value)
        metrics = {}
        if gaps and self.options.absolute_error:
            metrics["absolute error"] = float(min([_LARGEST, *(gap for gap, _ in gaps)]))
        if any(gap <= self._allowance(wanted) for gap, wanted in gaps):
            message = self._say("read", read=read.text)
            return Verdict("pass", value=value, explanation=message, metrics=metrics)
        message = self._say(
            "other_value" if gaps else "other_unit", read=read.text, expected=expected
        )
        finding = Finding(NUMBER, message, answer_text=read.text, correction=expected)
        return Verdict(
            "fail", value=value, explanation=message, findings=(finding,), metrics=metrics
        )

    def _allowance(self, wanted: Fraction) -> Fraction:
        # By way of text, so that a tolerance of 0.1 is a tenth and not the float nearest to it.
        absolute, relative = self.options.tolerance, self.options.relative_tolerance
        return max(Fraction(str(absolute)), Fraction(str(relative)) * abs(wanted))

    def _unread(self, reading: NumberReading, answer: Answer) -> Verdict:
        if reading.doubt == "none":
            if _NOTHING.search(answer.text):
                return Verdict("unsure", explanation=self._say("number_maybe_zero"))
            return Verdict("fail", explanation=self._say("number_none"))
        seen = list(dict.fromkeys(quantity.text[:40] for quantity in reading.candidates))
        numbers = ", ".join(seen[:6] + ["…"] * (len(seen) > 6))
        return Verdict("unsure", explanation=self._say(f"number_{reading.doubt}", numbers=numbers))


def _references(case: Case) -> list[Quantity]:
    quantities = []
    for text in filter(str.strip, case.references):
        found = find_numbers(text)
        quantity = found[0] if len(found) == 1 else read_number(text).quantity
        formula = len(text) < _WORKED and is_formula(text)
        if quantity is None or quantity.role in ("vague", "name") or formula:
            raise DataError(
                f"grader 'number' needs a reference that states one number, not '{text[:80]}'. "
                "For expressions, sets and intervals, use the grader 'math'."
            )
        quantities.append(quantity)
    return quantities


def _at_magnitude(read: Quantity, reference: Quantity, magnitude: int) -> list[Quantity]:
    """Where thousands are asked for, either side may say 12 or 12 thousand, and mean the same."""
    forms = [read, replace(read, value=read.value / magnitude)]
    if _IN_WORDS.search(reference.text) and not _IN_WORDS.search(read.text):
        forms.append(replace(read, value=read.value * magnitude))
    return forms


def _gaps(
    read: Quantity, reference: Quantity, asked: Unit | None
) -> list[tuple[Fraction, Fraction]]:
    """Each way to line the two up, as their distance and the reference's value on that scale."""
    if read.unit is None and asked and reference.unit and asked.comparable(reference.unit):
        wanted = reference.value_in(asked)
        pairs = [(read.value, wanted)] if wanted is not None else []
    elif read.unit is None:
        pairs = [(read.value, wanted) for wanted in reference.bare_values]
    elif reference.unit is None and (asked is None or len(read.bare_values) > 1):
        pairs = [(given, reference.value) for given in read.bare_values]
    else:
        given = read.value_in(reference.unit or asked)
        pairs = [(given, reference.value)] if given is not None else []
    return [(abs(given - wanted), wanted) for given, wanted in pairs]


def _as_json(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 or abs(value) > _LARGEST else float(value)
