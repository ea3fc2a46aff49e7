"""Fit the curves of `quality` to SimpEval's past ratings, and write them into the package.

The table gives the cross-validated r of the chosen form, and of that form without each of its features.
"""

import json
from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict

import bats
from bats.comparing import quality
from experiments.checks.compared import compared
from experiments.output import Results

FOLDS = 10
# Half of the rated systems are old ones that garble their sources. Today's are fluent, so the better half counts more.
BETTER_HALF_WEIGHT = 3
KNOT_QUANTILES = (0.005, 0.25, 0.5, 0.75, 0.995)


def simpeval() -> tuple[pd.DataFrame, pd.DataFrame]:
    """SimpEval's past ratings, and its ratings of 2022, which are test data. Only those include simplicity."""
    pairs = bats.corpora.all_pairs("simpeval")
    is_of_2022 = pairs["source"].isin(pairs.dropna(subset="simplicity")["source"])
    return pairs[~is_of_2022].reset_index(drop=True), pairs[is_of_2022].reset_index(drop=True)


def run() -> Results:
    pairs, _ = simpeval()
    features = compared(pairs["source"], pairs["simplified"], meaning=True).quality_features.astype(float)
    knots = {name: _knots(features[name]) for names in quality.PARTS.values() for name in names}
    steps = {name: _steps(features[name], own) - _steps([quality.OF_A_COPY[name]], own) for name, own in knots.items()}
    # The ratings of sound rewrites crowd together near the top. Their percentile ranks do not.
    ratings, ranks = pairs["quality"], pairs["quality"].rank(pct=True)
    by_system = ratings.groupby(pairs["system"]).mean()
    is_better = pairs["system"].map(by_system) > by_system.median()
    regression, fitting = Ridge(positive=True), {"sample_weight": np.where(is_better, BETTER_HALF_WEIGHT, 1)}
    _write(regression.fit(np.hstack([*steps.values()]), ranks, **fitting), knots)

    rows = []
    for left_out in ["nothing", *steps]:
        row: dict[str, object] = {"without": left_out}
        inputs = np.hstack([columns for name, columns in steps.items() if name != left_out])
        for unit in ("source", "system"):
            folds = GroupKFold(FOLDS)
            predicted = cross_val_predict(regression, inputs, ranks, groups=pairs[unit], cv=folds, params=fitting)
            row[f"r_by_{unit}"] = np.corrcoef(predicted, ratings)[0, 1]
        row["r_in_better_half"] = np.corrcoef(predicted[is_better], ratings[is_better])[0, 1]
        rows.append(row)
    return Results({"quality": pd.DataFrame(rows)})


def _knots(values: pd.Series) -> np.ndarray:
    return np.unique(values.quantile(KNOT_QUANTILES, interpolation="nearest").round(4))


def _steps(values: ArrayLike, knots: np.ndarray) -> np.ndarray:
    """A column for each pair of neighbouring knots: how far each value has gone from one to the other, from 0 to 1."""
    return ((np.asarray(values)[:, None] - knots[:-1]) / np.diff(knots)).clip(0, 1)


def _write(regression: Ridge, knots: dict[str, np.ndarray]) -> None:
    rises, curves = iter(regression.coef_), {}
    for name, own in knots.items():
        heights = np.cumsum([0, *islice(rises, len(own) - 1)])
        heights -= np.interp(quality.OF_A_COPY[name], own, heights)
        curves[name] = {"knots": own.tolist(), "heights": heights.round(4).tolist()}
    lines = ",\n".join(f'  "{name}": {json.dumps(curve)}' for name, curve in curves.items())
    quality.CURVES.write_text(f'{{"copy": {regression.intercept_:.4f}, "curves": {{\n{lines}\n}}}}\n', newline="\n")
    quality.fitted.cache_clear()
