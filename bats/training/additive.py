"""A regressor with one weight for each rule, which can learn from ratings and pairs at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

# Fitting works on a scale where ratings have a standard deviation of 1. These two set what pairs mean there.
LOG_ODDS_PER_UNIT = {"judgments": 2.5, "parallel": 6.0}
SPREAD_WITHOUT_RATINGS = 0.22


class Evidence(NamedTuple):
    """Rows of the vote matrix with their scores; or pairs of rows, the harder first."""

    kind: str
    rows: np.ndarray
    scores: np.ndarray | None = None
    weight: float = 1.0


class AdditiveRegressor(RegressorMixin, BaseEstimator):
    """A base plus a weight for each rule that fires, under a ridge penalty `alpha`.

    Given `BatsVectorizer`'s signed votes, no weight is negative, so a complex rule can only raise the score
    and a simple rule only lower it. At most `max_rules` weights are other than zero.
    """

    def __init__(self, alpha: float = 300.0, max_rules: int = 400):
        self.alpha = alpha
        self.max_rules = max_rules

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, y_numeric=True)
        return self.fit_jointly(X, [Evidence("ratings", np.arange(len(y))[:, None], y)])

    def fit_jointly(self, X: np.ndarray, evidence: Sequence[Evidence]) -> Self:
        """Squared loss on ratings plus logistic loss on pairs. The first ratings set the scale."""
        self.n_features_in_ = X.shape[1]
        means = X.mean(axis=0)
        centred, bounded = (X - means).astype(np.float32), bool((X < 0).any())
        weights = np.zeros(X.shape[1])
        kept = np.flatnonzero(np.ptp(X, axis=0) > 0)
        while len(kept):
            weights[kept] = _minimise(centred[:, kept], evidence, self.alpha, bounded, weights[kept])
            kept = kept[weights[kept] != 0]
            if len(kept) <= self.max_rules:
                break
            # Drop the weakest by degrees, so that the rest can take over their work.
            strength = np.abs(weights[kept]) * centred[:, kept].std(axis=0)
            dropped = strength.argsort()[: len(kept) - max(self.max_rules, int(0.75 * len(kept)))]
            weights[kept[dropped]] = 0
            kept = np.delete(kept, dropped)
        slope, offset = _calibration(centred @ weights, evidence)
        self.coef_ = slope * weights
        self.intercept_ = float(offset - means @ self.coef_)
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, reset=False) @ self.coef_ + self.intercept_


def _minimise(
    X: np.ndarray, evidence: Sequence[Evidence], alpha: float, bounded: bool, start: np.ndarray
) -> np.ndarray:
    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        latent = (X @ weights.astype(np.float32)).astype(float)
        loss, pull = alpha / 2 * weights @ weights, np.zeros(len(X))
        for source in evidence:
            losses, slopes = _losses(source, latent[source.rows])
            loss += source.weight * losses.sum()
            pull += source.weight * np.bincount(source.rows.ravel(), slopes.ravel(), len(X))
        return loss, pull.astype(np.float32) @ X + alpha * weights

    X = np.ascontiguousarray(X)
    bounds = [(0, None)] * len(start) if bounded else None
    return minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-7).x


def _losses(source: Evidence, latent: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's loss, and its slope with respect to the latent score of each of the row's texts."""
    if source.scores is None:
        sharpness = LOG_ODDS_PER_UNIT[source.kind]
        upset = sharpness * (latent[:, 1] - latent[:, 0])
        return np.logaddexp(0, upset), np.outer(sharpness * expit(upset), (-1, 1))
    errors = latent[:, 0] - source.scores / (source.scores.std() or 1)
    errors -= errors.mean()  # each source has its own zero
    return errors**2, 2 * errors[:, None]


def _calibration(latent: np.ndarray, evidence: Sequence[Evidence]) -> tuple[float, float]:
    """The line from latent scores to the first ratings' scale, or else to a spread around one half."""
    for source in evidence:
        if source.scores is not None:
            slope = source.scores.std()
            return slope, source.scores.mean() - slope * latent[source.rows].mean()
    return SPREAD_WITHOUT_RATINGS / (latent.std() or 1), 0.5
