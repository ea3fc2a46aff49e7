"""Training a model, and finding by cross-validation how good it is."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Unpack

import numpy as np
from scipy.stats import rankdata

from bats import __version__
from bats.api.functions import labels
from bats.models import Interval, Model, Provenance, RatingScale, TrainingData
from bats.running.options import Setup
from bats.support.errors import BatsError
from bats.text import read_prose, words
from bats.training import baselines
from bats.training.additive import Evidence
from bats.training.folds import assign_folds, index_texts
from bats.training.label_model import label_model_scores
from bats.training.quality import line, quality
from bats.training.reading import Data, DataOptions, read_all
from bats.training.recipe import Recipe
from bats.training.supervision import Supervision
from bats.training.value_table import ValueTable

MIN_ROWS = 20
COVERAGE = 0.9


def train(
    *data: Data,
    regressor: Any = "additive",
    pruning: Any = None,
    keep: int | None = None,
    folds: int = 5,
    against: Sequence[Any] = ("fkgl", "default"),
    seed: int = 0,
    name: str = "custom",
    **options: Unpack[DataOptions],
) -> Model:
    """Train a model on files, DataFrames, corpus names, lists of texts or `Supervision`, in any mix.

    `regressor` is "additive", "gb" or "rf", and `pruning` one of `PRUNERS` or "none"; either may be an
    estimator instead. `model.quality` holds the cross-validated figures, beside those of the formulas and
    models in `against`. `folds=0` skips cross-validation, and with it the model's intervals.
    """
    if not data or folds == 1 or folds < 0:
        raise BatsError("Training needs some data, and 2 folds or more (or 0 for no cross-validation).")
    sources, setup = read_all(data, options, "train")
    sources = [_ready(each, setup, seed) for each in sources]
    sources.sort(key=lambda each: each.kind != "ratings")  # real ratings, if there are any, set the scale
    if pruning is None:
        additive = regressor == "additive" or hasattr(regressor, "fit_jointly")
        pruning = "none" if additive else "difference" if any(s.kind == "parallel" for s in sources) else "correlation"
    recipe = Recipe.of(regressor, pruning, keep, seed, setup.options)
    texts, rows = index_texts(sources)
    problem = _Problem(sources, texts, rows, recipe, recipe.vectorizer.measure(texts))
    base, term = recipe.fit(problem.measured, problem.evidence(np.ones(len(texts), dtype=bool)))
    provenance = Provenance(
        catalogue=setup.catalogue.digests,
        data=tuple(TrainingData(each.name, each.digest) for each in sources),
        pruning=pruning if isinstance(pruning, str) else type(pruning).__name__,
        regressor=type(recipe.regressor).__name__,
        seed=seed,
        version=__version__,
    ).with_resources(setup.resources)
    scale = sources[0].scale if sources[0].scale != RatingScale(0, 1) else None
    model = Model(name, provenance, setup.catalogue, (term,), base, recipe.vectorizer.unit, scale=scale)
    if not folds:
        return model
    return _validated(model, problem, folds, baselines.systems(against, setup, taken=[name]), setup, seed)


@dataclass(frozen=True)
class _Problem:
    sources: list[Supervision]
    texts: list[str]
    rows: list[np.ndarray]
    recipe: Recipe
    measured: ValueTable

    def evidence(self, allowed: np.ndarray) -> list[Evidence]:
        """The rows whose texts are all allowed."""
        found = []
        for source, rows in zip(self.sources, self.rows, strict=True):
            if (kept := allowed[rows].all(axis=1)).any():
                found.append(Evidence(source.kind, rows[kept], source[kept].scores, source.weight))
        return found

    def held_out_scores(self, fold_of: np.ndarray) -> np.ndarray:
        """Each text's score from a model whose thresholds, pruning and weights never saw its fold."""
        scores = np.empty(len(self.texts))
        for fold in np.unique(fold_of):
            base, term = self.recipe.fit(self.measured, self.evidence(fold_of != fold))
            held_out = self.measured[np.flatnonzero(fold_of == fold)]
            scores[fold_of == fold] = held_out.shares @ (base + term.credits(held_out.fired(term.rules)).sum(axis=1))
        return scores.clip(0, 1)


def _ready(source: Supervision, setup: Setup, seed: int) -> Supervision:
    """The source, rated by the label model if it has no labels."""
    if len(source) < MIN_ROWS:
        raise BatsError(
            f"{source.name} has {len(source)} usable rows, and training needs {MIN_ROWS} (a few hundred work "
            "well). Add rows, or make labels with `bats rank`."
        )
    if source.kind != "unlabelled":
        baselines.refuse_reversed(source, setup)
        return source
    notice = "has no labels, so Snorkel's LabelModel rates it. If a column holds ratings, name it with --target"
    warnings.warn(f"{source.name} {notice}.", stacklevel=3)
    log_odds = label_model_scores(labels(source.texts[:, 0], **setup.options), seed=seed)
    return replace(source, scores=(rankdata(log_odds) - 1) / (len(source) - 1), scale=RatingScale(0, 1))


def _validated(
    model: Model, problem: _Problem, folds: int, rivals: dict[str, baselines.System], setup: Setup, seed: int
) -> Model:
    fold_of = assign_folds(problem.texts, problem.sources, problem.rows, folds, seed)
    held_out = problem.held_out_scores(fold_of)
    rival_scores = baselines.scores(rivals, problem.texts, setup) if rivals else {}
    report, margins = [], []
    for source, rows in zip(problem.sources, problem.rows, strict=True):
        sets_scale = source is problem.sources[0]
        in_one_fold = np.ptp(fold_of[rows], axis=1) == 0  # a judgment across folds tests neither
        source, rows = source[in_one_fold], rows[in_one_fold]
        if not len(source):
            continue
        row_folds = fold_of[rows[:, 0]]
        figures = list(quality(source, model.name, held_out[rows], None if sets_scale else row_folds, seed))
        for name, system in rivals.items():
            figures += baselines.judge(source, name, system, rival_scores[name][rows], row_folds, seed)
        if source.kind == "unlabelled":
            figures = [row | {"note": "against the label model, not people"} for row in figures]
        report += baselines.by_metric(figures)
        if source.kind == "ratings":
            margins.append(_margin(source, held_out[rows[:, 0]], sets_scale))
    interval = Interval(COVERAGE, *zip(*sorted(margins), strict=True)) if margins else None
    return replace(model, interval=interval, quality=report)


def _margin(source: Supervision, scores: np.ndarray, on_scale: bool) -> tuple[float, float]:
    """The source's usual length in words, and the error that its held-out texts seldom exceed."""
    assert source.scores is not None
    slope, offset = (1, 0) if on_scale else line(scores, source.scores)
    errors = np.abs(source.scores - (slope * scores + offset)) / max(slope, 1e-9)
    sample = source.texts[:: max(1, len(source) // 200), 0]
    lengths = [sum(len(words(sentence)) for sentence in read_prose(text).sentences) for text in sample]
    return max(float(np.median(lengths)), 1), min(float(np.quantile(errors, COVERAGE, method="higher")), 1)
