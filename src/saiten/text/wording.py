"""Feedback wording, kept in TOML files beside the code that says it.

A file has one table per message, with one `str.format` template per language:

    [empty]
    en = "The answer is empty."
    ja = "解答が空です。"
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from saiten.core import Lang


@dataclass(frozen=True)
class Wording:
    """The messages of `wording/<name>.toml` in a package, in one language."""

    package: str
    name: str
    lang: Lang = "en"

    def __call__(self, key: str, /, **fields: object) -> str:
        """One message. The fields are inserted as text and never read as templates."""
        return _load(self.package, self.name)[key][self.lang].format(**fields)


@cache
def _load(package: str, name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((files(package) / "wording" / f"{name}.toml").read_text("utf-8"))
