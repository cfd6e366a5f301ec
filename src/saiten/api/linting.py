"""`lint`."""

from pathlib import Path
from typing import Any

from saiten.core import DataError, parse_lang
from saiten.loading.documents import read_document
from saiten.models.tools import read_tools
from saiten.suite.lint import LintReport, lint_tools


def lint(tools: str | Path | Any, provider: str | None = None, *, lang: str = "en") -> LintReport:
    """Check tool definitions, given as a JSON or YAML file or as the data that one would hold.

    `provider` adds its rules for schemas. A model's name, such as `openai/some-model`, will do.
    """
    path = Path(tools) if isinstance(tools, str | Path) else None
    data = read_document(path) if path else tools
    vendor = provider and provider.partition("/")[0].strip().casefold()
    try:
        return lint_tools(read_tools(data), vendor, parse_lang(lang))
    except (DataError, RecursionError) as error:
        problem = error if isinstance(error, DataError) else "nested too deeply."
        raise DataError(f"{path or 'Tools'}: {problem}") from None
