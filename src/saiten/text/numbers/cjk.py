"""Japanese and Chinese numerals, alone or mixed with digits: 十八, 1万2千, 兩百零五, 三分之一."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from importlib.resources import files

import regex

from saiten.core import Lang
from saiten.text.numbers.digits import DECIMAL, MAX_DIGITS, decimal_value
from saiten.text.numbers.quantity import Numeral, Role
from saiten.text.numbers.units import parse_unit, unit_after

_DIGITS = {
    char: value
    for value, chars in enumerate(
        (
            "〇零",
            "一壱壹",
            "二两兩弐貳贰",
            "三参參叁",
            "四肆",
            "五伍",
            "六陸陆",
            "七柒",
            "八捌",
            "九玖",
        )
    )
    for char in chars
}
_PLACES = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000}
_MYRIADS = {"万": 10**4, "萬": 10**4, "億": 10**8, "亿": 10**8, "兆": 10**12}
_SIZES = _PLACES | _MYRIADS
# Cheque numerals are ordinary words too (参加, 大陸), so they count only beside a place.
_FORMAL = "壱壹弐貳贰参參叁肆伍陸陆柒捌玖"
_PLAIN = "".join(char for char in _DIGITS if char not in _FORMAL)
_SIZE = f"[{''.join(_SIZES)}]"
_KANJI = (
    rf"(?:[{_PLAIN}十百佰仟万萬億亿兆]|[{_FORMAL}](?=[拾佰仟万萬億亿])|(?<=[拾佰仟])[{_FORMAL}]"
    rf"|(?<=[{_FORMAL}])拾|(?<=万|萬)千|千(?!米|克|瓦|卡))"
)
# Atomic, since digits between two places fit both ways and would be tried in every combination.
_RUN = rf"(?>(?:(?:{DECIMAL}) ?(?={_SIZE})|(?<={_SIZE}|零)(?:{DECIMAL})|{_KANJI}){{1,40}})"
_EITHER = rf"(?:{_RUN}|\d{{1,9}}(?:\.\d{{1,9}})?)"
_POINT = rf"[点點・][{_PLAIN}]{{1,20}}(?![十{_PLAIN}]|[分刻])[百千]?[万萬億亿]?"
_NATIVE = {
    "ひとつ": 1, "ふたつ": 2, "みっつ": 3, "よっつ": 4, "いつつ": 5, "むっつ": 6, "ななつ": 7,
    "やっつ": 8, "ここのつ": 9, "ひとり": 1, "ふたり": 2, "ゼロ": 0,
}  # fmt: skip
_NUMERAL = re.compile(
    rf"(?<![\d.])(?:(?:(?P<whole>{_EITHER})[と又])?(?P<bottom>{_EITHER})分[之の]"
    rf"(?P<top>{_EITHER}(?:{_POINT})?)"
    rf"|(?P<run>{_RUN}(?:{_POINT})?)"
    rf"|(?P<native>{'|'.join(_NATIVE)})"
    r"|(?P<half>一半|半分|半(?=[个個]|小[时時]|年|日|天|斤)))"
)
_TOKEN = re.compile(rf"{DECIMAL}|\S")
_HAN = regex.compile(r"\p{Han}")
_LEADS = "是为為有约約共于於到至第氏下负負計计得了加减減乘除以和与與或剩案数數才仅僅只分"
_FOLLOWS = re.compile(
    "[加减減乘除到至或和与與是月号號時时刻半倍]|等[于於]|左右|以[上下]|[前未]|程度|而[不非]"
)
_SOME_BEFORE = ("数", "數", "几", "幾", "何", "上", "好几")
_SOME_AFTER = re.compile("[几幾]|数(?=[人個年回日件名万%分])|[多余餘来](?![少久])")


def cjk_numerals(text: str, lang: Lang) -> Iterator[Numeral]:
    """Every numeral that holds a kanji. Words that merely contain one (一緒, 万一) are left out.

    `lang` settles 二百五, which is 205 in Japanese and 250 in Chinese.
    """
    # Blanked rather than skipped, so that 统一三个 still has its 三.
    plain = _idioms().sub(lambda word: "囗" * len(word[0]), text)
    for found in _NUMERAL.finditer(plain):
        start, end = found.span()
        if len(found[0]) > MAX_DIGITS:
            yield Numeral(start, end, Fraction(0), "vague")
        elif found["native"]:
            yield Numeral(start, end, Fraction(_NATIVE[found[0]]))
        elif found["half"]:
            yield Numeral(start, end, Fraction(1, 2))
        elif found["bottom"]:
            yield _fraction(found)
        elif _stands_as_number(plain, start, end):
            yield _whole(plain, start, end, lang)


def to_kanji(number: int, lang: Lang = "ja") -> str:
    """`12000` as 一万二千, or 一萬二千 in Traditional Chinese."""
    if lang == "ja":
        from kanjize import number2kanji

        return ("マイナス" if number < 0 else "") + str(number2kanji(abs(number)))
    from cn2an import an2cn

    written = str(an2cn(number))
    return written.translate(str.maketrans("万亿负", "萬億負")) if lang == "zh-Hant" else written


@cache
def _idioms() -> re.Pattern[str]:
    lines = (files(__package__) / "idioms.txt").read_text("utf-8").splitlines()
    words = [word for line in lines if not line.startswith("#") for word in line.split()]
    numeral = f"[0-9{_PLAIN}{''.join(_SIZES)}]"
    # 一番 is an idiom, but not in 十一番; nor is 一定 in 第一定律.
    inside = rf"(?<={numeral}|第){numeral}|(?<={numeral}) {numeral}"
    return re.compile(rf"(?!{inside})(?:{'|'.join(sorted(words, key=len, reverse=True))})")


def _stands_as_number(text: str, start: int, end: int) -> bool:
    run, before = text[start:end], text[max(0, start - 1) : start]
    counted = unit_after(text, end) is not None
    if run[0] in _MYRIADS:
        return counted or before in _SOME_BEFORE
    if len(run) > 1 or counted or before == "第" or _SOME_AFTER.match(text, end):
        return run not in "两兩" or counted
    if run in "两兩" or (_HAN.match(before) and before not in _LEADS):
        return bool(_FOLLOWS.match(text, end)) and text[end] in "月号號時时到至或"
    return not _HAN.match(text, end) or bool(_FOLLOWS.match(text, end))


def _whole(text: str, start: int, end: int, lang: Lang) -> Numeral:
    run = text[start:end]
    value = _value(run, clipped=lang.startswith("zh") or "两" in run or "兩" in run)
    role: Role = "amount"
    some = run[0] in _SIZES and text.endswith(_SOME_BEFORE, 0, start)
    if value is None or some or (run[-1] in _SIZES and _SOME_AFTER.match(text, end)):
        role = "vague"
    elif run == "一" and lang != "ja" and text[end : end + 1] in tuple("个個种種些位款次点點"):
        role = "article"
    return Numeral(start, end, value or Fraction(0), role)


def _fraction(found: re.Match[str]) -> Numeral:
    whole, top, bottom = (_value(found[part] or "0") for part in ("whole", "top", "bottom"))
    if whole is None or top is None or not bottom:
        return Numeral(*found.span(), Fraction(0), "vague")
    if found["bottom"] == "百" and "之" in found[0]:
        return Numeral(found.start("bottom"), found.end(), top, unit=parse_unit("%"))
    return Numeral(*found.span(), whole + top / bottom)


def _value(run: str, clipped: bool = False) -> Fraction | None:
    """None for a run with no one value, such as 二三 or 三四十 ("thirty or forty")."""
    if decimal := re.fullmatch(rf"(.+)[点點・]([{_PLAIN}]+)(.*)", run):
        whole, size = _value(decimal[1]), _value(f"一{decimal[3]}")
        digits = "".join(str(_DIGITS[char]) for char in decimal[2])
        return None if whole is None or size is None else (whole + Fraction(f"0.{digits}")) * size
    if positional := re.fullmatch(rf"([{_PLAIN}]{{3,}}|[{_PLAIN}][〇零])([万萬億亿]?)", run):
        digits = "".join(str(_DIGITS[char]) for char in positional[1])
        return Fraction(int(digits) * _SIZES.get(positional[2], 1))
    tokens = _TOKEN.findall(run)
    # Chinese drops the last place: 一万二 is 一万二千.
    if clipped and len(tokens) > 2 and _SIZES.get(tokens[-2], 0) > 10 and len(tokens[-1]) == 1:
        head, last = _sum(tokens[:-1]), _sum(tokens[-1:])
        if tokens[-1] not in _SIZES and head is not None and last is not None:
            return head + last * _SIZES[tokens[-2]] / 10
    return _sum(tokens)


def _sum(tokens: list[str]) -> Fraction | None:
    """Split at the largest place: what is before it multiplies it, and what follows is added."""
    while len(tokens) > 1 and tokens[0] in "零〇":
        tokens = tokens[1:]
    if not tokens:
        return Fraction(0)
    size, at = max((_SIZES.get(token, 0), -index) for index, token in enumerate(tokens))
    if not size:
        if len(tokens) > 1:
            return None
        return Fraction(_DIGITS[tokens[0]]) if tokens[0] in _DIGITS else decimal_value(tokens[0])
    head, rest = _sum(tokens[:-at]) if at else Fraction(1), _sum(tokens[1 - at :])
    return None if head is None or rest is None or rest >= size else head * size + rest
