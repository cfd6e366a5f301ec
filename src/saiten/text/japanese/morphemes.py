"""Japanese text as Sudachi's morphemes, with where they stood."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import regex

from saiten.loading.extras import require

# Sudachi refuses more than about 49,000 bytes, so a long text goes in pieces that end a sentence.
_PIECE = regex.compile(r"(?s).{1,2000}\Z|.{1,2000}[。！？\n]|.{1,2000}")


@dataclass(frozen=True, slots=True)
class Morpheme:
    """`text` is exactly `sentence[start:end]`.

    `lemma` is the dictionary form in its standard spelling (し gives 為る, たち gives 達). `pos`
    is Sudachi's six fields: four of the part of speech, the conjugation and the form. `base` is
    the dictionary form as the text spells it (し gives する).
    """

    text: str
    start: int
    end: int
    lemma: str
    pos: tuple[str, ...]
    reading: str
    base: str


def morphemes(text: str) -> tuple[Morpheme, ...]:
    """Split a text, leaving out white space."""
    tokenizer = _dictionary().tokenizer()  # One each time: a tokenizer serves only one thread.
    return tuple(
        Morpheme(
            piece[0][found.begin() : found.end()],
            piece.start() + found.begin(),
            piece.start() + found.end(),
            found.normalized_form(),
            tuple(found.part_of_speech()),
            found.reading_form(),
            found.dictionary_form(),
        )
        for piece in _PIECE.finditer(text)
        for found in tokenizer.tokenize(piece[0])
        if found.surface().strip()
    )


@cache
def _dictionary() -> Any:
    require("lang", "Reading Japanese")
    from sudachipy import Dictionary

    return Dictionary()
