"""Making one mutant: the seed, and the checks that every kind shares."""

import json
import unicodedata
from random import Random

from saiten.core import Case
from saiten.mutations.base import Mutation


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


def _gist(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())
