"""The same number in digits or in words: 18, eighteen, 十八."""

from collections.abc import Iterator
from random import Random

import regex

from saiten.core import Case
from saiten.mutations.base import Mutation
from saiten.mutations.numerals import in_words, plainly, stated, written
from saiten.mutations.passages import Passage, cased_like, in_one_sentence
from saiten.text.normalise import normalise
from saiten.text.numbers import Quantity, find_numbers

# A number is spelt out only between words: not in a sum, a date, a code, or beside a symbol.
_BEFORE_ENGLISH = regex.compile(r"(?r)(?:^|(?<![\p{L}\d])(?:\p{Ll}{2,}|A:|Answer:) )\Z")
_AFTER_ENGLISH = regex.compile(
    r"[.!?]?$|,? (?!(?:(?:and|to|or) \d+|a\.?m|p\.?m|km|kg|cm|mm|ml|x)\b)\p{Ll}{2,}"
)
_BEFORE_CJK = regex.compile(r"(?r)(?:^|[\p{Han}\p{Hiragana}\p{Katakana}、，：])\Z")
_AFTER_CJK = regex.compile(r"$|[\p{Han}\p{Hiragana}\p{Katakana}。]")


def _respellings(sentence: Passage) -> Iterator[str]:
    for quantity in stated(sentence):
        if quantity.start not in sentence.quoted() and (new := _respelt(sentence, quantity)):
            yield sentence.splice(*quantity.numeral, new)


def _respelt(sentence: Passage, quantity: Quantity) -> str | None:
    start, end = quantity.numeral
    english = sentence.family == "en"
    counts = quantity.role == "amount" or (quantity.role in ("clock", "date") and not english)
    before, after = (_BEFORE_ENGLISH, _AFTER_ENGLISH) if english else (_BEFORE_CJK, _AFTER_CJK)
    if not counts or quantity.value.denominator != 1 or not 0 < quantity.value < 1000:
        return None
    if not before.search(sentence.text, 0, start) or not after.match(sentence.text, end):
        return None
    old, value = written(sentence, quantity), int(quantity.value)
    spelt = in_words(value, sentence)
    if old.isdecimal() and int(old) == value:
        # Chinese counts things with 两 but names the second month with 二.
        if sentence.family == "zh" and value == 2:
            return None
        return cased_like("A", spelt) if english and start == 0 and sentence.text[end:] else spelt
    if english and start == 0 and " " in sentence.text[end:]:
        return None  # Digits do not start an English sentence.
    # "One" is as often a pronoun, and 二度と is "never".
    plain = plainly(old) == spelt and not sentence.text.startswith("度と", end)
    return str(value) if plain and (value > 1 or old == normalise(sentence.text, True)) else None


_respell = in_one_sentence(dict.fromkeys(("en", "ja", "zh"), _respellings))


def _respell_the_answer(case: Case, text: str, rng: Random) -> str | None:
    """Prefer the number that the reference gives, since that is the one a grader reads."""
    answer = Passage.of(case, text)
    expected = {q.value for reference in case.references for q in find_numbers(reference)}
    for offset, sentence in reversed(list(answer.sentences())):
        for quantity in stated(sentence):
            if quantity.value in expected and not answer.is_data:
                new = _respelt(sentence, quantity)
                start, end = quantity.numeral
                return new and answer.splice(offset + start, offset + end, new)
    return _respell(case, text, rng)


MUTATION = Mutation(
    "numeral", "pass", "with a number written another way", _respell, {"qa": _respell_the_answer}
)
