"""Models: from votes to a score, and to and from a file."""

from bats.models.file import BUILT_IN, BUILT_IN_FOLDER, load
from bats.models.model import Model, sentence_weights
from bats.models.notes import notes, score_notes
from bats.models.predictors import Additive, Trees
from bats.models.scale import Interval, RatingScale, level

__all__ = [
    "BUILT_IN",
    "BUILT_IN_FOLDER",
    "Additive",
    "Interval",
    "Model",
    "RatingScale",
    "Trees",
    "level",
    "load",
    "notes",
    "score_notes",
    "sentence_weights",
]
