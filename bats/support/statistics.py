"""Metrics that work on many resamples at once, and the bootstrap."""

from collections.abc import Callable

import numpy as np

RESAMPLES = 1_000
Metric = Callable[[np.ndarray, np.ndarray], np.ndarray]  # of truth and prediction, along their last axis


def pearson(truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    x, y = (values - values.mean(axis=-1, keepdims=True) for values in (truth, predicted))
    with np.errstate(invalid="ignore"):
        return (x * y).sum(axis=-1) / np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1))


def mean_squared_error(truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    return ((truth - predicted) ** 2).mean(axis=-1)


def r_squared(truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    with np.errstate(divide="ignore", invalid="ignore"):
        return 1 - mean_squared_error(truth, predicted) / truth.var(axis=-1)


def mean_absolute_error(truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    return np.abs(truth - predicted).mean(axis=-1)


def ordered_right(harder: np.ndarray, easier: np.ndarray) -> np.ndarray:
    """Ties count as wrong."""
    return (harder > easier).mean(axis=-1)


def bootstrap(metric: Metric, first: np.ndarray, second: np.ndarray, seed: int = 0) -> tuple[float, float, float]:
    """The metric and its 95% interval. The same seed and length give the same resamples, so systems compare."""
    random, count = np.random.default_rng(seed), len(first)
    at_once = max(1, min(RESAMPLES, 1_000_000 // count))
    draws = (random.integers(count, size=(at_once, count)) for _ in range(RESAMPLES // at_once))
    resampled = np.concatenate([metric(first[rows], second[rows]) for rows in draws])
    resampled = resampled[np.isfinite(resampled)]
    low, high = np.quantile(resampled, (0.025, 0.975)) if len(resampled) else (np.nan, np.nan)
    return float(metric(first, second)), float(low), float(high)
