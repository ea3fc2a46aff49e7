"""How sure a paired difference is. A difference is NaN where either text has no score."""

import numpy as np

from bats.support.statistics import bootstrap

SHUFFLES = 10_000
SIGNIFICANT = 0.05


def mean_change(before: np.ndarray, after: np.ndarray, seed: int) -> tuple[float, float, float]:
    """The mean change and its 95% bootstrap interval, which one pair cannot give."""
    paired = ~np.isnan(after - before)
    before, after = before[paired], after[paired]
    if len(before) < 2:
        return (float(after[0] - before[0]) if len(before) else np.nan), np.nan, np.nan
    return bootstrap(lambda first, second: (second - first).mean(axis=-1), before, after, seed)


def p_values(differences: np.ndarray, seed: int) -> np.ndarray:
    """For each row of differences, how often swapping pairs at random gives a mean at least as far from 0."""
    known = np.nan_to_num(differences)
    observed = np.abs(known.sum(axis=1)) * (1 - 1e-9)  # a tie must not be lost to rounding
    random, count = np.random.default_rng(seed), known.shape[1]
    shuffles = max(SHUFFLES, 40 * len(known))  # or, among very many tests, none could survive the correction
    at_once = max(1, 1_000_000 // count)
    as_far = np.zeros(len(known))
    for done in range(0, shuffles, at_once):
        signs = random.integers(2, size=(min(at_once, shuffles - done), count), dtype=np.int8) * 2.0 - 1
        as_far += (np.abs(signs @ known.T) >= observed).sum(axis=0)
    return np.where(np.isfinite(differences).sum(axis=1) > 1, (as_far + 1) / (shuffles + 1), np.nan)


def holm(p: np.ndarray) -> np.ndarray:
    """Holm's correction for making many tests at once."""
    order = np.argsort(p)[: np.isfinite(p).sum()]
    corrected = np.full(len(p), np.nan)
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return corrected
