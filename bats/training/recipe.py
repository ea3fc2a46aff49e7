"""Vectoriser, pruner and regressor, fitted in turn and reduced to a model's plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor

from bats.catalogue import Rules
from bats.models.terms import Steps, Trees
from bats.ranking.scores import bradley_terry
from bats.running.options import Options
from bats.support.errors import BatsError, unknown_name
from bats.training.additive import AdditiveRegressor, Evidence
from bats.training.pruners import PRUNERS, Pruner
from bats.training.value_table import ValueTable
from bats.training.vectorizer import BatsVectorizer

REGRESSORS = {"additive": AdditiveRegressor, "gb": GradientBoostingRegressor, "rf": RandomForestRegressor}


@dataclass(frozen=True)
class Recipe:
    vectorizer: BatsVectorizer
    pruner: Any
    regressor: Any

    @classmethod
    def of(cls, regressor: Any, pruning: Any, keep: int | None, seed: int, options: Options) -> "Recipe":
        """Estimators from their names. One given ready-made is used as it is."""
        regressor = _named(regressor, REGRESSORS, "regressor", seed)
        if not isinstance(regressor, tuple(REGRESSORS.values())):
            raise BatsError("A model file can hold an AdditiveRegressor, a random forest or gradient boosting.")
        pruner = None if pruning == "none" else _named(pruning, PRUNERS, "pruning strategy", seed)
        if pruner is not None and not hasattr(pruner, "get_support"):
            raise BatsError("A pruner must be a scikit-learn selector, with fit and get_support.")
        additive = isinstance(regressor, AdditiveRegressor)
        if keep is not None and isinstance(pruner, Pruner):
            pruner = clone(pruner).set_params(keep=keep)
        elif keep is not None and additive:
            regressor = clone(regressor).set_params(max_rules=keep)
        elif keep is not None:
            raise BatsError("--keep needs one of the built-in pruning strategies, or the additive regressor.")
        return cls(BatsVectorizer("learned" if additive else "catalogue", options), pruner, regressor)

    def fit(self, measured: ValueTable, evidence: Sequence[Evidence]) -> tuple[float, Steps | Trees]:
        """Learn from the texts that the evidence names, and from no others."""
        used = np.unique(np.concatenate([source.rows.ravel() for source in evidence]))
        evidence = [source._replace(rows=used.searchsorted(source.rows)) for source in evidence]
        measured = measured[used]
        rules = clone(self.vectorizer).fit(measured).rules_
        votes = measured.votes(rules)
        if self.pruner is not None and rules:
            rows, targets = _targets(evidence)
            # Only our own pruners read polarity from signs; chi2 and its like need the paper's binary vectors.
            given = votes[rows] if isinstance(self.pruner, Pruner) else np.abs(votes[rows])
            try:
                kept = clone(self.pruner).fit(given, targets).get_support()
            except ValueError as error:
                raise BatsError(f"{type(self.pruner).__name__} cannot prune these data: {error!s:.200}") from error
            rules, votes = rules.chosen(kept), votes[:, kept]
        if not rules:
            raise BatsError(
                "No rule survived pruning: none follows these labels closely enough. Check the direction of the "
                "scale (--higher easier), or take the best rules however weak they are (--keep 100)."
            )
        if not isinstance(self.regressor, AdditiveRegressor):
            rows, targets = _targets(evidence)
            return _trees(rules, clone(self.regressor).fit(np.abs(votes[rows]), targets))
        fitted = clone(self.regressor).fit_jointly(votes, evidence)
        kept = fitted.coef_ != 0
        if not kept.any():
            raise BatsError("No rule follows these labels. Check that they do not cancel out, or add more texts.")
        return fitted.intercept_, Steps(rules.chosen(kept), (fitted.coef_ * rules.signs)[kept])


def _named(choice: Any, known: dict[str, Any], kind: str, seed: int) -> Any:
    if not isinstance(choice, str):
        return choice
    if choice not in known:
        raise BatsError(unknown_name(kind, choice, known))
    estimator = known[choice]()
    return estimator.set_params(random_state=seed) if "random_state" in estimator.get_params() else estimator


def _targets(evidence: Sequence[Evidence]) -> tuple[np.ndarray, np.ndarray]:
    """Rows and a complexity for each, for the estimators that cannot learn from pairs."""
    rows, targets = [], []
    for source in evidence:
        if source.kind == "judgments":
            texts, (harder, easier) = np.unique(source.rows.T, return_inverse=True)
            rows.append(texts)
            targets.append(bradley_terry(harder, easier, len(texts)))
        else:
            rows.append(source.rows.ravel())
            targets.append(np.tile([1.0, 0.0], len(source.rows)) if source.scores is None else source.scores)
    return np.concatenate(rows), np.concatenate(targets)


def _trees(rules: Rules, ensemble: GradientBoostingRegressor | RandomForestRegressor) -> tuple[float, Trees]:
    trees = [estimator.tree_ for estimator in np.ravel(ensemble.estimators_)]
    if isinstance(ensemble, RandomForestRegressor):
        offset, factor = 0.0, 1 / len(trees)
    else:
        nothing_fires = np.zeros((1, ensemble.n_features_in_), dtype=np.float32)
        factor = ensemble.learning_rate
        from_trees = factor * sum(tree.predict(nothing_fires).item() for tree in trees)
        offset = float(ensemble.predict(nothing_fires).item() - from_trees)
    roots = np.cumsum([0, *(tree.node_count for tree in trees)])[:-1]
    children = []
    for root, tree in zip(roots, trees, strict=True):
        pairs = np.column_stack((tree.children_left, tree.children_right))
        children.append(root + np.where(pairs < 0, np.arange(len(pairs))[:, None], pairs))
    term = Trees(
        rules,
        roots=roots,
        rule=np.concatenate([tree.feature for tree in trees]).clip(min=0),
        children=np.concatenate(children),
        value=factor * np.concatenate([tree.value.ravel() for tree in trees]),
    )
    return offset + term.at_roots, term
