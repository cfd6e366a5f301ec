"""The languages that prompts and feedback are written in."""

from typing import Literal, get_args

from saiten.core.errors import SetupError

Lang = Literal["en", "ja", "zh-Hant", "zh-Hans"]
LANGS: tuple[Lang, ...] = get_args(Lang)

_SPELLINGS: dict[Lang, tuple[str, ...]] = {
    "en": ("en", "en-us", "en-gb", "english"),
    "ja": ("ja", "ja-jp", "jp", "japanese"),
    "zh-Hant": ("zh-hant", "zh-tw", "zh-hk"),
    "zh-Hans": ("zh-hans", "zh-cn", "zh-sg", "zh"),
}


def parse_lang(text: str) -> Lang:
    """Read a language tag as people type it (`ja`, `zh_TW`, `EN`)."""
    tag = text.strip().casefold().replace("_", "-")
    for lang, spellings in _SPELLINGS.items():
        if tag in spellings:
            return lang
    raise SetupError(f"Unknown language '{text}'. Choose from: {', '.join(LANGS)}.")
