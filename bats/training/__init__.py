"""Training and testing models, and the scikit-learn estimators that do it."""

from bats.training.additive import AdditiveRegressor
from bats.training.check import check_catalogue
from bats.training.feature_ranking import rank_features
from bats.training.fitting import train
from bats.training.label_model import label_model_scores
from bats.training.pruners import (
    PRUNERS,
    Chi2Pruner,
    CorrelationPruner,
    DifferencePruner,
    PermutationPruner,
    RandomPruner,
)
from bats.training.recalibration import recalibrate
from bats.training.supervision import Supervision, judgments, parallel, ratings, unlabelled
from bats.training.vectorizer import BatsVectorizer

__all__ = [
    "PRUNERS",
    "AdditiveRegressor",
    "BatsVectorizer",
    "Chi2Pruner",
    "CorrelationPruner",
    "DifferencePruner",
    "PermutationPruner",
    "RandomPruner",
    "Supervision",
    "check_catalogue",
    "judgments",
    "label_model_scores",
    "parallel",
    "rank_features",
    "ratings",
    "recalibrate",
    "train",
    "unlabelled",
]
