"""The five ways to prune of appendix A.4 at equal numbers of rules, beside no pruning and Snorkel's own models."""

import warnings
from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from matplotlib.figure import Figure
from sklearn.ensemble import GradientBoostingRegressor

import bats
from bats.catalogue import ABSTAIN, COMPLEX, SIMPLE
from bats.support.errors import import_extra
from bats.support.statistics import bootstrap, pearson, r_squared
from bats.training import PRUNERS, label_model_scores
from experiments.bats_paper import arts
from experiments.output import Results, with_interval

TRAIN, TESTS = "arts3000", ("arts94", "arts300")
SIZES = (10, 25, 50, 100, 218)  # the last is the paper's
BY_SIDE = ("difference", "chi2")  # these see only whether a text is a source or a simplification


def run() -> Results:
    analysis = _analysis()  # first, so that a missing Snorkel wastes no time
    votes, scores = arts.signed(TRAIN), arts.scores(TRAIN)
    is_source = (bats.corpora.load(TRAIN)["side"] == "src").to_numpy(dtype=float)
    masks = {("none", votes.shape[1]): np.ones(votes.shape[1], dtype=bool)}
    for (method, pruner), size in product(PRUNERS.items(), SIZES):
        masks[method, size] = pruner(keep=size).fit(votes, is_source if method in BY_SIDE else scores).get_support()
    models = Parallel(n_jobs=-1, prefer="threads")(
        delayed(GradientBoostingRegressor(random_state=arts.SEED).fit)(arts.fired(TRAIN)[:, mask], scores)
        for mask in masks.values()
    )
    rows = []
    for test in TESTS:
        truth = arts.scores(test)
        for ((method, size), mask), model in zip(masks.items(), models, strict=True):
            predicted = model.predict(arts.fired(test)[:, mask])
            r2 = with_interval("r2", bootstrap(r_squared, truth, predicted))
            rows.append(_row(method, size, test, predicted) | r2)
        for method, predicted in _without_scores(arts.labels(test)):
            note = "No R²: it never sees the scores' scale." if np.ptp(predicted) else "Gives every text one label."
            rows.append(_row(method, votes.shape[1], test, predicted) | {"note": note})
    table = pd.DataFrame(rows)
    return Results({"pruning": table, "pruning-lf-analysis": analysis}, {"pruning": _figure(table)})


def _row(method: str, size: int, test: str, predicted: np.ndarray) -> dict[str, object]:
    r = with_interval("r", bootstrap(pearson, arts.scores(test), predicted))
    return {"method": method, "rules": size, "test": test, **r}


def _without_scores(labels: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
    yield "label model", label_model_scores(arts.labels(TRAIN), apply_to=labels)
    voter = import_extra("snorkel.labeling.model", "snorkel").MajorityLabelVoter()
    yield "majority vote", voter.predict_proba(labels)[:, COMPLEX]
    # Simple rules outnumber complex ones, so the margin says more than the winner.
    yield "share of votes", (labels == COMPLEX).sum(axis=1) / (labels != ABSTAIN).sum(axis=1)


def _analysis() -> pd.DataFrame:
    """Snorkel's summary of each rule on ARTS3000, whose harder half counts as complex."""
    analysis = import_extra("snorkel.labeling", "snorkel").LFAnalysis(arts.labels(TRAIN))
    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # SciPy's, about how Snorkel calls it
        summary = analysis.lf_summary(Y=np.where(arts.scores(TRAIN) > 0.5, COMPLEX, SIMPLE))
    summary = summary.drop(columns="Polarity").rename(columns={"Emp. Acc.": "accuracy"}).rename(columns=str.lower)
    summary["accuracy"] = summary["accuracy"].where(summary["coverage"] > 0)
    return arts.rules()[["rule", "polarity"]].assign(kept=arts.kept()).join(summary)


def _figure(table: pd.DataFrame) -> Figure:
    figure = Figure((11, 4.5), layout="constrained")
    for test, axes in zip(TESTS, figure.subplots(1, 2, sharey=True), strict=True):
        rows = table[table["test"] == test].set_index("method")
        for method, marker in zip(PRUNERS, "osD^v", strict=True):
            axes.plot(rows.loc[method, "rules"], rows.loc[method, "r"], marker=marker, label=method)
        for method, style in {"none": "-", "label model": "--", "share of votes": ":"}.items():
            label = "no pruning" if method == "none" else f"{method} (no scores)"
            axes.axhline(rows.loc[method, "r"], color="dimgrey", linestyle=style, linewidth=1, label=label)
        axes.set(title=f"Tested on {test.upper()}", xlabel="Rules kept", xscale="log")
        axes.set_xticks(SIZES, map(str, SIZES))
        axes.minorticks_off()
    figure.supylabel("Pearson's r with the scores", size=10)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.suptitle("Ways to prune, each followed by gradient boosting on ARTS3000")
    return figure
