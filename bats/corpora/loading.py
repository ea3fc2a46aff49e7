"""A corpus by name, as a table."""

import pandas as pd

from bats.corpora import arts, clear
from bats.corpora.registry import available


def load(name: str, split: str | None = None) -> pd.DataFrame:
    available(name)
    if name == "clear":
        table = clear.excerpts()
    else:
        table = arts.texts(name).assign(split="train" if name == "arts3000" else "test")
    return table if split is None else table[table["split"] == split].reset_index(drop=True)
