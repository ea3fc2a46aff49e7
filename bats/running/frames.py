"""A job's results as a pandas DataFrame."""

from typing import Any

import numpy as np
import pandas as pd

from bats.running.jobs import TableJob
from bats.running.options import Setup


def frame(job: TableJob, texts: Any, setup: Setup, *, note: bool = True, signature: str = "") -> pd.DataFrame:
    """One row for each text, under the index of `texts` if it is a Series."""
    blocks = setup.results(job, texts) or [job.empty()]
    names = [name for name in blocks[0].columns if note or name != "note"]
    columns = {name: np.concatenate([block.columns[name] for block in blocks]) for name in names}
    result = pd.DataFrame(columns, index=texts.index if isinstance(texts, pd.Series) else None)
    if signature:
        result.attrs["signature"] = signature
    if not_measured := {name: reason for block in blocks for name, reason in block.not_measured.items()}:
        result.attrs["not_measured"] = not_measured
    return result
