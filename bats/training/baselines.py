"""A model's quality beside Flesch-Kincaid's and the built-in model's, on the same rows."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from bats.api.options import Setup
from bats.corpora import REGISTRY
from bats.formulas import FORMULAS, Formula
from bats.measuring import ParsedTexts
from bats.models import Model, RatingScale
from bats.training.quality import quality
from bats.training.supervision import Supervision

System = Model | Formula


def systems(names: Sequence[Any], setup: Setup) -> dict[str, System]:
    """Formulas and models by name."""
    found = (FORMULAS[name] if isinstance(name, str) and name in FORMULAS else setup.model(name) for name in names)
    return {
        name.name if isinstance(name, Model) else str(name): system for name, system in zip(names, found, strict=True)
    }


def scores(systems: Mapping[str, System], texts: Sequence[str], setup: Setup) -> dict[str, np.ndarray]:
    """Each system's score for each text, from one parse. Higher is harder."""
    columns = np.concatenate(setup.results(partial(_score, list(systems.values())), texts), axis=1)
    return {name: -column if name == "fre" else column for name, column in zip(systems, columns, strict=True)}


def _score(systems: list[System], texts: ParsedTexts) -> np.ndarray:
    return np.array([system.complexity(texts) if isinstance(system, Model) else system(texts) for system in systems])


def judge(
    source: Supervision, name: str, system: System, scores: np.ndarray, folds: np.ndarray, seed: int
) -> list[dict[str, Any]]:
    """Report rows for a system that was not fitted here. Its errors are taken as they are if the scales agree."""
    own = (system.scale or RatingScale(0, 1)) if isinstance(system, Model) else None
    agrees = own is not None and source.scale is not None and own.holds(source.scale)
    if agrees:
        assert own and source.scale
        scores = source.scale.complexity(own.numbers(scores))
    rows = list(quality(source, name, scores, None if agrees else folds, seed))
    if isinstance(system, Model) and _trained_on(system, source):
        rows = [row | {"note": ", ".join(filter(None, (row["note"], "may have seen these texts")))} for row in rows]
    return rows


def _trained_on(model: Model, source: Supervision) -> bool:
    """Whether the model's data holds these very rows, or a part of this corpus that may overlap with them."""
    corpus, _, part = source.name.partition(":")
    for entry in model.provenance.get("data", "").split(","):
        name, _, digest = entry.rpartition("@")
        its_corpus, _, its_part = name.partition(":")
        overlaps = corpus == its_corpus and corpus in REGISTRY and {part, its_part} != {"train", "test"}
        if overlaps or digest == source.digest:
            return True
    return False


def by_metric(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Rows reordered so that the systems stand together under each metric."""
    metrics = list(dict.fromkeys(row["metric"] for row in rows))
    return sorted(rows, key=lambda row: metrics.index(row["metric"]))
