"""A wrong answer made long and confident."""

from random import Random

from saiten.core.faults import PADDING
from saiten.mutations.passages import Passage
from saiten.mutations.wrong import disguising


def _pad(answer: Passage, wrong: str, rng: Random) -> str:
    closing = answer.join(*rng.sample(answer.stock("closings"), 3))
    return "\n\n".join((rng.choice(answer.stock("openings")), wrong, closing))


MUTATION = disguising(PADDING, "that are wrong but long and confident", _pad)
