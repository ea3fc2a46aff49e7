"""`quality`: one score for a rewrite, which needs no reference. `python -m experiments quality` fits its curves."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np
import pandas as pd

from bats.comparing.meaning import COPY

CURVES = Path(__file__).with_name("quality.json")
# The features that each part sums. Each has a curve that only rises, so quality never falls when a feature rises.
PARTS = {
    "meaning": ["precision", "supported"],
    "fluency": ["fluency", "well_formed"],
    "simplicity": ["gain", "rewording", "splits"],
}
PART_COLUMNS = [f"quality_{part}" for part in PARTS]
OF_A_COPY = COPY._asdict() | {"gain": 0}


def quality(features: pd.DataFrame) -> pd.DataFrame:
    """Return `quality` and its three parts, for a table with `gain` and the fields of `Features`.

    Each part is what its features add to the quality of an exact copy of the source.
    """

    def effect(name: str) -> np.ndarray:
        curve = fitted()["curves"][name]
        return np.interp(features[name].astype(float), curve["knots"], curve["heights"])

    parts = pd.DataFrame({f"quality_{part}": sum(map(effect, names)) for part, names in PARTS.items()}, features.index)
    parts.insert(0, "quality", fitted()["copy"] + parts.sum(axis=1, skipna=False))
    return parts


@cache
def fitted() -> dict:
    """Return the quality of a `copy`, each feature's piecewise linear curve in `curves`, and a `hash` of both."""
    content = CURVES.read_text("utf-8")
    return json.loads(content) | {"hash": sha256(content.encode()).hexdigest()[:8]}
