"""Numbers in Arabic digits: separators, fractions, powers, LaTeX, dates and clock times."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction

from saiten.text.numbers.english import SCALES
from saiten.text.numbers.quantity import Numeral, Role

MAX_DIGITS = 300
"""A longer run of digits, or a larger power, is `vague`: it is not worked out."""

_GAP = r"(?:[\u00a0\u2009\u202f'’_]|\{,\}|\\,|,\\!)"
DECIMAL = (
    r"(?:[1-9]\d{0,2}(?:,\d{3}){1,20}(?!,?\d)(?:\.\d+)?"
    r"|[1-9]\d?(?:,\d\d){1,9},\d{3}(?!,?\d)(?:\.\d+)?"
    rf"|[1-9]\d{{0,2}}(?:{_GAP}\d{{3}}){{1,20}}(?!\d)(?:\.\d+)?"
    r"|[1-9]\d{0,2}(?: 000|(?: \d{3}){2})(?: 000){0,9}(?! ?\d)"
    r"|\d+(?:\.\d+)?)"
)
_VULGAR = "[¼½¾⅐-⅞]"
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--")
_POWER = r"(?:\^[{(]?[-−+]?\d{1,9}(?![.\d]\d)[})]?|⁻?[⁰¹²³⁴-⁹]{1,9})"
_DIGITS = re.compile(
    r"(?=[\d.\\¼½¾⅐-⅞])(?:"
    r"(?P<date>\d{4}(?P<a>[-/.])[01]?\d(?P=a)[0-3]?\d(?!\d)"
    r"|[0-3]?\d(?P<b>[-/.])[0-3]?\d(?P=b)(?:19|20)\d\d(?!\d)|[0-3]?\d/[0-3]?\d/\d\d(?!\d))"
    r"|(?P<clock>[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?!\d))"
    r"|(?P<european>[1-9]\d{0,2}(?:(?:\.\d{3}){1,9},\d\d?|(?:\.\d{3}){2,9})(?![.,]?\d))"
    r"|(?P<name>\d{1,9}(?:\.\d{1,9}){2,9}|0\d{1,3}(?:-\d{2,4}){2}|\d{3}-\d{3,4}-\d{4})"
    r"|(?:(?P<whole>\d{1,9})(?: ?(?=[\\¼½¾⅐-⅞])|(?: |-| and )(?=\d\d?[/⁄]\d)))?"
    rf"(?:(?P<vulgar>{_VULGAR})"
    r"|\\[dt]?frac(?P<latex>\{-?\d{1,30}\}\{\d{1,30}\}|\d\d)"
    r"|(?P<ratio>\d{1,30}[/⁄]\d{1,30})(?![.,/]?\d))"
    rf"|(?P<decimal>{DECIMAL}|(?<![\w.)])\.\d+)"
    r"(?:[eE](?P<e>[-+]?\d{1,9})(?![\dA-Za-z])"
    rf"| ?(?:[×x*·]|\\times|\\cdot) ?10(?P<tens>{_POWER})|(?P<power>{_POWER}))?)",
    re.ASCII,
)
_SCALE = re.compile(
    rf"(?:(?: |-)?(?P<word>(?i:hundred thousand|{'|'.join(SCALES)}|dozen|bn|mn))"
    r"|(?P<letter>k|[KMBm]))(?![A-Za-z0-9])"
)
_SIZES = SCALES | {"hundred thousand": 10**5, "dozen": 12, "k": 1000}
_SIZES |= dict.fromkeys(("m", "mn"), 10**6) | dict.fromkeys(("b", "bn"), 10**9)
_ORDINAL = re.compile(r"(?:st|nd|rd|th)(?![a-z])")


def digit_numerals(text: str) -> Iterator[Numeral]:
    """Every number in digits. A date, a time or a version gives one numeral for each part."""
    roles: tuple[Role, ...] = ("date", "clock", "name")
    for found in _DIGITS.finditer(text):
        start, end = found.span()
        if role := next((role for role in roles if found[role]), None):
            for part in re.finditer("[0-9]+", found[0]):
                yield Numeral(start + part.start(), start + part.end(), Fraction(part[0]), role)
        elif (value := _value(found)) is None:
            yield Numeral(start, end, Fraction(0), "vague")
        elif suffix := _ORDINAL.match(text, end):
            yield Numeral(start, suffix.end(), value, "ordinal")
        else:
            yield _scaled(text, Numeral(start, end, value))


def decimal_value(written: str) -> Fraction:
    """The value of a match of `DECIMAL`."""
    return Fraction(re.sub("[^0-9.]", "", written))


def _scaled(text: str, numeral: Numeral) -> Numeral:
    scale = _SCALE.match(text, numeral.end)
    if not scale:
        return numeral
    # 4K is a resolution and 5m a length, unless they are money.
    money = text[max(0, numeral.start - 1) : numeral.start] in ("$", "€", "£", "¥")
    large = scale["letter"] == "M" or (scale["letter"] == "K" and numeral.value > 8)
    if scale["letter"] not in (None, "k") and not money and not large:
        return numeral
    size = _SIZES[(scale["word"] or scale["letter"]).lower()]
    return Numeral(numeral.start, scale.end(), numeral.value * size)


def _value(found: re.Match[str]) -> Fraction | None:
    if len(found[0]) > MAX_DIGITS:
        return None
    if found["european"]:
        return Fraction(found[0].replace(".", "").replace(",", "."))
    if found["decimal"] is None:
        written = found["ratio"] or found["latex"] or unicodedata.normalize("NFKC", found["vulgar"])
        top, bottom = map(int, re.findall("-?[0-9]+", written) if len(written) > 2 else written)
        return int(found["whole"] or 0) + Fraction(top, bottom) if bottom else None
    value = decimal_value(found["decimal"])
    raised = found["e"] or found["tens"] or found["power"]
    if not raised:
        return value
    exponent = int(raised.translate(_RAISED).strip("^{}()"))
    base = value if found["power"] else Fraction(10)
    if abs(exponent) * max(1, len(str(base)) - 1) > MAX_DIGITS or not base:
        return None
    return base**exponent if found["power"] else value * base**exponent
