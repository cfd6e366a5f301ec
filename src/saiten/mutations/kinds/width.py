"""Letters, digits or kana in the other width, as a Japanese or Chinese keyboard types them."""

import unicodedata
from functools import cache
from random import Random

import regex

from saiten.core import Case
from saiten.mutations.base import Mutation
from saiten.mutations.passages import Passage
from saiten.text.normalise import narrow

_WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def _retype(case: Case, text: str, rng: Random) -> str | None:
    answer = Passage.of(case, text)
    if answer.is_data or "://" in text:
        return None
    versions = [
        regex.sub("[0-9]+", lambda run: run[0].translate(_WIDE), text),
        regex.sub("[０-９Ａ-Ｚａ-ｚ]+", lambda run: narrow(run[0]), text),
        regex.sub("[！？，]", lambda mark: narrow(mark[0]), text)
        if answer.family != "en"
        else text,
        regex.sub(r"[\p{Katakana}ー]{2,}", lambda run: _half_width(run[0]), text),
    ]
    # Whole words in full width are the rarer slip, so they are the last resort.
    changed = [version for version in versions if version != text]
    return rng.choice(
        changed or [regex.sub("[A-Za-z]+(?:'[a-z]+)?", lambda run: run[0].translate(_WIDE), text)]
    )


def _half_width(katakana: str) -> str:
    return unicodedata.normalize("NFD", katakana).translate(_half_width_kana())


@cache
def _half_width_kana() -> dict[int, int]:
    return {ord(unicodedata.normalize("NFKC", chr(code))): code for code in range(0xFF66, 0xFFA0)}


MUTATION = Mutation("width", "pass", "typed in the other character width", _retype)
