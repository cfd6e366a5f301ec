"""English number words, read and written."""

import re
from collections.abc import Iterator
from fractions import Fraction

from saiten.text.numbers.quantity import Numeral

_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(_ONES.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_NAMES = {value: word for word, value in _SMALL.items()}
SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_IRREGULAR = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}


def _ordinal(word: str) -> str:
    return _IRREGULAR.get(word) or re.sub("y$", "ie", word) + "th"


_ORDINALS = {_ordinal(word): value for word, value in _SMALL.items() if value}
_PARTS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4} | {
    word + plural: value for word, value in _ORDINALS.items() if value > 2 for plural in ("", "s")
}


def _any(*words: str) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})\\b"


_DIGIT = _any(*_ONES.split()[1:10])
_TEEN = _any(*_ONES.split()[10:])
_TEN = _any(*_TENS.split())
_BELOW_100 = rf"(?:{_TEN}(?:[- ]{_DIGIT})?|{_any(*_ONES.split())})"
_BELOW_1000 = rf"(?:(?:{_BELOW_100}[- ]|a )?hundred\b(?:[- ](?:and )?{_BELOW_100})?|{_BELOW_100})"
_LARGE = _any(*list(SCALES)[:-1])
_WHOLE = (
    rf"(?:(?:{_BELOW_1000}[- ]|a ){_LARGE}(?:,? (?:and )?{_BELOW_1000}[- ]{_LARGE}){{0,3}}"
    rf"(?:,? (?:and )?{_BELOW_1000})?|{_BELOW_1000})"
)
_PART = rf"(?P<top>{_DIGIT}|an?)[- ](?P<bottom>{_any(*_PARTS)})"
_WORDS = re.compile(
    rf"(?<![a-z0-9'’])(?=[ostfenzahd])(?:"
    rf"(?P<year>(?:eighteen|nineteen|twenty) (?:{_TEN}(?:[- ]{_DIGIT})?|{_TEEN}))"
    rf"|(?P<ordinal>(?:{_TEN}[- ]|(?<!hundred )(?<!hundred and )){_any(*_ORDINALS)})"
    rf"|(?:(?P<mixed>{_WHOLE}) and )?{_PART}"
    rf"|(?P<whole>{_WHOLE})(?: point(?P<decimals>(?: (?:zero|oh|{_DIGIT})){{1,20}}\b))?"
    rf"|(?P<half>half\b)|(?P<dozen>(?:a )?dozen\b)"
    rf"|(?P<adverb>twice\b|thrice\b))"
    rf"(?: (?:of )?(?:an? )?(?P<scale>{_LARGE}|dozen\b))?",
    re.IGNORECASE | re.ASCII,
)
_PRONOUN_BEFORE = re.compile(
    r"\b(?:no|the|this|that|which|each|every|any|some|another|next|last|other|new|old|good|right|"
    r"wrong|correct|first|second|big|small|large|little|tricky|easy|hard|better|best|loved|by|"
    r"same|red|blue)[- ]\Z",
    re.IGNORECASE,
)
_PRONOUN_AFTER = re.compile(
    r"['’]s| (?:of|another|by one|at a time|can|could|might|may|must|should|would|who|moment|"
    r"way|thing|more thing|hand|sec|possible|caveat|note)\b|-(?:off|sided|on-one|way|time)\b",
    re.IGNORECASE,
)
_NOT_ORDINAL_BEFORE = re.compile(r"\b(?:per|a|one|each|every|at|wait)[- ]\Z|/\Z", re.IGNORECASE)
_VAGUE_BEFORE = re.compile(r"\b(?:few|several|many|couple(?: of)?) \Z", re.IGNORECASE)


def english_numerals(text: str) -> Iterator[Numeral]:
    """Every number that is written in English words."""
    for found in _WORDS.finditer(text):
        start, end = found.span()
        near = max(0, start - 16)
        if found["ordinal"]:
            opens = text[near:start].rstrip("*- \t\r\n")[-1:] in ".:"
            connective = (opens and text.startswith(",", end)) or text.startswith(" of all", end)
            if not connective and not _NOT_ORDINAL_BEFORE.search(text, near, start):
                words = re.split("[- ]", found["ordinal"].lower())
                place = sum(_SMALL.get(word) or _ORDINALS[word] for word in words)
                yield Numeral(start, end, Fraction(place), "ordinal")
        elif not _is_idiom(found, near):
            vague = _VAGUE_BEFORE.search(text, near, start)
            yield Numeral(start, end, _value(found), "vague" if vague else "amount")


def to_words(number: int | Fraction) -> str:
    """`121` as "one hundred twenty-one", and `2.5` as "two point five"."""
    if number < 0:
        return f"minus {to_words(-number)}"
    if number.denominator > 1:
        if 10**20 % number.denominator:
            return f"{to_words(number.numerator)} over {to_words(number.denominator)}"
        decimals = f"{int(number % 1 * 10**20):020}".rstrip("0")
        return " ".join([to_words(int(number)), "point", *(_NAMES[int(d)] for d in decimals)])
    whole = int(number)
    for name, size in SCALES.items():
        if whole >= size:
            head, rest = divmod(whole, size)
            return f"{to_words(head)} {name}" + (f" {to_words(rest)}" if rest else "")
    return _NAMES.get(whole) or f"{_NAMES[whole // 10 * 10]}-{_NAMES[whole % 10]}"


def to_ordinal_words(number: int) -> str:
    """`21` as "twenty-first"."""
    return re.sub("[a-z]+$", lambda last: _ordinal(last[0]), to_words(number))


def _is_idiom(found: re.Match[str], near: int) -> bool:
    text, word = found.string, found[0].lower()
    if word == "one":
        before = _PRONOUN_BEFORE.search(text, near, found.start())
        return bool(before or _PRONOUN_AFTER.match(text, found.end()))
    if word == "half":
        before = re.search(r"\b(?:first|second|other|in) \Z", text[near : found.start()])
        return bool(before) or text.startswith(("-", " past"), found.end())
    # "A third option" is no fraction.
    lone_part = word.startswith("a ") and found["bottom"] and not found["mixed"]
    return bool(lone_part and re.match(r" (?!of|an? )[a-z]", text[found.end() : found.end() + 5]))


def _value(found: re.Match[str]) -> Fraction:
    if found["year"]:
        century, rest = found["year"].split(" ", 1)
        value = Fraction(100 * _whole(century) + _whole(rest))
    elif found["bottom"]:
        part = Fraction(_whole(found["top"]) or 1, _PARTS[found["bottom"].lower()])
        value = _whole(found["mixed"] or "") + part
    elif found["whole"]:
        digits = "".join(str(_whole(word)) for word in (found["decimals"] or "").split())
        value = _whole(found["whole"]) + Fraction(f"0.{digits}0")
    elif found["adverb"]:
        value = Fraction(2 if found["adverb"].lower() == "twice" else 3)
    else:
        value = Fraction(1, 2) if found["half"] else Fraction(12)
    return value * (SCALES.get(found["scale"].lower(), 12) if found["scale"] else 1)


def _whole(words: str) -> int:
    total = group = 0
    for word in re.findall("[a-z]+", words.lower()):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in SCALES:
            total, group = total + (group or 1) * SCALES[word], 0
        else:
            group += _SMALL.get(word, 0)
    return total + group
