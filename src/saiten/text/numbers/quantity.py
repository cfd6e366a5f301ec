"""A number as it stands in a text."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from saiten.text.numbers.units import Unit

Role = Literal["amount", "ordinal", "date", "clock", "name", "article", "vague"]


@dataclass(frozen=True, slots=True)
class Numeral:
    """A bare numeral, before its sign and unit are known. `unit` is one that it implies."""

    start: int
    end: int
    value: Fraction
    role: Role = "amount"
    unit: Unit | None = None


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number with its sign and unit. `numeral` is the span of the digits or words alone.

    `value` is exact and as written: 12 for `12MP`, 12000000 for `1200萬像素`, 5 for `5%`.
    `role` is `amount`, or else says what the number is part of: an `ordinal`, a `date`, a `clock`
    time, a `name` (GPT-4), an `article` (一个), or something too `vague` to have one value (十几).
    """

    text: str
    start: int
    end: int
    numeral: tuple[int, int]
    value: Fraction
    unit: Unit | None = None
    role: Role = "amount"

    def value_in(self, unit: Unit | None) -> Fraction | None:
        """Its value in another unit, or None where the two measure different things."""
        if self.unit is None or unit is None:
            return self.value
        if (self.unit.name, unit.name) == ("°F", "°C"):
            return (self.value - 32) * 5 / 9
        if (self.unit.name, unit.name) == ("°C", "°F"):
            return self.value * 9 / 5 + 32
        if not self.unit.comparable(unit):
            return None
        return self.value * self.unit.factor / unit.factor

    @property
    def is_amount(self) -> bool:
        """False for an ordinal, and for part of a date, a time or a name."""
        return self.role in ("amount", "article", "vague")

    @property
    def bare_values(self) -> tuple[Fraction, ...]:
        """How it may be written with no unit: 50% as 50 or 0.5, and 12MP as 12 or 12000000."""
        if self.unit is not None and self.unit.dimension in ("ratio", "pixel"):
            return (self.value, self.value * self.unit.factor)
        return (self.value,)

    def same_as(self, other: "Quantity") -> bool:
        """Whether both state the same figure. A missing unit agrees with any."""
        if self.unit is None or other.unit is None:
            return not set(self.bare_values).isdisjoint(other.bare_values)
        return self.value_in(other.unit) == other.value
