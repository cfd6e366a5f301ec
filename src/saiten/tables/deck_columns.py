"""Which of a deck's columns hold the sentences and the model answers.

Teachers head them in many ways, or not at all. Where no header tells, the cells' script does.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import regex

from saiten.core import DataError, SetupError, did_you_mean
from saiten.tables.columns import Overrides, field_of, fold_header, headers_in

_NAMES = {
    "input": "和文 日本文 和訳 日本語訳 日本語文 原文",
    "reference": "解答例 回答例 模範解答例 模範英訳 英訳例 正答 正答例 英文 "
    "modelanswer translation",
    "further": "別解 別解例 別の解答 alternative alternatives",
    # These head a learner's answer wherever another column is plainly the model answer.
    "answer": "解答 英訳 答え 答 こたえ",
    "side": "front back 表 裏 表面 裏面",
}
_MEANING = {name: meaning for meaning, names in _NAMES.items() for name in names.split()}
_NUMBERING = re.compile(r"(?:その)?\(?\d{1,3}\)?$")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
_LATIN = regex.compile(r"\p{Latin}{2}")
_ENDING = re.compile(r"[.!?。．！？][\s\"'”’」』)）]*$")


@dataclass(frozen=True)
class Column:
    """`header` is "" where it has none, and `texts` are what it holds."""

    header: str
    texts: Sequence[str]

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether at least half of its texts pass."""
        return bool(self.texts) and 2 * sum(bool(test(t)) for t in self.texts) >= len(self.texts)


def meaning_of(header: str) -> str | None:
    """What a header says of its column, if it is one that decks are known to have."""
    return _MEANING.get(stem := _stem(header)) or field_of(header) or field_of(stem)


def is_sentence(text: str) -> bool:
    """Whether it ends as a sentence does, which a title or a header does not."""
    return bool(_ENDING.search(text[-20:])) and bool(_UNSPACED.search(text) or " " in text.strip())


def is_question(cells: Sequence[str]) -> bool:
    """Whether a row has a sentence, or words in both languages."""
    both = any(map(_UNSPACED.search, cells)) and any(map(_is_english, cells))
    return both or any(map(is_sentence, cells))


def fields_of(columns: Sequence[Column], overrides: Overrides, where: str) -> dict[str, list[int]]:
    """The places of the columns that each field is read from."""
    fields = _overridden(columns, overrides, where)

    def free(*meanings: str | None) -> list[int]:
        taken = {place for places in fields.values() for place in places}
        left = (n for n in range(len(columns)) if n not in taken)
        return [n for n in left if meaning_of(columns[n].header) in meanings]

    for field in ("id", "context", "group"):
        fields.setdefault(field, free(field)[:1])
    if "input" not in fields:
        japanese = [n for n in free(None, "side") if columns[n].mostly(_UNSPACED.search)]
        # Beside the sentences, there may be their numbers, their unit, or one repeated instruction.
        ranked = sorted(free("input") or japanese, key=lambda n: -_variety(columns[n]))
        fields["input"] = ranked[:1]
    if "reference" not in fields and fields["input"]:
        main = free("reference") or free("answer")
        main = main or _by_script(columns, free(None, "side"), fields["input"][0])
        unheaded = [n for n in free(None) if not columns[n].header and _translates(columns[n])]
        fields["reference"] = sorted({*main, *free("further"), *unheaded})
    return {field: places for field, places in fields.items() if places}


def _by_script(columns: Sequence[Column], free: Sequence[int], sentences: int) -> list[int]:
    """The first column of English sentences, with those numbered after it."""
    if english := [n for n in free if _translates(columns[n])]:
        return [n for n in english if _stem(columns[n].header) == _stem(columns[english[0]].header)]
    if meaning_of(columns[sentences].header) == "input":
        return []
    # In a deck of flashcards, the answer is the English column next to the prompt.
    beside = (n for n in (sentences + 1, sentences - 1) if n in free)
    return [n for n in beside if columns[n].mostly(_is_english)][:1]


def _overridden(
    columns: Sequence[Column], overrides: Overrides, where: str
) -> dict[str, list[int]]:
    places = {str(n + 1): n for n in range(len(columns))}
    places |= {fold_header(c.header): n for n, c in reversed(list(enumerate(columns))) if c.header}
    fields: dict[str, list[int]] = {}
    for field, headers in headers_in(overrides).items():
        if len(headers) > 1 and field != "reference":
            raise SetupError(f"--column names {len(headers)} columns for the {field}. Choose one.")
        fields[field] = []
        for header in headers:
            if (place := places.get(fold_header(header))) is None:
                hint = did_you_mean(header, (c.header or str(n) for n, c in enumerate(columns, 1)))
                raise DataError(f"{where}: no column '{header}'. {hint}")
            if any(place in taken for taken in fields.values()):
                raise SetupError(f"--column gives the column '{header}' two meanings. Choose one.")
            fields[field].append(place)
    return fields


def _stem(header: str) -> str:
    return _NUMBERING.sub("", fold_header(header))


def _is_english(text: str) -> bool:
    return bool(_LATIN.search(text)) and not _UNSPACED.search(text)


def _translates(column: Column) -> bool:
    return column.mostly(lambda text: _is_english(text) and is_sentence(text))


def _variety(column: Column) -> int:
    return sum(len(_UNSPACED.findall(text)) for text in set(column.texts))
