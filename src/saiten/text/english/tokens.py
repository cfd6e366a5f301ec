"""English text as tagged tokens that remember where they stood."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import regex

from saiten.text.english.inflection import lemma
from saiten.text.english.tagging import tag_words

_APOSTROPHES = "'’‘ʼ＇`´"
_TOKEN = regex.compile(
    rf"""(?:[a-z]\.){{2,}} | (?:mrs?|ms|dr|mt|st)\.
    | \d+(?:[.,:]\d+)*(?:st|nd|rd|th|s)?(?![\p{{Latin}}\d])
    | [\p{{L}}\p{{M}}\d]+(?:[{_APOSTROPHES}]\p{{Latin}}+)*
    | \S""",
    regex.IGNORECASE | regex.VERBOSE,
)
_CLITIC = regex.compile(
    rf"(?<=.)(?:n[{_APOSTROPHES}]t|[{_APOSTROPHES}](?:s|d|m|re|ve|ll))$|(?<=^can)not$",
    regex.IGNORECASE,
)
PLAIN_MARKS = str.maketrans(dict.fromkeys(_APOSTROPHES, "'")) | str.maketrans("“”。", '"".')
_IN_FULL = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}


@dataclass(frozen=True, slots=True)
class Token:
    """A word or a mark. `text` is exactly `sentence[start:end]`.

    `word` is its plain lower-case form, with a contraction spelt out: "won't" is the tokens
    `wo` and `n't`, whose words are `will` and `not`. `tag` is from the Penn Treebank's set.
    """

    text: str
    start: int
    end: int
    word: str
    tag: str

    @property
    def lemma(self) -> str:
        """The dictionary form."""
        return lemma(self.word, self.tag)

    @property
    def is_word(self) -> bool:
        """False for punctuation and symbols."""
        return any(char.isalnum() for char in self.word)


def tokenize(text: str) -> tuple[Token, ...]:
    """Split and tag a text. The tagger is a dictionary and a few rules: expect some errors."""
    return _tokenize(text) if len(text) <= 1000 else _tokenize.__wrapped__(text)


@lru_cache(maxsize=1024)
def _tokenize(text: str) -> tuple[Token, ...]:
    spans = []
    for match in _TOKEN.finditer(text):
        start, end = match.span()
        if clitic := _CLITIC.search(match[0]):
            spans.append((start, start + clitic.start()))
            start += clitic.start()
        spans.append((start, end))
    texts = [text[start:end] for start, end in spans]
    words = [unicodedata.normalize("NFKC", piece.translate(PLAIN_MARKS)).lower() for piece in texts]
    for index, word in enumerate(words):
        if word == "n't" and index:
            words[index - 1] = _BEFORE_NOT.get(words[index - 1], words[index - 1])
        words[index] = _IN_FULL.get(word, word)
    tagged = zip(texts, spans, tag_words(words, texts), strict=True)
    return tuple(Token(piece, *span, *word_and_tag) for piece, span, word_and_tag in tagged)
