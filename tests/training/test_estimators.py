import numpy as np
import pandas as pd
import pytest
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import bats
from bats.training import (
    PRUNERS,
    AdditiveRegressor,
    BatsVectorizer,
    CorrelationPruner,
    DifferencePruner,
    PermutationPruner,
)


def test_a_pipeline_works_in_a_grid_search_with_pandas_output(rated):
    pipeline = make_pipeline(BatsVectorizer("learned"), CorrelationPruner(), AdditiveRegressor(alpha=30))
    pipeline.set_output(transform="pandas")
    search = GridSearchCV(pipeline, {"correlationpruner__keep": [1, 100]}, cv=2).fit(rated["text"], rated["score"])
    assert search.best_params_ == {"correlationpruner__keep": 100}
    assert search.best_score_ > 0.8
    votes = search.best_estimator_[:-1].transform(rated["text"].tail(2))
    assert votes.index.tolist() == [158, 159]
    assert set(votes.columns) < set(search.best_estimator_[0].rules_.names)


@pytest.mark.parametrize(("name", "regressor"), [("gb", GradientBoostingRegressor), ("rf", RandomForestRegressor)])
def test_a_tree_model_predicts_what_scikit_learn_does(rated, prose, name, regressor):
    model = bats.train(rated, regressor=name, folds=0)
    targets = model.scale.complexity(rated["score"])
    fitted = regressor(random_state=0).fit(bats.vectors(rated["text"], model), targets)
    expected = fitted.predict(bats.vectors(prose, model)).clip(0, 1)
    np.testing.assert_allclose(bats.score(prose, model)["complexity"], expected)


def test_correlation_pruning_wants_the_right_sign():
    complexity = np.array([0, 0.2, 0.8, 1])
    # A complex rule that is right, one that is wrong, a simple rule of each kind, and one that always fires.
    votes = np.array([[0, 1, -1, 0, 1], [0, 1, -1, 0, 1], [1, 0, 0, -1, 1], [1, 0, 0, -1, 1]])
    assert CorrelationPruner().fit(votes, complexity).get_support().tolist() == [True, False, True, False, False]


def test_the_closed_form_of_permutation_importance_matches_real_shuffles():
    random = np.random.default_rng(0)
    X = (random.random((4_000, 4)) > 0.5).astype(float)
    y = X @ [0, 0.5, 1, 2] + random.normal(0, 0.1, len(X))
    exact, shuffled = (PermutationPruner(estimator=each).fit(X, y).scores_ for each in (None, Ridge(alpha=300)))
    np.testing.assert_allclose(exact, shuffled, rtol=0.1, atol=0.005)


def test_the_additive_regressor_keeps_to_its_budget_and_signs(rated):
    votes = BatsVectorizer("learned").fit_transform(rated["text"])
    weights = AdditiveRegressor(max_rules=12).fit(votes, rated["score"]).coef_
    assert weights.min() == 0
    assert 0 < np.count_nonzero(weights) <= 12


@pytest.mark.parametrize("shift", [0, 10])
def test_signs_are_a_parameter_and_not_a_guess(shift):
    x = np.linspace(-1, 1, 50)
    X, y = np.column_stack((x + shift, np.cos(9 * x) + shift)), -x
    assert AdditiveRegressor(signed=False).fit(X, y).coef_ == pytest.approx([-1, 0], abs=0.02)
    with pytest.warns(match="signed=False"):
        assert AdditiveRegressor(signed=True).fit(X, y).coef_[0] == 0
    for pruner in (CorrelationPruner, DifferencePruner):
        assert pruner(keep=1, signed=False).fit(X, y).get_support().tolist() == [True, False]
        assert pruner(keep=1, signed=True).fit(X, y).get_support().tolist() == [False, True]


def test_binary_vectors_are_not_taken_for_signed_votes_in_silence(rated):
    with pytest.warns(match="signed=False"):
        AdditiveRegressor().fit(bats.vectors(rated["text"], "paper"), rated["score"])


def test_the_vectorizer_keeps_the_index_beside_other_columns(rated):
    shuffled = rated.sample(20, random_state=0)
    both = ColumnTransformer([("bats", BatsVectorizer(), "text")], remainder="passthrough")
    found = both.set_output(transform="pandas").fit_transform(shuffled)
    pd.testing.assert_index_equal(found.index, shuffled.index)
    pd.testing.assert_frame_equal(found, both.transform(shuffled))


@parametrize_with_checks([AdditiveRegressor(alpha=1), AdditiveRegressor(), *(pruner() for pruner in PRUNERS.values())])
@pytest.mark.filterwarnings("ignore:Columns that fall")
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)
