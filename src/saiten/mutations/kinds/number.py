"""A different number."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from random import Random

from saiten.core import Case, Lang
from saiten.core.faults import NUMBER
from saiten.mutations.facts import Swap, keys_in, swapping
from saiten.mutations.numerals import LOOSE, is_bound, other_numerals, stated
from saiten.mutations.passages import Passage
from saiten.text.normalise import normalise, occurs
from saiten.text.numbers import Quantity, find_numbers


def _swaps(sentence: Passage) -> Iterator[Swap]:
    for quantity in stated(sentence):
        # "One" and "second" are seldom counts, and an English noun would need its plural.
        idiom = quantity.value in ((1, 2) if quantity.role == "ordinal" else (1,))
        if not idiom and not sentence.text.startswith("度と", quantity.numeral[1]):
            yield Swap(*quantity.numeral, other_numerals(sentence, quantity))


def _exact_swaps(sentence: Passage) -> Iterator[Swap]:
    for swap in _swaps(sentence):
        if not is_bound(sentence, swap.start, swap.end):
            yield swap


@lru_cache(maxsize=64)
def _values(text: str, lang: Lang) -> frozenset[Fraction]:
    return frozenset(quantity.value for quantity in find_numbers(text, lang))


def _mentions(sentence: Passage, numeral: str, text: str) -> bool:
    shared = _values(numeral, sentence.lang) & _values(text, sentence.lang)
    return bool(shared) or occurs(numeral, text)


def _change_the_answer(case: Case, text: str, rng: Random) -> str | None:
    """Change the reference's number wherever it stands: other numbers may be incidental."""
    answer = Passage.of(case, text)
    expected = _expected(answer)
    found = [q for q in stated(answer) if q.value in expected and "/" not in q.text]
    if not found:
        return None
    mentions = [quantity for quantity in found if quantity.value == found[-1].value]
    options = [other_numerals(answer, quantity) for quantity in mentions]
    known = "\n".join(case.references)
    count = min(map(len, options))
    for choice in rng.sample(range(count), count):
        news = [numerals[choice] for numerals in options]
        if not _mentions(answer, news[-1], known):
            mutant = _rewritten(text, mentions, news)
            return None if keys_in(case, mutant) else mutant
    return None


def _expected(answer: Passage) -> set[Fraction]:
    """The values that the references ask for, where the answer is right because it has them."""
    asked = _values(answer.case.input, answer.lang)
    values: set[Fraction] = set()
    for reference in (normalise(text, keep_case=True) for text in answer.case.references):
        found = find_numbers(reference, answer.lang)
        if len(found) == 1 and found[0].text == reference:
            values.add(found[0].value)
        elif found and all(occurs(word, answer.text) for word in reference.split()[:20]):
            values |= {quantity.value for quantity in found if not quantity.text.istitle()} - asked
        if found and LOOSE.search(reference):
            return set()
    return values


def _rewritten(text: str, mentions: list[Quantity], news: list[str]) -> str:
    pieces, done = [], 0
    for quantity, new in zip(mentions, news, strict=True):
        pieces += [text[done : quantity.numeral[0]], new]
        done = quantity.numeral[1]
    return "".join([*pieces, text[done:]])


MUTATION = swapping(
    NUMBER, "with a wrong number", _swaps, _change_the_answer, _mentions, _exact_swaps
)
