"""The built-in models on the test data, beside the formulas; and the properties that `default` promises."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

import bats
from bats import corpora
from bats.training import Supervision, parallel
from experiments.output import Results

RATED = {"arts94": "r2", "arts300": "r2", "clear": "r"}
OTHER_DOMAINS = ("automets", "simpa")


def run() -> Results:
    report = bats.evaluate(*RATED, *_pairs(), against=("paper", "fkgl", "nerf"), cache=True)
    wanted = report["data"].str.removesuffix(":test").map(RATED).fillna("accuracy")
    accuracy = report[report["metric"] == wanted].rename(columns={"low": "value_low", "high": "value_high"})
    properties = pd.DataFrame(_properties(), columns=["property", "data", "value"])
    return Results({"accuracy": accuracy, "properties": properties})


def _pairs() -> Iterator[Supervision]:
    for levels, pairs in _changed(corpora.load("onestopenglish-sentences", "test")).groupby("levels"):
        yield parallel(pairs["source"], pairs["simplified"], name=str(levels))
    arts = corpora.load("arts3000")["text"]  # it drew texts from these corpora
    for name in OTHER_DOMAINS:
        pairs = _changed(corpora.load(name))
        seen = corpora.near_duplicates(pairs["source"], arts) | corpora.near_duplicates(pairs["simplified"], arts)
        yield parallel(pairs["source"][~seen], pairs["simplified"][~seen], name=name)


def _changed(pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs.query("source != simplified and simplified != ''")


def _properties() -> Iterator[tuple[str, str, float]]:
    for name in RATED:
        rated = corpora.load(name, "test")
        texts, scored = rated["text"], bats.score(rated["text"], interval=True, cache=True)
        yield "Texts turned away as not English", name, scored["complexity"].isna().mean()
        truth = _on_our_scale(rated["score"]) if name == "clear" else rated["score"]
        yield "Ratings inside the 90% interval", name, truth.between(scored["low"], scored["high"]).mean()
        changes = {"lower-cased": texts.str.lower(), "upper-cased": texts.str.upper()}
        for change, changed in changes.items():
            yield f"Mean shift when {change}", name, _shifts(changed, scored).mean()
        yield "Largest shift when repeated ten times", name, _shifts((texts[:100] + "\n\n") * 10, scored).max()


def _shifts(texts: pd.Series, before: pd.DataFrame) -> pd.Series:
    return (bats.score(texts, cache=True)["complexity"] - before["complexity"]).abs()


def _on_our_scale(ratings: pd.Series) -> pd.Series:
    """CLEAR has a scale of its own. A line fitted on its training rows brings it to ours."""
    train = corpora.load("clear", "train")
    scores = bats.score(train["text"], cache=True)["complexity"].dropna()
    slope, offset = np.polyfit(scores, train["score"][scores.index], 1)
    return (ratings - offset) / slope
