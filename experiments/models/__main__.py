"""Rebuild the built-in models: `python -m experiments.models [paper] [default]`."""

import sys

import numpy as np
import pandas as pd

import bats
from bats import corpora
from bats.models import BUILT_IN, BUILT_IN_FOLDER
from bats.training import AdditiveRegressor, Supervision, judgments, parallel, ratings

RESERVED = ("arts94", "arts300", "clear", "onestopenglish-articles", "onestopenglish-sentences")


def paper() -> bats.Model:
    """As in the paper: pruned by correlation on ARTS3000, then gradient boosting with default settings."""
    return bats.train("arts3000", regressor="gb", pruning="correlation", against=["fkgl"], name="paper")


def default() -> bats.Model:
    return bats.train(*default_sources(), regressor=AdditiveRegressor(alpha=1800), against=["fkgl"], name="default")


def default_sources() -> list[Supervision]:
    """The training data, less every near-duplicate of a test text. Cross-validation on it chose the weights."""
    arts, judged = corpora.load("arts3000"), corpora.judgments("arts3000")
    harder, easier = (arts["text"][judged[side]] for side in ("harder", "easier"))
    clear, pairs = corpora.load("clear", "train"), corpora.load("onestopenglish-sentences", "train")
    # ASSET's test sentences stay out, since METAeval and SimpEval rate simplifications of them.
    asset = corpora.all_pairs("asset").query("kept and part == 'valid' and source != simplified")
    pairs = pairs.query("source != simplified")
    sources = [
        ratings(arts["text"], arts["score"], name="arts3000"),
        ratings(clear["text"], clear["score"], name="clear:train", weight=3.3),
        judgments(harder, easier, name="arts3000:judgments", weight=0.8),
        parallel(pairs["source"], pairs["simplified"], groups=pairs["title"], name="onestopenglish-sentences:train"),
        parallel(asset["source"], asset["simplified"], name="asset", weight=0.5),
    ]
    texts = pd.unique(np.concatenate([source.texts.ravel() for source in sources]))
    tainted = set(texts[corpora.near_duplicates(texts, _test_texts())])
    return [source[np.array([tainted.isdisjoint(row) for row in source.texts])] for source in sources]


def _test_texts() -> list[str]:
    """With each line of the articles too, since ARTS took single sentences and paragraphs from them."""
    tables = (corpora.load(name, "test").filter(["text", "source", "simplified"]) for name in RESERVED)
    texts = [text for table in tables for text in table.to_numpy().ravel()]
    articles = corpora.load("onestopenglish-articles", "test")["text"]
    return texts + [line for article in articles for line in article.splitlines() if line.strip()]


if __name__ == "__main__":
    for name in sys.argv[1:] or reversed(BUILT_IN):
        model = {"paper": paper, "default": default}[name]()
        model.save(BUILT_IN_FOLDER / f"{name}.json")
        print(f"{model.signature}\n{len(model.rules)} rules\n{pd.DataFrame(model.quality).to_string(index=False)}\n")
