"""No answer at all."""

from random import Random

from saiten.core import Case
from saiten.core.faults import EMPTY
from saiten.mutations.base import Mutation


def _blank(case: Case, text: str, rng: Random) -> str:
    return rng.choice(("", " ", "\n"))


MUTATION = Mutation(EMPTY, "fail", "that are empty", _blank)
