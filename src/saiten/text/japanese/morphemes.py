"""Japanese text as Sudachi's morphemes, with where they stood."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import regex

from saiten.loading.extras import require
from saiten.loading.packaged import packaged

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

    @property
    def is_content_word(self) -> bool:
        """False for a word that only does a grammatical job, such as は, する or こと."""
        grammatical = self.lemma in word_class("function_words") or self.pos[1] == "助動詞語幹"
        return self.pos[0] in word_class("content_classes") and not grammatical

    @property
    def romaji(self) -> set[str]:
        """Its Hepburn spellings, with long vowels written out and unmarked: toukyou and tokyo."""
        from jaconv import kata2alphabet

        text = kata2alphabet(self.reading).replace("cch", "tch").replace("-", "")
        return {text, regex.sub("o[uo]", "o", text).replace("uu", "u")}


def morphemes(text: str, split_compounds: bool = False) -> tuple[Morpheme, ...]:
    """Split a text, leaving out white space. A compound is a word such as 夏休み."""
    # One each time: a tokenizer serves only one thread.
    tokenizer = _dictionary().tokenizer("A" if split_compounds else "C")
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
def word_class(name: str) -> frozenset[str]:
    """One of the lists in `data/word_classes.toml`."""
    return frozenset(packaged(__package__, "data/word_classes.toml")[name].split())


def word_edges(text: str) -> frozenset[int]:
    """The offsets at which a word, or a part of a compound, starts or ends."""
    return frozenset(i for m in morphemes(text, split_compounds=True) for i in (m.start, m.end))


def has_words(pattern: str, text: str) -> bool:
    """Whether a pattern matches whole words somewhere: 後 does in 後で, but not in 最後."""
    found = list(regex.finditer(pattern, text, overlapped=True))
    edges = word_edges(text) if found else frozenset()
    return any(edges.issuperset(match.span()) for match in found)


@cache
def _dictionary() -> Any:
    require("lang", "Reading Japanese")
    from sudachipy import Dictionary

    return Dictionary()
