"""The tables that ship inside the package."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def packaged(package: str, path: str) -> dict[str, Any]:
    """A TOML file of a package, read once. Callers share it and must not change it."""
    return tomllib.loads(files(package).joinpath(path).read_text("utf-8"))
