"""Japanese words as morae, the beats that kana spell."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from saiten.loading.extras import require

_KATAKANA = str.maketrans(
    {code: code + 0x60 for code in range(0x3041, 0x3097)} | {"〜": "ー", "~": "ー"}
)
_FULL_SIZE = str.maketrans("ァィゥェォャュョヮヵヶ", "アイウエオヤユヨワカケ")
_KANA = re.compile("[ァ-ヺー]+")
_SILENT = re.compile(r"[\s・=゠、。,.!?'\"「」『』()]")


class Mora(NamedTuple):
    """`vowel` is one of aiueo, or `N` for ン, `Q` for ッ and `:` for ー. `onset` may be empty."""

    kana: str
    onset: str
    vowel: str


def reading(word: str) -> str | None:
    """A word in katakana, or None if it has no Japanese reading. Kanji get their usual one."""
    if _KANA.fullmatch(word):
        return word
    plain = unicodedata.normalize("NFKC", word)
    kana = _SILENT.sub("", plain.translate(_KATAKANA))
    if kana and not _KANA.fullmatch(kana):
        from saiten.text.japanese import morphemes

        parts = (part for part in morphemes(plain) if not _SILENT.fullmatch(part.text))
        kana = "".join(part.reading or part.text for part in parts).translate(_KATAKANA)
    return kana if _KANA.fullmatch(kana) else None


def morae(katakana: str) -> list[Mora]:
    """Split katakana into morae. キャ is one; a small kana that joins nothing stands alone."""
    table, pattern = _table()
    return [table[kana] for kana in pattern.findall(katakana)]


def kana_order(word: str) -> tuple[str, str]:
    """A sort key for dictionary order: voicing marks and small kana only break ties."""
    letters: list[str] = []
    vowel = ""
    for mora in morae(reading(word) or ""):
        letters.append(_VOWEL_KANA.get(vowel, "") if mora.vowel == ":" else mora.kana)
        vowel = vowel if mora.vowel == ":" else mora.vowel
    plain = unicodedata.normalize("NFD", "".join(letters)).translate(_FULL_SIZE)
    return re.sub("[\u3099\u309a]", "", plain).replace("ッ", "ツ"), word


_VOWEL_KANA = dict(zip("aiueoN", "アイウエオン", strict=True))


@cache
def _table() -> tuple[Mapping[str, Mora], re.Pattern[str]]:
    """jamorasep's table of kana. Its own parser takes longer than searching the words does."""
    require("phonology", "Comparing Japanese sounds")
    from jamorasep import Morasep

    table = {
        kana: Mora(kana.translate(_FULL_SIZE) if len(kana) == 1 else kana, ipa[:-1], ipa[-1])
        for kana, row in Morasep().kanamap.kanamap.items()
        for ipa in [row["simple-ipa"]]
    }
    joined = "|".join(kana for kana in table if len(kana) == 2)
    singles = "".join(kana for kana in table if len(kana) == 1)
    return table, re.compile(f"[{singles}](?![ァィゥェォャュョヮ])|{joined}|[{singles}]")
