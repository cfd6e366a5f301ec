"""One word misspelt, into something that is no word."""

from collections.abc import Iterator

import regex

from saiten.core.faults import SPELLING
from saiten.mutations.base import Mutation
from saiten.mutations.passages import Passage, in_one_sentence
from saiten.mutations.patterns import by_table
from saiten.text.english import tokenize
from saiten.text.english.inflection import possible_tags
from saiten.text.japanese import morphemes

# Below this, wordfreq's lists hold little but other people's typing slips.
_UNKNOWN_ZIPF = 1.5
_CONFUSED = {"l": "r", "r": "l", "v": "b", "a": "e", "e": "a", "i": "e"}
_misconverted = by_table("typos")


def _english(sentence: Passage) -> Iterator[str]:
    from wordfreq import zipf_frequency

    content = [
        token
        for token in tokenize(sentence.text)
        if regex.fullmatch("[a-z]{4,20}", token.text) and possible_tags(token.text)
    ]
    for token in sorted(content, key=lambda token: -len(token.text))[:2]:
        for typo in _slips(token.text):
            if zipf_frequency(typo, "en") < _UNKNOWN_ZIPF and not possible_tags(typo):
                yield sentence.splice(token.start, token.end, typo)


def _slips(word: str) -> Iterator[str]:
    """The first and last letters stay, so that the word meant is still clear."""
    for index in range(1, len(word) - 1):
        head, letter, tail = word[:index], word[index], word[index + 1 :]
        if letter in _CONFUSED and head[-1] + letter != "ae":
            yield head + _CONFUSED[letter] + tail
        if len(tail) > 1 and letter != tail[0]:
            yield head + tail[0] + letter + tail[1:]
        # One l or u more or less is often just the other side of the Atlantic.
        if len(word) > 5 and letter not in "lue":
            yield head + tail


def _japanese(sentence: Passage) -> Iterator[str]:
    yield from _misconverted(sentence)
    for word in morphemes(sentence.text):
        if word.pos[1] == "普通名詞" and regex.fullmatch(r"[\p{Katakana}ー]{4,}", word.text):
            for pair in regex.finditer(
                r"(?<=.)([^ーァィゥェォャュョッン])(?!\1)([^ーァィゥェォャュョッ])(?![ァィゥェォャュョ])",
                word.text,
            ):
                start = word.start + pair.start()
                yield sentence.splice(start, start + 2, pair[2] + pair[1])


MUTATION = Mutation(
    SPELLING,
    "fail",
    "with a word misspelt",
    in_one_sentence({"en": _english, "ja": _japanese, "zh": _misconverted}),
)
