"""The search behind the recipes: each chosen recipe beside its alternatives, cross-validated on the training data."""

from dataclasses import replace
from typing import Any

import pandas as pd
from rich.progress import track

from experiments.models.corpus import Corpus
from experiments.models.recipe import DEEP, FAULTS, STUDENTS
from experiments.models.validation import figures, fold_fits
from experiments.output import Results

CHANGES: dict[str, dict[str, dict[str, Any]]] = {
    "deep": {
        "layer 6 alone": {"layers": (6,)},
        "no gates": {"gate_decay": 1e3},
        "fewer gates, and a looser line": {"head_decay": 1.5, "gates": 8, "gated_components": 48, "gate_decay": 0.7},
        "ARTS's judgments too": {"weights": DEEP.weights | {"arts3000": 1.7, "arts3000-judgments": 0.5}},
        "twice the weight on ARTS": {"weights": DEEP.weights | {"arts3000": 4.4}},
        "no ratings from ReadMe++": {"weights": DEEP.weights | {"readme": 0}},
    },
    "default": {
        "no teacher": {"teacher_weight": 0, "load_decay": 0.3, "own_decay": 0.3},
        "a weaker teacher, and looser costs": {"teacher_weight": 70, "load_decay": 0.025, "own_decay": 1.5e-3},
        "noun stacks mainly by the parser": {"least_costs": FAULTS | {"noun_stacks": 0.35, "noun_runs": 0.17}},
        "no word mean": {"mean": False},
        "no least costs or transformed pairs": {"least_costs": {}, "transformed_weight": 0},
    },
    "quick": {"one load": {"loads": 1}, "stiffer costs": {"own_decay": 1.5e-3}},
}


def run(corpus: Corpus) -> Results:
    """A row for each recipe. Every student has the chosen `deep` as its teacher."""
    teachers = fold_fits(DEEP, corpus)
    chosen = {"deep": DEEP, **STUDENTS}
    trials = [(name, *each) for name, changes in CHANGES.items() for each in {"as chosen": {}, **changes}.items()]
    rows = []
    for name, title, change in track(trials, "Searching"):
        recipe = replace(chosen[name], **change)
        fits = teachers if recipe == DEEP else fold_fits(recipe, corpus, teachers if recipe.teacher_weight else None)
        rows.append({"model": name, "recipe": title, **figures(corpus, fits)})
    return Results({"model-search": pd.DataFrame(rows)})
