"""Names to objects, imported only when asked for."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import entry_points
from pkgutil import resolve_name
from typing import Any

from saiten.core import SetupError, did_you_mean


@dataclass(frozen=True)
class Catalog:
    """Built-in `module:attribute` targets, plus the entry-point group `saiten.<noun>s`.

    A built-in name always wins, so installing a package never changes an existing suite.
    """

    noun: str
    builtin: Mapping[str, str]

    def names(self) -> list[str]:
        """Every name, built-in ones first."""
        return list(dict.fromkeys([*self.builtin, *self._installed()]))

    def load(self, name: str) -> Any:
        """Import what `name` stands for, or raise `SetupError` with the likely fix."""
        if name in self.builtin:
            return resolve_name(self.builtin[name])
        target = self._installed().get(name)
        if target is None:
            raise SetupError(f"Unknown {self.noun} '{name}'. {did_you_mean(name, self.names())}")
        try:
            return resolve_name(target)
        except Exception as error:
            raise SetupError(
                f"The {self.noun} '{name}' ({target}) did not load: {error}"
            ) from error

    def _installed(self) -> dict[str, str]:
        return {point.name: point.value for point in entry_points(group=f"saiten.{self.noun}s")}
