"""A promise that the context never made, inside a courtesy."""

from random import Random

from saiten.core import Case
from saiten.core.faults import OFFER
from saiten.mutations.base import Mutation
from saiten.mutations.passages import Passage


def _offer(case: Case, text: str, rng: Random) -> str | None:
    answer, context = Passage.of(case, text), (case.context or "").lower()
    listed = (offer.split(": ", 1) for offer in answer.stock("offers"))
    offers = [sentence for keyword, sentence in listed if keyword not in context]
    return answer.then(rng.choice(offers)) if offers else None


MUTATION = Mutation(OFFER, "fail", "that promise something made up", _offer)
