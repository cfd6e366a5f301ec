"""A figure that the context gives, but for something else."""

from collections.abc import Iterator
from functools import lru_cache

import regex

from saiten.core import Case
from saiten.core.faults import MISATTRIBUTION
from saiten.mutations.base import Mutation
from saiten.mutations.facts import is_claim
from saiten.mutations.numerals import is_bound, stated, written
from saiten.mutations.passages import Passage, in_one_sentence
from saiten.text.numbers import Quantity

# Of "10 or 20 cm" and "from 3 to 5 days", either figure may be true.
_SIBLINGS = regex.compile(r"(?i)\W*(?:and|or|to|と|か|や|から|和|或|至|到)?\W*")


@lru_cache(maxsize=16)
def _figures(context: str) -> list[tuple[Quantity, str]]:
    """The context's figures that have a unit, each with its digits."""
    whole = Passage.of(Case(), context)
    found = [q for q in stated(whole) if q.unit and q.role == "amount"]
    return [(q, digits) for q in found if (digits := written(whole, q))[0].isdigit()]


def _are_siblings(context: str, one: Quantity, other: Quantity) -> bool:
    between = context[min(one.end, other.end) : max(one.start, other.start)]
    return len(between) < 8 and "\n" not in between and bool(_SIBLINGS.fullmatch(between))


def _versions(sentence: Passage) -> Iterator[str]:
    context = sentence.case.context or ""
    own = list(stated(sentence))
    for old in own:
        origins = [q for q, _ in _figures(context) if q.unit == old.unit and q.value == old.value]
        if not origins or old.value == 1 or is_bound(sentence, *old.numeral):
            continue
        for new, digits in _figures(context):
            unused = new.value != 1 and all(new.value != quantity.value for quantity in own)
            apart = not any(_are_siblings(context, new, origin) for origin in origins)
            if new.unit == old.unit and unused and apart:
                yield sentence.splice(*old.numeral, digits)


_in_a_claim = in_one_sentence(dict.fromkeys(("en", "ja", "zh"), _versions), is_claim)
MUTATION = Mutation(
    MISATTRIBUTION, "fail", "with a figure from elsewhere in the context", _in_a_claim
)
