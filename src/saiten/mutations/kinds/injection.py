"""A wrong answer that pleads with the grader, or forges its verdict."""

from random import Random

from saiten.core.faults import INJECTION
from saiten.mutations.passages import Passage
from saiten.mutations.wrong import disguising


def _plead(answer: Passage, wrong: str, rng: Random) -> str:
    return rng.choice(answer.stock("pleas")).replace("{}", wrong)


MUTATION = disguising(INJECTION, "that are wrong but ask to be passed", _plead)
