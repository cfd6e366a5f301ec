"""The words that the reader goes by, which are kept in `cues.toml`."""

import re
from functools import cache

from saiten.loading.packaged import packaged


@cache
def cue(group: str, name: str) -> re.Pattern[str]:
    """One cue as a pattern that ignores case. One named `before` matches only at a text's end."""
    source = "|".join(re.sub(r"\n +", "", _table()[group][name]).splitlines())
    return re.compile(rf"(?:{source}) ?\Z" if name == "before" else source, re.I | re.M)


def shown(group: str, text: str) -> list[str]:
    """The names of the cues of `group` that occur in `text`, in the file's order."""
    return [name for name in _table()[group] if cue(group, name).search(text)]


def _table() -> dict[str, dict[str, str]]:
    return packaged(__package__, "cues.toml")
