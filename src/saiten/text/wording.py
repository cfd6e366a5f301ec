"""Feedback wording, kept in TOML files beside the code that says it.

A file has one table per message, with one `str.format` template per language:

    [empty]
    en = "The answer is empty."
    ja = "解答が空です。"
"""

from dataclasses import dataclass

from saiten.core import Lang
from saiten.loading.packaged import packaged


@dataclass(frozen=True)
class Wording:
    """The messages of `wording/<name>.toml` in a package, in one language."""

    package: str
    name: str
    lang: Lang = "en"

    def __call__(self, key: str, /, **fields: object) -> str:
        """One message. The fields are inserted as text and never read as templates."""
        template: str = packaged(self.package, f"wording/{self.name}.toml")[key][self.lang]
        return template.format(**fields)
