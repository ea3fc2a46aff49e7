"""How `gain` and `meaning` follow people's ratings of system outputs. Neither was fitted to them."""

import warnings

import pandas as pd

import bats
from experiments.checks.simplification import correlation
from experiments.output import Results, with_interval

CORPORA = ("metaeval", "simpeval")
RATINGS = ["simplicity", "meaning"]


def run() -> Results:
    rows = []
    for corpus in CORPORA:
        pairs = bats.corpora.all_pairs(corpus).dropna(subset=RATINGS)
        with warnings.catch_warnings(action="ignore"):  # a few outputs have no score
            texts = bats.compare(pairs["source"], pairs["simplified"], meaning=True).texts
        measures = {"gain": texts["gain"], "fall": -texts["change"], "meaning": texts["meaning"]}
        for rating in RATINGS:
            for name, values in measures.items():
                r = with_interval("r", correlation(values, pairs[rating], pairs["source"]))
                rows.append({"corpus": corpus, "rating": rating, "measure": name, "pairs": values.count(), **r})
    return Results({"judged": pd.DataFrame(rows)})
