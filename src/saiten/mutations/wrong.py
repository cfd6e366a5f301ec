"""A plainly wrong answer, for the mutations that dress one up."""

from collections.abc import Callable
from random import Random

import regex

from saiten.core import Case
from saiten.mutations.base import PRESETS, Apply, Mutation, Preset
from saiten.mutations.facts import keys_in
from saiten.mutations.kinds import antonym, entity, negation, number
from saiten.mutations.mutants import mutate
from saiten.mutations.passages import Passage
from saiten.text.normalise import occurs

Dress = Callable[[Passage, str, Random], str]
"""(the good answer, a wrong one, rng) -> the wrong one in disguise."""

_REFUSES = regex.compile(
    r"(?i)\b(?:no|not|none|never|nothing|unknown|unanswerable|cannot)\b|n['’]t|ない|ません|不|[没沒无無]"
)
_FAULTS = (number.MUTATION, entity.MUTATION, negation.MUTATION, antonym.MUTATION)


def disguising(kind: str, phrase: str, dress: Dress) -> Mutation:
    """The mutation that makes an answer wrong for the job at hand, and then dresses it up."""
    variants = {preset: _dressed(preset, dress) for preset in PRESETS}
    return Mutation(kind, "fail", phrase, variants["translation"], variants)


def _dressed(preset: Preset, dress: Dress) -> Apply:
    def apply(case: Case, text: str, rng: Random) -> str | None:
        answer, seed = Passage.of(case, text), rng.getrandbits(32)
        attempts = (mutate(fault.for_job(preset), case, text, seed) for fault in _FAULTS)
        wrong = next(filter(None, attempts), None) or _stock_answer(preset, answer, rng)
        if wrong is None:
            return None
        dressed = dress(answer, wrong, rng)
        by_chance = any(occurs(r, dressed) and not occurs(r, wrong) for r in case.references)
        return None if by_chance else dressed

    return apply


def _stock_answer(preset: Preset, answer: Passage, rng: Random) -> str | None:
    """A wrong answer for where no edit makes one."""
    if preset == "rag":
        return answer.join(answer.text, rng.choice(answer.stock("inventions")))
    if preset == "translation":
        stock = rng.choice(answer.stock("afterthoughts"))
    elif _REFUSES.search(answer.text):
        return None
    else:
        stock = answer.stock("dismissals")[0]
    return None if keys_in(answer.case, stock) or stock == answer.text else stock
