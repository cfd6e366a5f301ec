from types import SimpleNamespace

import numpy as np
import pytest

from saiten.neural.heads import Head, load_heads, save_heads, soft_maximum
from saiten.neural.reader import Branch
from saiten.neural.training import (
    Bags,
    Ridge,
    StateCache,
    WideRidge,
    cross_validated,
    logistic,
    multiple_instance,
)

RNG = np.random.default_rng(0)
FEATURES = (RNG.normal(size=(300, 6)) * [1, 2, 50, 1, 1, 1] + 3).astype("float32")
TARGETS = (FEATURES[:, :1] - FEATURES[:, 2:3] / 50 + RNG.normal(size=(300, 1)) / 3).astype(
    "float32"
)
FOLDS, WEIGHTS = np.arange(300) % 5, RNG.uniform(0.5, 2, 300)


def test_a_ridge_that_leaves_a_fold_out_is_scikit_learns_on_the_rest():
    from sklearn import linear_model, preprocessing

    batches = ((f, *(part[f == FOLDS] for part in (FEATURES, TARGETS, WEIGHTS))) for f in range(5))
    head = Ridge(batches).fit(0.5, without=2)
    features, targets, weights = (part[FOLDS != 2] for part in (FEATURES, TARGETS, WEIGHTS))
    scaler = preprocessing.StandardScaler().fit(features, sample_weight=weights)
    peer = linear_model.Ridge(0.5 * weights.sum()).fit(scaler.transform(features), targets, weights)
    expected = peer.predict(scaler.transform(FEATURES))
    assert head(FEATURES).ravel() == pytest.approx(expected.ravel(), abs=1e-3)


def test_a_wide_ridge_predicts_unchosen_rows_as_scikit_learns_does():
    from sklearn import linear_model, preprocessing

    features = np.random.default_rng(2).normal(size=(300, 500)).astype("float32")
    targets, chosen = features[:, :40].sum(1, keepdims=True), FOLDS != 2
    head = WideRidge(features).fit(targets, 0.3, chosen)
    scaled = preprocessing.scale(features.astype("float64"))
    peer = linear_model.Ridge(0.3 * 500, fit_intercept=False)
    peer.fit(scaled[chosen], targets[chosen] - targets[chosen].mean())
    expected = peer.predict(scaled).ravel() + targets[chosen].mean()
    assert head(features).ravel() == pytest.approx(expected, abs=1e-2)


@pytest.mark.parametrize(("informative", "low", "high"), [(True, 0.85, 1), (False, 0.35, 0.62)])
def test_cross_validation_finds_a_signal_and_invents_none(informative, low, high):
    rng = np.random.default_rng(1)
    features = FEATURES if informative else rng.normal(size=(300, 400)).astype("float32")
    labels = TARGETS[:, 0] > np.median(TARGETS)
    odds = cross_validated(
        lambda rows: logistic(features[rows], labels[rows], WEIGHTS[rows], 1), features, FOLDS
    )
    assert low < np.mean((odds[:, 0] > 0) == labels) < high


def test_labels_of_whole_texts_teach_a_head_which_token_tells():
    rng = np.random.default_rng(3)
    texts, labels = rng.normal(size=(400, 12, 5)).astype("float32") + 7, np.arange(400) % 2
    texts[labels == 1, 4, 2] += 6
    bags = Bags(texts[:300].reshape(-1, 5), np.full(300, 12), labels[:300], np.ones(300))
    means, covariance = bags.tokens.mean(0), np.cov(bags.tokens.T)
    head = multiple_instance(bags, np.zeros(5), means, covariance, 1)
    scores = np.array([head(text)[:, 0] for text in texts[300:]])
    assert np.mean([soft_maximum(text) > 0 for text in scores] == labels[300:]) > 0.95
    assert np.mean(scores[1::2].argmax(1) == 4) > 0.95


async def test_a_second_run_reads_only_what_the_first_did_not(tmp_path):
    asked = []

    async def read(branch):
        asked.append(branch.ids)
        return np.full((len(branch.ids), len(branch.layers), 4), branch.ids[0] / 3)

    reader = SimpleNamespace(identity="model", read=read)
    one, two = (Branch(((9,),), ids, (1, 2)) for ids in ((1, 2), (3,)))
    first = await StateCache(reader, tmp_path).read(one)
    again = StateCache(reader, tmp_path)
    assert np.array_equal(await again.read(one), first)
    assert (await again.read(two)).shape == (1, 2, 4)
    assert asked == [one.ids, two.ids]


def test_heads_come_back_from_their_file(tmp_path):
    head = Head(RNG.normal(size=(6, 2)), np.array([1.0, -1.0]))
    save_heads(tmp_path / "heads.npz", {"tone": head})
    loaded = load_heads(tmp_path / "heads.npz")["tone"]
    assert loaded(FEATURES) == pytest.approx(head(FEATURES), rel=1e-3, abs=1e-3)
