"""What the readers of parallel corpora share."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd


def first_seen(pairs: pd.DataFrame) -> np.ndarray:
    """The rule behind Table 2 of BATS: a pair is kept if neither text came earlier on its side."""
    return ~(pairs["source"].duplicated() | pairs["simplified"].duplicated()).to_numpy()


def tidied(pairs: pd.DataFrame, mend: Callable[[str], str]) -> pd.DataFrame:
    """Both sides mended alike, and a column `kept` that goes by the texts as published."""
    mend = cache(mend)  # a source comes once for each of its simplifications
    return pairs.reset_index(drop=True).assign(
        kept=first_seen(pairs),
        source=[mend(text) for text in pairs["source"]],
        simplified=[mend(text) for text in pairs["simplified"]],
    )
