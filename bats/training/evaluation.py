"""Testing any model on any rated or paired texts."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd

from bats.models import load
from bats.running.options import ModelChoice
from bats.support.errors import BatsError
from bats.training import baselines
from bats.training.folds import index_texts
from bats.training.reading import Data, DataOptions, read_all

MIN_ROWS = 5


def evaluate(
    *data: Data,
    model: ModelChoice = None,
    against: Sequence[Any] = ("fkgl", "default"),
    plot: str | Path | None = None,
    seed: int = 0,
    **options: Unpack[DataOptions],
) -> pd.DataFrame:
    """A model's quality with 95% intervals, beside that of the formulas and models in `against`.

    The data is given as to `train`. Ratings get r, Spearman's rank correlation, R² and the mean absolute
    error; pairs get the share ordered rightly, ties counted wrong. `plot` names an image file to draw.
    """
    if not data:
        raise BatsError("Name the rated texts or the pairs to test on.")
    model = load(model, options.get("catalogue"))
    if model.scale and not options.get("levels"):
        options["levels"] = model.scale.levels
    sources, setup = read_all(data, options, "test")
    for each in sources:
        if each.kind == "unlabelled" or len(each) < MIN_ROWS:
            raise BatsError(f"{each.name}: testing needs {MIN_ROWS} or more rated texts (see --target) or pairs.")
    systems = baselines.systems([model, *against], setup)
    texts, rows = index_texts(sources)
    scores = baselines.scores(systems, texts, setup)
    report = []
    for each, positions in zip(sources, rows, strict=True):
        folds = np.random.default_rng(seed).permutation(len(texts))[positions[:, 0]] % 5
        figures = [baselines.judge(each, name, systems[name], scores[name][positions], folds, seed) for name in systems]
        report += baselines.by_metric([row for rows_of_system in figures for row in rows_of_system])
    result = pd.DataFrame(report)
    result.attrs["signature"] = setup.model(model).signature
    if plot:
        from bats.training.plot import draw

        draw(
            [(each, scores[model.name][positions]) for each, positions in zip(sources, rows, strict=True)],
            result,
            Path(plot),
        )
    return result
