"""Prompt templates, in Jinja's sandbox. Values are inserted as text and never rendered again."""

from collections.abc import Mapping
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, meta
from jinja2.sandbox import ImmutableSandboxedEnvironment

from saiten.core import DataError, SetupError


class Template:
    """A compiled template. `where` names it in errors; `variables` are the names that it uses."""

    def __init__(self, source: str, where: str) -> None:
        self.source, self.where = source, where
        sandbox = ImmutableSandboxedEnvironment(
            undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        sandbox.globals.clear()
        try:
            self.variables = frozenset(meta.find_undeclared_variables(sandbox.parse(source)))
            self._compiled = sandbox.from_string(source)
        except TemplateSyntaxError as error:
            raise SetupError(f"{where}, line {error.lineno}: {error.message}") from None

    def render(self, values: Mapping[str, Any]) -> str:
        """Fill it in, or raise `DataError`: a missing value is never an empty string."""
        try:
            return self._compiled.render(values)
        except Exception as error:
            known = ", ".join(values)
            raise DataError(f"{self.where}: {error}. The template can use: {known}.") from None
