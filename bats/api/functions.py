"""The functions that take texts. Each takes a string, an iterable of strings or a Series, and `Options`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from bats.formulas import Calibration
from bats.running import jobs
from bats.running.frames import frame
from bats.running.options import ModelChoice, Options, Setup, Texts, is_single
from bats.views.explanation import Explanation


def score(
    texts: Texts, model: ModelChoice = None, *, interval: bool = False, **options: Unpack[Options]
) -> pd.DataFrame:
    """`complexity` from 0 (simple) to 1 (complex), and a `note` for each text that gets none.

    With `interval`, also `low` and `high`, which hold the rating 9 times in 10, and the `level` in words.
    """
    setup = Setup(options)
    model = setup.model(model)
    return frame(jobs.ScoreJob(model, interval), texts, setup, signature=model.signature)


def explain(texts: Texts, model: ModelChoice = None, **options: Unpack[Options]) -> Any:
    """The reasons behind a score: an `Explanation` for a string, or a list or Series of them."""
    setup = Setup(options)
    batches = setup.results(jobs.ExplainJob(setup.model(model)), texts)
    explanations = [Explanation.of(data) for batch in batches for data in batch]
    if isinstance(texts, pd.Series):
        return pd.Series(explanations, index=texts.index, dtype=object)
    return explanations[0] if is_single(texts) else explanations


def readability(
    texts: Texts,
    only: Sequence[str] | None = None,
    coefficients: Calibration | str | Path | Sequence[Calibration | str | Path] = (),
    **options: Unpack[Options],
) -> pd.DataFrame:
    """The counts, every formula and reading times; or `only` the formulas named ("counts" is a name too).

    Only NERF needs the parser. `coefficients` from `recalibrate` add a column such as `fkgl_recalibrated`.
    """
    fitted = [coefficients] if isinstance(coefficients, Calibration | str | Path) else coefficients
    names = only.replace(",", " ").split() if isinstance(only, str) else only
    return frame(jobs.ReadabilityJob.of(names, fitted), texts, Setup(options))


def measures(texts: Texts, only: Sequence[str] | None = None, **options: Unpack[Options]) -> pd.DataFrame:
    """Every measure of the catalogue, or `only` those named; NaN where one is undefined.

    `attrs["not_measured"]` names any that need something turned on.
    """
    setup = Setup(options)
    return frame(jobs.MeasuresJob(setup.catalogue, setup.catalogue.select(only)), texts, setup)


def labels(texts: Texts, **options: Unpack[Options]) -> pd.DataFrame:
    """The Snorkel label matrix, with a column for each rule: -1 abstains, 0 is simple and 1 is complex."""
    setup = Setup(options)
    return frame(jobs.LabelsJob(setup.catalogue), texts, setup, note=False)


def vectors(texts: Texts, model: ModelChoice = None, **options: Unpack[Options]) -> pd.DataFrame:
    """BATS vectors, with a column for each of the model's rules: 1 where it fires, and 0 elsewhere."""
    setup = Setup(options)
    model = setup.model(model)
    return frame(jobs.VectorsJob(model), texts, setup, note=False, signature=model.signature)
