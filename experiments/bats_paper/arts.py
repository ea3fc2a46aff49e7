"""The ARTS sets as votes, and the paper's pruning of them."""

from functools import cache

import numpy as np
import pandas as pd

import bats
from bats.training import CorrelationPruner

SETS = ("arts94", "arts300", "arts3000")
POLARITIES = ("simple", "complex")
SEED = 42  # the authors' own, with which their embeddings give Table 3's cells


def rules() -> pd.DataFrame:
    """The catalogue's rules in column order. The polarity has its own column, so interpretations drop it."""
    table = bats.catalogue.load().table()
    return table.assign(interpretation=table["interpretation"].str.replace(r" \((simple|complex)\)$", "", regex=True))


def scores(name: str) -> np.ndarray:
    return bats.corpora.load(name)["score"].to_numpy()


@cache
def labels(name: str) -> np.ndarray:
    return bats.labels(bats.corpora.load(name)["text"], cache=True).to_numpy()


def fired(name: str) -> np.ndarray:
    """The paper's binary vectors, before pruning."""
    return labels(name) != bats.catalogue.ABSTAIN


def signed(name: str) -> np.ndarray:
    """Votes as the pruners take them: +1 for complex and -1 for simple."""
    return fired(name) * bats.catalogue.load().rules.signs


def kept(pruned_on: str = "arts3000") -> np.ndarray:
    """Which rules correlate with the scores at .25 or more, in their own direction."""
    return CorrelationPruner().fit(signed(pruned_on), scores(pruned_on)).get_support()
