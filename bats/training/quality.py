"""How well scores follow ratings or order pairs, with bootstrap intervals."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.stats import rankdata

from bats.training.supervision import Supervision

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


def rescaled(scores: np.ndarray, truth: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """Scores brought onto the truth's scale by a line, fitted for each fold on the other folds."""
    result = np.empty(len(scores))
    for fold in np.unique(folds):
        held_out = folds == fold
        fit = ~held_out if not held_out.all() else held_out
        result[held_out] = np.polyval(line(scores[fit], truth[fit]), scores[held_out])
    return result


def line(scores: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    slope = np.mean((scores - scores.mean()) * truth) / (scores.var() or 1)
    return slope, truth.mean() - slope * scores.mean()


def quality(
    source: Supervision, system: str, scores: np.ndarray, folds: np.ndarray | None, seed: int
) -> Iterator[dict[str, Any]]:
    """Rows of a report on `scores`, which has the shape of `source.texts`.

    Give each row's fold if the scores are not on the ratings' scale: errors are then taken after `rescaled`.
    """
    figures: dict[str, tuple[Metric, np.ndarray, np.ndarray]]
    if source.scores is None:
        figures = {"accuracy": (ordered_right, *scores.T)}
    else:
        assert source.scale
        truth, predicted = source.scores, scores[:, 0]
        on_scale = predicted if folds is None else rescaled(predicted, truth, folds)
        width = abs(source.scale.hardest - source.scale.easiest)
        figures = {
            "r": (pearson, truth, predicted),
            "spearman": (pearson, rankdata(truth), rankdata(predicted)),
            "r2": (r_squared, truth, on_scale),
            "mae": (mean_absolute_error, width * truth, width * on_scale),
        }
    for name, arguments in figures.items():
        value, low, high = (round(x, 4) if np.isfinite(x) else None for x in bootstrap(*arguments, seed=seed))
        note = "rescaled" if folds is not None and name in ("r2", "mae") else ""
        row = {"data": source.name, "rows": len(source), "metric": name, "system": system}
        yield row | {"value": value, "low": low, "high": high, "note": note}
