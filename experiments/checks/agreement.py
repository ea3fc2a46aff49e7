"""Cohen's kappa between our votes on ARTS94 and the authors', with each feature's rules pooled."""

import numpy as np
import pandas as pd
from sklearn.metrics import cohen_kappa_score

import bats
from bats.catalogue import ABSTAIN
from experiments.output import Results

# Features that are meant to differ. docs/reproducing.md says how.
DEPARTURES = {
    "few infrequent words": "punctuation",
    "few long words": "counting",
    "few past perfect verbs": "past perfect",
    "few words per sentence": "counting",
    "grammatical correctness": "grammar",
    "high average distance between consecutive entities": "entity distance",
    "high Flesch reading ease": "counting",
    "high imageability": "lexicon",
    "high percentage of vocabulary learned in initial stages of foreign language learning": "direction, lexicon",
    "low avg distance between all pairs of same entities": "entity gap",
    "low depth of the syntactic tree": "depth",
    "low Flesch-Kincaid Grade Level Index": "counting",
    "low number of cases with max distance between 2 appearances of same entity": "entity gap",
    "no conditional clauses": "conditionals",
    "no passive voice": "passive",
    "short sentences": "counting",
}


def run() -> Results:
    ours = bats.labels(bats.corpora.load("arts94")["text"], cache=True).to_numpy() != ABSTAIN
    theirs = bats.corpora.published_votes("arts94") != ABSTAIN
    rows = []
    for feature, rules in bats.catalogue.load().table().groupby("feature", sort=False):
        first, second = ours[:, rules.index].ravel(), theirs[:, rules.index].ravel()
        kappa = cohen_kappa_score(first, second) if (first | second).any() else np.nan
        rows.append((feature, len(rules), kappa, (first == second).mean(), DEPARTURES.get(feature)))
    table = pd.DataFrame(rows, columns=["feature", "rules", "kappa", "same_votes", "departure"])
    return Results({"agreement": table.sort_values("kappa", ascending=False, kind="stable")})
