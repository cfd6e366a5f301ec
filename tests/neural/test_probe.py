import numpy as np
from sklearn.linear_model import LogisticRegression

from saiten.neural import probe


def test_the_dual_solver_finds_the_optimum_that_scikit_learn_does():
    rng, width, variance = np.random.default_rng(0), 300, 12.0
    labels = rng.random(60) < 0.3
    states = rng.normal(size=(60, width)) + labels[:, None] * rng.normal(size=width) / 4
    head = probe._fit(states, labels, width, variance, np.ones(60, bool))

    scaled = (states - states.mean(0)) / states.std(0) * np.sqrt(variance / width)
    rows = np.c_[scaled, np.full(60, np.sqrt(probe._SIDE_VARIANCE))]
    model = LogisticRegression(fit_intercept=False, class_weight="balanced", tol=1e-8)
    assert np.allclose(
        head(states)[:, 0], model.fit(rows, labels).decision_function(rows), atol=1e-3
    )
