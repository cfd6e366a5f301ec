"""The evidence as numbers, which the fitted weights turn into the chance of each fault."""

import math

from saiten.graders.translation.ablation import Cuts
from saiten.graders.translation.evidence import Agreement, Evidence
from saiten.graders.translation.weights import log_odds
from saiten.text.english.clauses import negatives


def features(evidence: Evidence, cuts: Cuts) -> dict[str, float]:
    """Every feature grows with the chance of a fault, so no weight needs to be negative."""
    answer, reference = evidence.answer, evidence.reference
    shortfall = sorted([*evidence.shortfall, 0, 0], reverse=True)
    backing = sorted([*evidence.new_words.values(), 1, 1])
    found = {
        **_doubts("source", evidence.agreement),
        "shortfall": shortfall[0],
        "second_shortfall": shortfall[1],
        "unbacked": _gap(backing[0]),
        "second_unbacked": _gap(backing[1]),
        "closer_without_phrase": max([0, *(cut.gain for cut in cuts.of_source)]) ** 0.5,
        "closer_without_words": max(cuts.of_answer.gain, 0) ** 0.5 if cuts.of_answer else 0,
        "length": math.log(len(evidence.source.words) + 1),
    }
    if reference is None:
        ratio = math.log((len(answer.content) + 2) / (len(evidence.source.words) + 2))
        negated = evidence.source.negations
        flipped = negated is not None and bool(negated) != bool(negatives(answer.tokens))
        return found | {"longer": max(ratio, 0), "shorter": max(-ratio, 0), "flipped": flipped}

    nearest = sorted([*evidence.lost_words.values(), 1])
    ratio = math.log((len(answer.content) + 2) / (len(reference.writing.content) + 2))
    flipped = len(negatives(answer.tokens)) != len(negatives(reference.writing.tokens))
    new, lost = len(evidence.new_words), len(evidence.lost_words)
    return found | {
        **_doubts("reference", reference.agreement),
        "further_from_source": reference.source_similarity - evidence.agreement.similarity,
        "lost": _gap(nearest[0]),
        "lost_and_uncovered": _gap(nearest[0]) * shortfall[0] * 4,
        "longer": max(ratio, 0),
        "shorter": max(-ratio, 0),
        "flipped": flipped,
        "only_adds": new > 0 and lost == 0,
        "only_drops": lost > 0 and new == 0,
        "one_for_one": (_gap(nearest[0]) + _gap(backing[0])) * (new == lost == 1),
    }


def _doubts(name: str, agreement: Agreement) -> dict[str, float]:
    supports, follows = agreement.supports, agreement.follows
    says_more, says_less = -log_odds(supports.entailment), -log_odds(follows.entailment)
    return {
        f"{name}_says_more": says_more,
        f"{name}_says_less": says_less,
        f"{name}_differs": min(says_more, says_less),
        f"{name}_contradicts": log_odds(max(supports.contradiction, follows.contradiction)),
        f"{name}_unlike": 1 - agreement.similarity,
    }


def _gap(similarity: float) -> float:
    return max(0.8 - similarity, 0)
