"""How well scores follow ratings or order pairs, with bootstrap intervals."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.stats import rankdata

from bats.support.statistics import Metric, bootstrap, mean_absolute_error, ordered_right, pearson, r_squared
from bats.training.supervision import Supervision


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
        figures = {"accuracy": (ordered_right, scores[:, 0], scores[:, 1])}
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
