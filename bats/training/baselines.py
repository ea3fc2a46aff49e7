"""A model's quality beside Flesch-Kincaid's and the built-in model's, on the same rows."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from bats.corpora import REGISTRY
from bats.files.cells import distinct
from bats.formulas import FORMULAS, Formula
from bats.measuring import ParsedTexts
from bats.models import Model, RatingScale
from bats.running.options import Setup
from bats.support.errors import BatsError
from bats.support.statistics import pearson
from bats.training.quality import quality
from bats.training.supervision import Supervision

System = Model | Formula
_SAMPLE = 300  # rows that show which way labels run


def systems(choices: Sequence[Any], setup: Setup, taken: Sequence[str] = ()) -> dict[str, System]:
    """Each formula or model once, under a name that no other has and that is not `taken`."""
    names: dict[System, str] = {}
    for choice in choices:
        system = FORMULAS[choice] if isinstance(choice, str) and choice in FORMULAS else setup.model(choice)
        names.setdefault(system, choice.name if isinstance(choice, Model) else str(choice))
    return dict(zip(distinct(names.values(), taken), names, strict=True))


def scores(systems: Mapping[str, System], texts: Sequence[str], setup: Setup) -> dict[str, np.ndarray]:
    """Each system's score for each text, from one parse. Higher is harder."""
    columns = np.concatenate(setup.results(partial(_score, list(systems.values())), texts), axis=1)
    signs = [[-1] if system is FORMULAS["fre"] else [1] for system in systems.values()]
    return dict(zip(systems, columns * signs, strict=True))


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
    for seen in model.provenance.data:
        its_corpus, _, its_part = seen.name.partition(":")
        overlaps = corpus == its_corpus and corpus in REGISTRY and {part, its_part} != {"train", "test"}
        if overlaps or seen.digest == source.digest:
            return True
    return False


def refuse_reversed(source: Supervision, setup: Setup) -> None:
    """Rules have a direction, so reversed labels would give a model that has learnt next to nothing."""
    sample = source[np.arange(0, len(source), max(1, len(source) // _SAMPLE))]
    for name in ("fkgl", "default"):  # the first needs no parse, and settles nearly every case
        found = scores(systems([name], setup), sample.texts.ravel().tolist(), setup)[name].reshape(sample.texts.shape)
        agreement = (
            np.sign(found[:, 0] - found[:, 1]).mean() if sample.scores is None else pearson(sample.scores, found[:, 0])
        )
        if not agreement < -max(0.25, 3 / np.sqrt(len(sample))):  # three standard errors
            return
    remedy = "Swap the two sides" if source.is_paired else "Change --higher, or the order of --levels"
    raise BatsError(f"{source.name}: the labels look reversed, as they call the easier texts harder. {remedy}.")


def by_metric(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Rows reordered so that the systems stand together under each metric."""
    metrics = list(dict.fromkeys(row["metric"] for row in rows))
    return sorted(rows, key=lambda row: metrics.index(row["metric"]))
