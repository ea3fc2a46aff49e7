"""Training and testing models, and the scikit-learn estimators that do it.

Its folders build on each other in this order: data, estimators, testing, fitting.
"""

from bats.training.data.label_model import label_model_scores
from bats.training.data.supervision import Supervision, judgments, parallel, ratings, unlabelled
from bats.training.estimators.additive import AdditiveRegressor
from bats.training.estimators.pruners import (
    PRUNERS,
    Chi2Pruner,
    CorrelationPruner,
    DifferencePruner,
    PermutationPruner,
    RandomPruner,
)
from bats.training.estimators.vectorizer import BatsVectorizer
from bats.training.fitting.recalibration import recalibrate
from bats.training.fitting.train import train
from bats.training.testing.check import check_catalogue
from bats.training.testing.feature_ranking import rank_features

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
