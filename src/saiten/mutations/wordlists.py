"""The word lists in `data/`, which have one entry for each of `en`, `ja` and `zh`."""

from functools import cache
from typing import Any

from saiten.loading.packaged import packaged


def wordlist(name: str) -> dict[str, Any]:
    """The contents of `data/<name>.toml`. Callers share it and must not change it."""
    return packaged(__package__, f"data/{name}.toml")


@cache
def word_set(name: str) -> frozenset[str]:
    """One of the classes of English words in `data/english.toml`."""
    return frozenset(wordlist("english")[name].split())
