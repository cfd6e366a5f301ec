"""The word lists in `data/`, which have one entry for each of `en`, `ja` and `zh`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def wordlist(name: str) -> dict[str, Any]:
    """The contents of `data/<name>.toml`. Callers share it and must not change it."""
    return tomllib.loads((files("saiten.mutations") / "data" / f"{name}.toml").read_text("utf-8"))


@cache
def word_set(name: str) -> frozenset[str]:
    """One of the classes of English words in `data/english.toml`."""
    return frozenset(wordlist("english")[name].split())
