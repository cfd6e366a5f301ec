"""Logistic weights that turn features into the chance of a fault.

`benchmarks/translation_fit.py` fits them, and writes `data/weights.json`.
"""

import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

FILE = Path(__file__).parent / "data" / "weights.json"

Weights = Mapping[str, Mapping[str, float]]


def chances(weights: Weights, features: Mapping[str, float]) -> dict[str, float]:
    """The chance of each fault that has weights. The rest of 1 is the chance that there is none."""
    values = {**features, "bias": 1}
    odds = {
        fault: math.exp(min(sum(w * values[name] for name, w in row.items()), 30))
        for fault, row in weights.items()
    }
    return {fault: value / (1 + sum(odds.values())) for fault, value in odds.items()}


@cache
def fitted() -> Mapping[str, Weights]:
    """By decision, then by fault, then by feature. The feature `bias` is always 1."""
    weights: dict[str, Weights] = json.loads(FILE.read_text("utf-8"))
    return weights


def log_odds(probability: float) -> float:
    """Bounded at about ±7, beyond which a model's confidence says nothing."""
    return math.log((probability + 1e-3) / (1 - probability + 1e-3))
