"""The four counts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Self

from saiten.core.verdicts import OUTCOMES, Outcome


class Counts(dict[Outcome, int]):
    """How many verdicts had each outcome. It has all four keys, in the order of `OUTCOMES`."""

    def __init__(self, counts: Mapping[Outcome, int] | Iterable[tuple[Outcome, int]] = ()) -> None:
        super().__init__(dict.fromkeys(OUTCOMES, 0) | dict(counts))

    @classmethod
    def of(cls, outcomes: Iterable[Outcome]) -> Self:
        """Count some outcomes."""
        return cls(Counter(outcomes))

    @property
    def total(self) -> int:
        """All four together."""
        return sum(self.values())

    @property
    def graded(self) -> int:
        """The passes and the fails, which have a score."""
        return self["pass"] + self["fail"]

    @classmethod
    def __get_pydantic_core_schema__(cls, _: Any, schema_of: Any) -> Any:
        from pydantic_core.core_schema import no_info_after_validator_function

        return no_info_after_validator_function(cls, schema_of(dict[Outcome, int]))
