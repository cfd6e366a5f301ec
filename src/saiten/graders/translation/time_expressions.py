"""Expressions of time that have one English rendering, such as 先週 and "last week"."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import regex

from saiten.graders.translation.source import SourceText
from saiten.loading.packaged import packaged
from saiten.text.japanese.morphemes import word_edges
from saiten.text.normalise import narrow


@dataclass(frozen=True, slots=True)
class TimeExpression:
    """`text` stands at `span`, and means `english`. Members of a `group` exclude each other."""

    text: str
    span: tuple[int, int]
    group: str
    english: str


@lru_cache(maxsize=2048)
def find_times(text: str, lang: Literal["ja", "en"]) -> tuple[TimeExpression, ...]:
    """Each stretch of a text goes to the first row of the table that matches it."""
    found, rest = [], narrow(text)
    for group, rows in packaged(__package__, "data/time_expressions.toml").items():
        for ja, english, en in rows:
            for match in regex.finditer(ja if lang == "ja" else rf"(?i)\b(?:{en})(?!\w)", rest):
                start, end = match.span()
                found.append(TimeExpression(text[start:end], (start, end), group, english))
                rest = rest[:start] + "_" * (end - start) + rest[end:]
    return tuple(found)


def times_in_source(source: SourceText) -> list[TimeExpression]:
    """Those that are whole words, and no names. Only Japanese has a table."""
    names = [m for clause in source.clauses for m in clause.morphemes if m.pos[1] == "固有名詞"]
    found = find_times(source.text, "ja") if source.clauses else ()
    whole = (time for time in found if word_edges(source.text).issuperset(time.span))
    return [time for time in whole if not any(m.start <= time.span[0] < m.end for m in names)]
