"""The word lists in `data/`, which have one entry for each of `en`, `ja` and `zh`."""

from typing import Any

from saiten.loading.packaged import packaged


def wordlist(name: str) -> dict[str, Any]:
    """The contents of `data/<name>.toml`. Callers share it and must not change it."""
    return packaged(__package__, f"data/{name}.toml")
