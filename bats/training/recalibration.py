"""Fitting a readability formula to graded texts (Lee and Lee, section 4.2)."""

from typing import Unpack

import numpy as np
from scipy.optimize import least_squares

from bats.formulas import Calibration, Formula
from bats.formulas.calibration import fittable
from bats.support.errors import BatsError
from bats.support.statistics import mean_absolute_error, pearson, r_squared
from bats.training.folds import assign_folds, index_texts
from bats.training.reading import Data, DataOptions, read_all

ROWS_PER_COEFFICIENT = 3


def recalibrate(
    *data: Data,
    formula: str = "nerf",
    folds: int = 5,
    seed: int = 0,
    **options: Unpack[DataOptions],
) -> Calibration:
    """Fit a formula's coefficients by non-linear least squares, so that it gives the texts' own grades.

    The result's `quality` has MAE, R² and r before, and cross-validated after.
    """
    original = fittable(formula)
    sources, setup = read_all(data, options, "train")
    needed = max(ROWS_PER_COEFFICIENT * len(original.coefficients), folds)
    if any(each.kind != "ratings" for each in sources) or sum(map(len, sources)) < needed:
        raise BatsError(f"Recalibrating {formula} needs {needed} or more texts with grades (see --target).")
    grades = np.concatenate([each.ratings for each in sources])
    texts, rows = index_texts(sources)
    positions = np.concatenate(rows)[:, 0]
    inputs = np.concatenate(setup.results(original.inputs, texts), axis=1)[:, positions]
    fold_of = assign_folds(texts, sources, rows, folds, seed)[positions]
    held_out = np.empty(len(grades))
    for fold in range(folds):
        held = fold_of == fold
        held_out[held] = original.equation(inputs[:, held], *_fit(original, inputs[:, ~held], grades[~held]))
    metrics = {"mae": mean_absolute_error, "r2": r_squared, "r": pearson}
    quality = [
        {"coefficients": when} | {name: round(float(metric(grades, given)), 4) for name, metric in metrics.items()}
        for when, given in {
            "before": original.equation(inputs, *original.coefficients),
            "after": held_out,
        }.items()
    ]
    return Calibration(formula, _fit(original, inputs, grades), quality)


def _fit(formula: Formula, inputs: np.ndarray, grades: np.ndarray) -> tuple[float, ...]:
    fit = least_squares(lambda guess: formula.equation(inputs, *guess) - grades, formula.coefficients, x_scale="jac")
    return tuple(fit.x.tolist())
