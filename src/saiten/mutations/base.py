"""What a mutation is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, get_args

from saiten.core import Case, SetupError

Preset = Literal["translation", "qa", "rag"]
PRESETS: tuple[Preset, ...] = get_args(Preset)

Apply = Callable[[Case, str, Random], str | None]


@dataclass(frozen=True)
class Mutation:
    """One way to edit a good answer, and the verdict that the result deserves.

    `apply(case, text, rng)` returns the edited text, or None where the edit does not suit it.
    `phrase` ends the sentence "passes 39% of answers ...". `variants` replaces `apply` in the
    presets where a fault means something else.
    """

    kind: str
    expects: Literal["pass", "fail"]
    phrase: str
    apply: Apply
    variants: Mapping[Preset, Apply] = field(default_factory=dict, compare=False)

    def __post_init__(self) -> None:
        if self.expects not in ("pass", "fail"):
            raise SetupError(
                f"The mutation '{self.kind}' must expect 'pass' or 'fail', not {self.expects!r}."
            )

    def for_job(self, preset: Preset) -> "Mutation":
        """This mutation as a preset applies it."""
        return replace(self, apply=self.variants.get(preset, self.apply))


def mutation(
    expects: Literal["pass", "fail"], phrase: str = "", *, kind: str = ""
) -> Callable[[Apply], Mutation]:
    """Decorate a function `(case, text, rng) -> str | None`. Its name is the default kind."""
    if callable(expects):
        raise SetupError('Write @mutation("fail") or @mutation("pass"), with the verdict expected.')

    def declare(apply: Apply) -> Mutation:
        name = kind or str(getattr(apply, "__name__", type(apply).__name__))
        return Mutation(name, expects, phrase or f"changed by {name}", apply)

    return declare
