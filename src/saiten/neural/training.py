"""Fits heads: keeps the reader's states on disk, and cross-validates by group."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from saiten.core.serial import digest
from saiten.neural.heads import SHARPNESS, Head
from saiten.neural.reader import Branch, Reader

FOLDS = 5


class StateCache:
    """Reads each branch once, ever. A run that is stopped goes on from where it was."""

    def __init__(self, reader: Reader, folder: Path) -> None:
        self._reader, self._folder = reader, folder / reader.identity
        self._folder.mkdir(parents=True, exist_ok=True)

    async def read(self, branch: Branch) -> Any:
        """As `Reader.read`, in half precision."""
        name = digest(branch.prefix, branch.ids)
        paths = [self._folder / f"{name}.{layer}.npy" for layer in branch.layers]
        if not all(path.exists() for path in paths):
            states = (await self._reader.read(branch)).astype("float16")
            for index, path in enumerate(paths):
                unfinished = path.with_suffix(".part.npy")
                np.save(unfinished, states[:, index])
                unfinished.replace(path)
        return np.stack([np.load(path) for path in paths], 1)


def fold_of(group: str) -> int:
    """Rows of one group, such as the answers to one source, are always set aside together."""
    return int(digest(group), 16) % FOLDS


class Ridge:
    """A ridge regression on standardised features, fitted from running sums.

    The rows need not fit in memory, and a fit that leaves one fold out costs only one more solve.
    """

    def __init__(self, batches: Iterable[tuple[int, Any, Any, Any]]) -> None:
        """Each batch is a fold, and then its rows' features, targets and weights."""
        self._squares: dict[int, Any] = defaultdict(float)
        self._products: dict[int, Any] = defaultdict(float)
        for fold, features, targets, weights in batches:
            rows = np.ones((len(features), features[0].size + 1), "float32")
            rows[:, :-1] = features.reshape(len(features), -1)
            roots = np.sqrt(weights, dtype="float32")[:, None]
            rows *= roots
            self._squares[fold] += (rows.T @ rows).astype("float64")
            self._products[fold] += (rows.T @ (roots * targets).astype("float32")).astype("float64")

    def fit(self, penalty: float, without: int | None = None) -> Head:
        """The head for all the rows, or for all but one fold's. `penalty` is for each row."""
        means, covariance, target_means, products = self.moments(penalty, without)
        weights = np.linalg.solve(covariance, products)
        return Head(weights.astype("float32"), (target_means - means @ weights).astype("float32"))

    def moments(self, penalty: float, without: int | None = None) -> tuple[Any, Any, Any, Any]:
        """The features' means and penalised covariance; the targets' means and covariances."""
        squares = sum(sums for fold, sums in self._squares.items() if fold != without)
        products = sum(sums for fold, sums in self._products.items() if fold != without)
        squares, products = np.asarray(squares), np.asarray(products)
        count = squares[-1, -1]
        means, target_means = squares[-1, :-1] / count, products[-1] / count
        covariance = squares[:-1, :-1] / count - np.outer(means, means)
        covariance[np.diag_indices(len(means))] *= 1 + penalty
        covariance[np.diag_indices(len(means))] += 1e-9  # A feature may never vary.
        products = products[:-1] / count - np.outer(means, target_means)
        return means, covariance, target_means, products


class Bags(NamedTuple):
    """Texts' `tokens` end to end, as float32 rows, and each text's size, label and weight."""

    tokens: Any
    sizes: Any
    labels: Any
    weights: Any


def multiple_instance(bags: Bags, start: Any, means: Any, covariance: Any, penalty: float) -> Head:
    """A token head whose `soft_maximum` over a text is the log-odds of its label. Needs scipy.

    One telling token is then enough, where a regression wants every token to tell. The weights
    are held near `start`: `penalty` is on the variance that their change adds to the scores.
    """
    from scipy.linalg import cholesky, solve_triangular
    from scipy.optimize import minimize
    from scipy.special import expit

    root = cholesky(covariance, lower=True)
    firsts, total = np.cumsum(bags.sizes) - bags.sizes, bags.weights.sum()

    def head(point: Any) -> Head:
        weights = start + solve_triangular(root, point[:-1], "T", True, check_finite=False)
        return Head(weights.astype("float32")[:, None], np.array([point[-1] - means @ weights]))

    def loss(point: Any) -> tuple[float, Any]:
        weights, bias = head(point)
        scores = SHARPNESS * (bags.tokens @ weights[:, 0] + bias)
        pooled = np.logaddexp.reduceat(scores, firsts)
        odds, change = pooled / SHARPNESS, point[:-1]
        errors = bags.weights * (expit(odds) - bags.labels)
        blame = np.repeat(errors, bags.sizes) * np.exp(scores - np.repeat(pooled, bags.sizes))
        slope = blame.astype("float32") @ bags.tokens - errors.sum() * means
        slope = solve_triangular(root, slope, lower=True, check_finite=False) + penalty * change
        misfit = bags.weights @ (np.logaddexp(0, odds) - bags.labels * odds)
        held = penalty * change @ change / 2
        return (misfit + held) / total, np.append(slope, errors.sum()) / total

    point, options = np.zeros(len(start) + 1), {"maxiter": 20, "ftol": 1e-4}
    return head(minimize(loss, point, jac=True, method="L-BFGS-B", options=options).x)


def logistic(features: Any, labels: Any, weights: Any, penalty: float) -> Head:
    """A logistic regression on standardised features, with an L2 `penalty`. Needs scikit-learn."""
    from sklearn.linear_model import LogisticRegression

    means, spreads = features.mean(0), features.std(0) + 1e-6
    model = LogisticRegression(C=1 / penalty, max_iter=200, tol=1e-3)
    model.fit((features - means) / spreads, labels, weights)
    scaled = (model.coef_ / spreads).T.astype("float32")
    return Head(scaled, (model.intercept_ - means @ scaled).astype("float32"))


def cross_validated(fit: Callable[[Any], Head], features: Any, folds: Any) -> Any:
    """Each row's outputs from a head that never saw its fold. `fit` takes a mask of the rows."""
    heads = {fold: fit(folds != fold) for fold in np.unique(folds)}
    return np.concatenate([heads[f](row[None]) for f, row in zip(folds, features, strict=True)])


class WideRidge:
    """As `Ridge`, for fewer rows than features. It works on the products of the rows."""

    def __init__(self, features: Any) -> None:
        flat = features.reshape(len(features), -1).astype("float32")
        self._means, self._spreads = flat.mean(0), flat.std(0) + 1e-6
        self._rows = (flat - self._means) / self._spreads
        self._products = self._rows @ self._rows.T / flat.shape[1]

    def fit(self, targets: Any, penalty: float, chosen: Any) -> Head:
        """The head for the rows of the mask `chosen`. `penalty` is for each feature."""
        products, means = self._products[np.ix_(chosen, chosen)], targets[chosen].mean(0)
        products[np.diag_indices(len(products))] += penalty
        shares = np.zeros(targets.shape, "float32")
        shares[chosen] = np.linalg.solve(products, targets[chosen] - means)
        weights = self._rows.T @ shares / (len(self._means) * self._spreads[:, None])
        return Head(weights, (means - self._means @ weights).astype("float32"))
