"""Narrow folding for text comparison: how a thing was typed is folded, what it says is not.

Full NFKC is not used, since it turns x² into x2 and 1½ into 11⁄2.
"""

import re
import unicodedata

import regex

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20}
_WIDTH_FORMS = re.compile(r"[\uff01-\uffee]+")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ", "'")
    | dict.fromkeys("“”„‟«»「」『』〝〟", '"')
    | dict.fromkeys("−‐‑", "-")
    | dict.fromkeys("\u200b\u2060\ufeff\u00ad", "")
    | {"〜": "~", "℃": "°C", "℉": "°F"}
)
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー、。]"
_IDLE_SPACE = regex.compile(rf"(?<={_UNSPACED}) | (?={_UNSPACED})")
_WRAPPERS = "\"'`*"
_CLOSERS = " .,;:!?。、…"
_SPACED_LETTER = r"[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー]]"
_NUMERAL = "[0-9〇零一二三四五六七八九十百千万萬億亿]"
# Places where a match may not start or end, since it would cut a word or a number in two.
_INSIDE = regex.compile(
    rf"(?V1)(?<={_SPACED_LETTER}){_SPACED_LETTER}"
    rf"|(?<={_NUMERAL}){_NUMERAL}"
    r"|(?<=\d)[.,/]\d|(?<=\d[.,/])\d|(?<=(?<![a-zA-Z0-9.])[-.])\d"
    r"|(?<=[a-zA-Z])(?:\+\+|#|['’]t\b)"
)


def narrow(text: str) -> str:
    """Full-width letters, digits and signs as ASCII. Every character keeps its offset."""
    return text.translate(_NARROW)


def fold(text: str, keep_case: bool = False) -> str:
    """Fold width, case, the style of quotes, and spacing."""
    text = _WIDTH_FORMS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    text = unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY))
    text = _IDLE_SPACE.sub("", " ".join(text.split()))
    # Not casefold, which would make Maße and Masse one word.
    return text if keep_case else text.lower()


def normalise(text: str, keep_case: bool = False) -> str:
    """`fold`, and drop closing punctuation and the quotes or emphasis around the whole text.

    `-5`, `.5`, `5%`, `5!`, `5"`, `C++` and `(1, 2)` stay as they are, as does mere punctuation.
    """
    text = fold(text, keep_case)
    start, end = 0, len(text)
    while end - start > 1:
        first, last = text[start], text[end - 1]
        if last in _CLOSERS and not _is_arithmetic(text, end):
            end -= 1
        elif first in " ¡¿":
            start += 1
        elif first == last and first in _WRAPPERS:
            start, end = start + 1, end - 1
        else:
            break
    return text[start:end] if text[start:end].strip(_CLOSERS + _WRAPPERS) else text


def occurs(part: str, text: str, keep_case: bool = False) -> bool:
    """Whether `part` stands in `text`, both folded, and not inside a longer word or number."""
    return bool(places(normalise(part, keep_case), fold(text, keep_case)))


def places(part: str, text: str) -> list[int]:
    """Where `part` starts in `text`, as they are, without cutting a word or a number."""
    found = []
    start = text.find(part) if part else -1
    while start >= 0:
        if not _INSIDE.match(text, start) and not _INSIDE.match(text, start + len(part)):
            found.append(start)
        start = text.find(part, start + 1)
    return found


def _is_arithmetic(text: str, end: int) -> bool:
    """A factorial, or the dots of a recurring decimal."""
    return re.search(r"\d(?:!|…|\.\.\.)$", text[max(0, end - 4) : end]) is not None
