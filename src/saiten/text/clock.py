"""Times of day, on either clock."""

from typing import NamedTuple

import regex

from saiten.text.normalise import narrow
from saiten.text.numbers import find_numbers

_DAY = 24 * 60
_NUMBER = r"(?:\d{1,2}|[一二两兩三四五六七八九十]{1,3})"
_TIME = regex.compile(
    r"(?:(?:(?<am>午前|朝|上午|早[上晨]|[今明]早|凌晨)"
    r"|(?<pm>午後|夕方|夜|下午|[傍今明昨当當]?[晚晩]上?)|中午) ?)?"
    rf"(?<![\d十]|\d[.:,])(?<hour>{_NUMBER})(?:"
    r"(?:[:.](?<minute>\d\d))? ?(?i:(?<am>a)|(?<pm>p))(?i:\.m\.|\.?m\b)"
    r"|:(?<minute>\d\d?)(?::\d\d)?(?!\d)"
    r"| ?(?:[時时](?![間间])|[点點](?(am)|(?(pm)|(?:(?=[钟鐘半整])|(?<=1[3-9].|2[0-4].)))))"
    rf"(?:(?<half>半)|(?<minute>{_NUMBER})分)?"
    r")"
)
_NAMED = regex.compile(r"(?i)(?<noon>\b(?:noon|midday)\b|正午|中午(?! ?[\d十]))|\bmidnight\b|午夜")


class TimeOfDay(NamedTuple):
    """A time as written, and the minutes after midnight that it may mean: 2:30 has two."""

    text: str
    start: int
    end: int
    minutes: frozenset[int]


def find_times(text: str) -> list[TimeOfDay]:
    """Every time of day in a text, in order."""
    times = []
    for found in _TIME.finditer(narrow(text)):
        hour, minute = _value(found["hour"]), 30 if found["half"] else _value(found["minute"])
        if hour > 24 or minute > 59:
            continue
        if found["am"] or found["pm"]:
            hours = [hour % 12 + (12 if found["pm"] else 0)]
        else:
            hours = [hour, hour + 12] if 0 < hour <= 12 and found["hour"][0] != "0" else [hour]
        minutes = frozenset((each * 60 + minute) % _DAY for each in hours)
        times.append(TimeOfDay(text[slice(*found.span())], *found.span(), minutes))
    for found in _NAMED.finditer(text):
        times.append(TimeOfDay(found[0], *found.span(), frozenset([720 if found["noon"] else 0])))
    return sorted(times, key=lambda time: time.start)


def _value(numeral: str | None) -> int:
    if not numeral or numeral.isdigit():
        return int(numeral or 0)
    return sum(int(quantity.value) for quantity in find_numbers(f"{numeral}時")[:1])
