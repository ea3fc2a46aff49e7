"""From texts to BATS vectors, as a scikit-learn transformer."""

from collections.abc import Iterator
from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from bats.catalogue import Candidate, Quantity, Rule, Rules
from bats.catalogue.rules import Comparison, Polarity
from bats.running.options import Options, Setup
from bats.support.errors import BatsError, unknown_name
from bats.training.value_table import ValueTable

# Thresholds crowd towards the ends, where a rare but telling value would otherwise share a bin.
QUANTILES = (0.01, 0.03, 0.06, *(step / 20 for step in range(2, 19)), 0.94, 0.97, 0.99)


class BatsVectorizer(TransformerMixin, BaseEstimator):
    """Turn texts into votes: +1 where a complex rule fires, -1 where a simple one does, and 0 elsewhere.

    The signs tell pruners and the additive regressor which way each rule should point; the paper's binary
    vectors are the absolute values. With `thresholds="catalogue"` the rules are the catalogue's, applied to
    whole texts. With "learned" they are placed at quantiles of the training texts and applied to each
    sentence, and a text gets the mean of its sentences' votes, weighted by words. `options` are those of
    `bats.labels`, such as {"catalogue": "my-rules"}.
    """

    def __init__(self, thresholds: Literal["catalogue", "learned"] = "catalogue", options: Options | None = None):
        self.thresholds = thresholds
        self.options = options

    @property
    def unit(self) -> Literal["text", "sentence"]:
        return "sentence" if self.thresholds == "learned" else "text"

    def fit(self, X: Any, y: Any = None) -> Self:
        catalogue = self._setup().catalogue
        if self.thresholds == "catalogue":
            self.rules_ = catalogue.rules
        else:
            measured = self.measure(X)
            self.rules_ = Rules(
                rule
                for candidate in catalogue.candidates
                for rule in _learned_rules(candidate, measured.column(candidate.quantity))
            )
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self.measure(X).votes(self.rules_)

    def fit_transform(self, X: Any, y: Any = None) -> np.ndarray:
        measured = self.measure(X)
        return self.fit(measured).transform(measured)

    def measure(self, X: Any) -> ValueTable:
        """Do the costly part once. `fit` and `transform` take the result, or rows of it, in place of texts."""
        if isinstance(X, ValueTable):
            return X
        if getattr(X, "ndim", 1) == 2 and X.shape[1] == 1:
            X = np.asarray(X)[:, 0]
        return ValueTable.of(X, self._quantities(), self.unit, self._setup())

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array(self.rules_.names, dtype=object)

    def _setup(self) -> Setup:
        if self.thresholds not in ("catalogue", "learned"):
            raise BatsError(unknown_name("kind of thresholds", self.thresholds, ("catalogue", "learned")))
        return Setup(self.options or {})

    def _quantities(self) -> list[Quantity]:
        catalogue = self._setup().catalogue
        if self.thresholds == "catalogue":
            return catalogue.rules.quantities
        return [candidate.quantity for candidate in catalogue.candidates]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


def _learned_rules(candidate: Candidate, values: np.ndarray) -> Iterator[Rule]:
    """Rules that fire away from the median. No rule fires for a typical text, so the base is its score."""
    values = values[~np.isnan(values)]
    if not len(values):
        return
    thresholds = {float(f"{value:.3g}") for value in np.quantile(values, QUANTILES, method="lower")}
    thresholds.add(float(f"{values.min():.3g}"))  # for a measure that is seldom anything else
    median = float(f"{np.quantile(values, 0.5, method='lower'):.3g}")
    for threshold in sorted(thresholds):
        above = threshold >= median
        comparison: Comparison = ">" if above else "<="
        if not (values > threshold if above else values <= threshold).any():
            continue
        for harder in ("more", "less") if candidate.harder == "unknown" else (candidate.harder,):
            polarity: Polarity = "complex" if above == (harder == "more") else "simple"
            name = f"{candidate.quantity.name} {comparison} {threshold:g}"
            name += f" ({polarity})" if candidate.harder == "unknown" else ""
            interpretation = f"{candidate.quantity.measure} ({polarity})"
            yield Rule(name, candidate.quantity, comparison, threshold, polarity, candidate.feature, interpretation)
