"""Turns an examination into features, and those into the probability of each fault.

`benchmarks/translation_fit.py` fits the weights.
"""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from saiten.core.faults import TENSE
from saiten.graders.translation.detection import CERTAIN, DOUBTFUL
from saiten.graders.translation.evidence import MutualEntailment
from saiten.graders.translation.examination import Examination
from saiten.graders.translation.heads import HeadScores, apply_heads
from saiten.neural.heads import Head, load_heads

Weights = Mapping[str, Mapping[str, Mapping[str, float]]]
"""By `with_reference` or `without_reference`, then by fault, then by feature or `bias`."""

DATA = Path(__file__).with_name("data")
_MATCHED = 0.8


@dataclass(frozen=True)
class Assessment:
    """The probability of each kind of fault in an answer, and all that it rests on."""

    examination: Examination
    scores: HeadScores
    probabilities: dict[str, float]

    @property
    def p_wrong(self) -> float:
        """The probability of any fault. The models cannot overrule a certain mismatch."""
        certain = any(d.confidence == CERTAIN for d in self.examination.checked.mismatches)
        return CERTAIN if certain else sum(self.probabilities.values())


def assess(examination: Examination, weights: Weights, heads: Mapping[str, Head]) -> Assessment:
    """A softmax over the faults and no fault, whose share is left out."""
    evidence = examination.evidence
    scores = apply_heads(heads, examination.states, evidence.answer)
    rows = weights["with_reference" if evidence.references else "without_reference"]
    values = features(examination) | scores.features | {"bias": 1}
    logits = {fault: sum(w * values[name] for name, w in rows[fault].items()) for fault in rows}
    odds = {fault: math.exp(min(logit, 30)) for fault, logit in logits.items()}
    return Assessment(examination, scores, {f: odds[f] / (1 + sum(odds.values())) for f in odds})


def fitted_files(size: str, folder: Path = DATA) -> tuple[Path, Path]:
    """Where a size's weights and heads are kept."""
    return folder / f"{size}.json", folder / f"{size}.npz"


@cache
def fitted(size: str) -> tuple[Weights, Mapping[str, Head]]:
    """The weights and the heads that ship for a size."""
    weights, heads = fitted_files(size)
    return json.loads(weights.read_text("utf-8")), load_heads(heads)


def features(examination: Examination) -> dict[str, float]:
    """Every feature grows with the probability of a fault, so no weight needs to be negative."""
    evidence, stated = examination.evidence, examination.checked.mismatches
    missing, added = examination.missing, examination.added
    source, reference = evidence.source, evidence.reference
    shortfall = sorted([*evidence.shortfall, 0, 0], reverse=True)
    gone = [cut for cut in missing if source.is_adjunct(cut.last) and cut.gain > 0.02]
    length = len(reference.target.content if reference else source.words)
    found = {
        **_entailment_features("source", evidence.entailment),
        "shortfall": shortfall[0],
        "second_shortfall": shortfall[1],
        "unbacked": _MATCHED - min([_MATCHED, *evidence.new_words.values()]),
        "closer_without_phrase": max([0, *(cut.gain for cut in missing)]) ** 0.5,
        "closer_without_words": max(added.gain, 0) ** 0.5 if added else 0,
        "modifier_gone": max([0, *(min(cut.weight, 0.25) for cut in gone)]),
        "shorter": max(math.log((length + 2) / (len(evidence.answer.content) + 2)), 0),
        "stated": any(d.confidence > DOUBTFUL and d.kind != TENSE for d in stated),
        "stated_tense": any(d.confidence > DOUBTFUL and d.kind == TENSE for d in stated),
        "stated_loosely": any(d.confidence == DOUBTFUL for d in stated),
    }
    if reference is None:
        return found
    return found | {
        **_entailment_features("reference", reference.entailment),
        "further_from_source": reference.lead,
        "lost": _MATCHED - min([_MATCHED, *evidence.lost_words.values()]),
    }


def _entailment_features(name: str, mutual: MutualEntailment) -> dict[str, float]:
    says_more = -_log_odds(mutual.supports.entailment)
    says_less = -_log_odds(mutual.follows.entailment)
    return {
        f"{name}_says_more": says_more,
        f"{name}_says_less": says_less,
        # A loss or a gain fails entailment one way only; a loose rewording fails it both ways.
        f"{name}_only_less": max(says_less - says_more - 3, 0) / 6,
        f"{name}_only_more": max(says_more - says_less - 3, 0) / 6,
        f"{name}_contradicts": _log_odds(mutual.contradiction),
    }


def _log_odds(probability: float) -> float:
    """Bounded at about ±7, beyond which a model's confidence says nothing."""
    return math.log((probability + 1e-3) / (1 - probability + 1e-3))
