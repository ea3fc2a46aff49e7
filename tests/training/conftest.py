import pandas as pd
import pytest


@pytest.fixture(scope="session")
def pairs(rated):
    ordered = rated.drop_duplicates("text").sort_values("score")["text"].to_numpy()
    return pd.DataFrame({"source": ordered[-60:], "simplified": ordered[:60]})
