"""Cross-validation on the training data."""

import zlib
from collections.abc import Iterable

import numpy as np

from bats.models.link import linked
from bats.support.statistics import pearson, r_squared
from experiments.models.corpus import Corpus
from experiments.models.data import Source
from experiments.models.fitting import SCALE, Fit, Recipe, fit

FOLDS = 3


def folds_of(source: Source) -> np.ndarray:
    """The fold of each text of each row. The same text falls in the same fold in every corpus."""
    names = source.texts if source.kind == "judgments" else source.groups[:, None]
    return np.array([zlib.crc32(name.encode()) % FOLDS for name in names.ravel()]).reshape(names.shape)


def fold_fits(
    recipe: Recipe, corpus: Corpus, teachers: list[Fit] | None = None, folds: Iterable[int] = range(FOLDS)
) -> list[Fit]:
    """For each fold, a fit that never saw it, and whose teacher never did."""
    return [
        fit(
            recipe,
            corpus,
            [source[(folds_of(source) != fold).all(axis=1)] for source in corpus.training],
            teachers[fold] if teachers else None,
        )
        for fold in folds
    ]


def held_out(corpus: Corpus, fits: list[Fit], source: Source) -> np.ndarray:
    """The sums of the source's texts, each from the fit that never saw its row."""
    sums = np.array([corpus.shares @ each.sums for each in fits], float)
    return sums[folds_of(source)[:, :1], corpus.rows(source)]


def figures(recipe: Recipe, corpus: Corpus, fits: list[Fit]) -> dict[str, float]:
    """R² on the corpus that sets the scale, r on the other ratings, and the share of pairs in order."""
    found, edits = {}, []
    for source in corpus.sources:
        if source.kind in ("ratings", "parallel"):
            source = source[folds_of(source)[:, 0] < len(fits)]
            scores = linked(recipe.link, held_out(corpus, fits, source))
            if source.kind == "parallel":
                found[source.name] = np.mean(scores[:, 0] > scores[:, 1])
            else:
                found[source.name] = (r_squared if source.name == SCALE else pearson)(source.scores, scores[:, 0])
        elif source.kind == "edits":
            sums = np.array([(corpus.shares @ each.sums)[corpus.rows(source)] for each in fits])
            edits.append((sums[..., 0] > sums[..., 1]).mean(axis=0))
    found |= {"edits": np.concatenate(edits).mean(), "worst kind of edit": min(map(np.mean, edits))}
    return {name: round(float(value), 4) for name, value in found.items()}
