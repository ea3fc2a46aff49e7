"""The tables of a comparison."""

from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from bats.comparing import report
from bats.comparing.profiles import Profiles
from bats.comparing.significance import holm, mean_change, p_values

ROUNDING = 1e-9  # a smaller change is none


class Comparison:
    """A change is after minus before, so below 0 is simpler. Means are over the pairs with both scores."""

    def __init__(
        self, source: Profiles, systems: dict[str, Profiles], signature: str, seed: int, index: pd.Index | None
    ) -> None:
        self._source, self._systems, self._seed, self._index = source, systems, seed, index
        self.signature = signature

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each system."""
        rows = [self._summarise(system.texts) for system in self._systems.values()]
        return pd.DataFrame(rows, index=pd.Index(list(self._systems), name="system"))

    @cached_property
    def features(self) -> pd.DataFrame:
        """A row for each feature that moved, largest first. A system's column adds up to its `change`."""
        moved = pd.DataFrame({name: (s.features - self._source.features).mean() for name, s in self._systems.items()})
        largest = moved.abs().max(axis=1).sort_values(ascending=False, kind="stable")
        return moved.loc[largest.index[largest > 1e-12]].rename_axis("feature")

    @cached_property
    def significance(self) -> pd.DataFrame:
        """A row for each two systems. A `difference` below 0 means that `system` is simpler than `other`."""
        scored = self._source.texts["complexity"].notna()
        scores = {name: system.texts["complexity"].where(scored).to_numpy() for name, system in self._systems.items()}
        pairs = list(combinations(scores, 2))
        rows = [(one, other, *mean_change(scores[other], scores[one], self._seed)) for one, other in pairs]
        table = pd.DataFrame(rows, columns=["system", "other", "difference", "low", "high"])
        differences = np.array([scores[one] - scores[other] for one, other in pairs]).reshape(len(pairs), len(scored))
        p = p_values(differences, self._seed) if pairs else np.zeros(0)
        return table.assign(pairs=np.isfinite(differences).sum(axis=1), p=p, p_holm=holm(p))

    @cached_property
    def texts(self) -> pd.DataFrame:
        """A row for each system and text, under the source's index if it is a Series. `row` counts from 1."""
        before = self._source.texts
        tables = [
            pd.DataFrame(
                {
                    "system": name,
                    "row": before.index + 1,
                    "source": before["text"],
                    "output": system.texts["text"],
                    "complexity_before": before["complexity"],
                    "complexity_after": system.texts["complexity"],
                    "change": self._change(system.texts),
                    "source_note": before["note"],
                    "output_note": system.texts["note"],
                }
            ).set_axis(before.index if self._index is None else self._index)
            for name, system in self._systems.items()
        ]
        return pd.concat(tables)

    @property
    def cautions(self) -> list[str]:
        """A sentence for each side with texts that have no score, and so are missing from the means."""
        found = []
        for name, side in [("the source", self._source), *((f'"{n}"', side) for n, side in self._systems.items())]:
            notes = side.texts["note"].dropna()
            if len(notes):
                found.append(
                    f"In {name}, {len(notes):,} of {len(side.texts):,} texts got no score "
                    f"({', '.join(notes.unique())}; first in row {notes.index[0] + 1:,}). The means leave them out."
                )
        return found

    def to_html(self) -> str:
        """A whole page that needs no other file and no script."""
        return report.as_html(self, "page.html")

    def _repr_html_(self) -> str:
        return report.as_html(self, "inline.html")

    def __repr__(self) -> str:
        return report.as_terminal(self)

    def _change(self, after: pd.DataFrame) -> pd.Series:
        change = after["complexity"] - self._source.texts["complexity"]
        return change.mask(change.abs() < ROUNDING, 0.0)

    def _summarise(self, after: pd.DataFrame) -> dict[str, Any]:
        before, changes = self._source.texts, self._change(after).dropna()
        change, low, high = mean_change(before["complexity"].to_numpy(), after["complexity"].to_numpy(), self._seed)
        means = {
            f"{column}_{when}": side.loc[changes.index, column].mean()
            for column in ("complexity", "simple_rules", "complex_rules")
            for when, side in (("before", before), ("after", after))
        }
        return {
            "pairs": len(changes),
            "change": change,
            "low": low,
            "high": high,
            "simpler": (changes < 0).mean(),
            "unchanged": (changes == 0).mean(),
            "harder": (changes > 0).mean(),
            **means,
            # Over every row, so that an empty output counts as the deletion that it is.
            "length_ratio": after["words"].sum() / (before["words"].sum() or np.nan),
            "unscored_sources": int(before["complexity"].isna().sum()),
            "unscored_outputs": int(after["complexity"].isna().sum()),
        }
