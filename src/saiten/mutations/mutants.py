"""Making one mutant: the seed, and the checks that every kind shares."""

import json
from functools import lru_cache
from random import Random

import regex

from saiten.core import Case
from saiten.loading.extras import has_extra
from saiten.mutations.base import Mutation
from saiten.text.english.contractions import expand
from saiten.text.normalise import normalise

_CONTRACTED = regex.compile(r"\w['’]\w")


def mutate(mutation: Mutation, case: Case, text: str, seed: int = 0) -> str | None:
    """The mutant of the good answer `text`, or None where there is none. It may be empty text.

    `case` must hold every reference, hidden ones too. The result depends on the arguments alone,
    so it is the same in any process and in any order of rows.
    """
    if not text.strip():
        return None
    rng = Random(json.dumps([seed, mutation.kind, case.input, text]))
    mutant = mutation.apply(case, text, rng)
    known = (text, *case.references)
    if mutant is None or mutant in known:
        return None
    if mutation.expects == "fail" and _gist(mutant) in map(_gist, known):
        return None
    return mutant


@lru_cache(maxsize=256)
def _gist(text: str) -> str:
    """What is left of a text without the differences that no sound grader counts."""
    if _CONTRACTED.search(text) and has_extra("lang"):
        text = expand(text)
    return normalise(text).replace(", ", " ").replace("、", "")
