"""The search behind the recipes: each chosen recipe beside its alternatives, cross-validated on the training data."""

from dataclasses import replace
from typing import Any

import pandas as pd
from tqdm import tqdm

from experiments.models.building import DEEP, STUDENTS
from experiments.models.corpus import Corpus
from experiments.models.validation import figures, fold_fits
from experiments.output import Results

CHANGES: dict[str, dict[str, dict[str, Any]]] = {"deep": {}, "default": {}, "quick": {}}


def run(corpus: Corpus) -> Results:
    """A row for each recipe. Every student has the chosen `deep` as its teacher."""
    teachers = fold_fits(DEEP, corpus)
    chosen = {"deep": DEEP, **STUDENTS}
    trials = [(name, *each) for name, changes in CHANGES.items() for each in {"as chosen": {}, **changes}.items()]
    rows = []
    for name, title, change in tqdm(trials, "Searching"):
        recipe = replace(chosen[name], **change)
        fits = fold_fits(recipe, corpus, teachers if recipe.teacher_weight else None)
        rows.append({"model": name, "recipe": title, **figures(recipe, corpus, fits)})
    return Results({"model-search": pd.DataFrame(rows)})
