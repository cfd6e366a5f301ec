"""Fits a head from few labels: a logistic regression on far more features than there are rows."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from saiten.neural.heads import Head
from saiten.neural.training import cross_validated, fold_of

# The variance, before any label is seen, that all the states together give to the log-odds.
_STATE_VARIANCES = (0.5, 3.0, 12.0, 50.0)
_SIDE_VARIANCE = 4.0
_NEWTON_STEPS = 30


def fit_probe(
    states: Any, side: Any, labels: Sequence[bool], groups: Sequence[str]
) -> tuple[Head, Any]:
    """A head on each row's `states` and then its `side` inputs, and its cross-validated log-odds.

    Both labels count alike, however rare one is. The states are penalised as cross-validation by
    group finds best, and the few side inputs hardly at all.
    """
    features = np.hstack([states, side]).astype("float32")
    truth, folds = np.array(labels, bool), np.array([fold_of(group) for group in groups])
    if len(set(folds)) == 1:
        folds = np.unique(groups, return_inverse=True)[1]
    tried = []
    for variance in _STATE_VARIANCES:
        fit = partial(_fit, features, truth, np.shape(states)[1], variance)
        logits = cross_validated(fit, features, folds)[:, 0]
        tried.append(
            (_balanced(truth) @ np.logaddexp(0, np.where(truth, -logits, logits)), fit, logits)
        )
    _, fit, logits = min(tried, key=lambda each: each[0])
    # Centre the bias on out-of-fold logits, or new rows would lean to the commoner label.
    head, middle = fit(np.ones(len(truth), bool)), np.average(logits, weights=_balanced(truth))
    return Head(head.weights, (head.bias - middle).astype("float32")), logits - middle


def _balanced(truth: Any) -> Any:
    """Weights that give each label half of the total."""
    return len(truth) / 2 / np.bincount(truth, minlength=2)[truth.astype(int)]


def _fit(features: Any, truth: Any, width: int, variance: float, rows: Any) -> Head:
    """Newton's method in the dual, whose cost goes by the rows and not by the features.

    scikit-learn finds the same optimum, more slowly, and would add 190 MB to the `local` extra.
    """
    features, truth = features[rows].astype("float64"), truth[rows]
    means, spreads = features.mean(0), features[:, :width].std(0)
    scales = np.full(len(means), np.sqrt(_SIDE_VARIANCE))
    scales[:width] = np.sqrt(variance / width) / np.where(spreads > 1e-6, spreads, np.inf)
    scaled = (features - means) * scales
    kernel, weights = scaled @ scaled.T + _SIDE_VARIANCE, _balanced(truth)
    logits = dual = np.zeros(len(truth))
    for _ in range(_NEWTON_STEPS):
        probabilities = (1 + np.tanh(logits / 2)) / 2
        curvature = weights * probabilities * (1 - probabilities)
        system = np.eye(len(truth)) + curvature[:, None] * kernel
        dual = np.linalg.solve(system, curvature * logits + weights * (truth - probabilities))
        logits, earlier = kernel @ dual, logits
        if np.abs(logits - earlier).max() < 1e-3:
            break
    primal = (dual @ scaled * scales).astype("float32")
    bias = _SIDE_VARIANCE * dual.sum() - means @ primal
    return Head(primal[:, None], np.array([bias], "float32"))
