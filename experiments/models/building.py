"""From the recipes to `quick`, `default` and `deep`."""

from collections.abc import Collection

from bats import Model
from experiments.models.corpus import Corpus
from experiments.models.finishing import bare_model, calibrated
from experiments.models.fitting import fit
from experiments.models.recipe import DEEP, STUDENTS
from experiments.models.validation import fold_fits


def uncalibrated(corpus: Corpus, without: Collection[str] = ()) -> dict[str, Model]:
    """`deep`, and the students that it teaches. Corpora named in `without` are not seen at all, even unlabelled."""
    sources = [source for source in corpus.training if not source.name.startswith(tuple(without))]
    teacher = fit(DEEP, corpus, sources)
    models = {"deep": bare_model("deep", DEEP, teacher, sources)}
    for name, recipe in STUDENTS.items():
        models[name] = bare_model(name, recipe, fit(recipe, corpus, sources, teacher), sources)
    return models


def built_in(corpus: Corpus) -> dict[str, Model]:
    """The models as they are shipped."""
    held_out = {"deep": fold_fits(DEEP, corpus)}
    held_out |= {name: fold_fits(recipe, corpus, held_out["deep"]) for name, recipe in STUDENTS.items()}
    return {name: calibrated(model, corpus, held_out[name]) for name, model in uncalibrated(corpus).items()}
