"""Stretches of text, and the ways to turn them into one number per text.

Each way also remembers which stretches made the number what it is, so a measure states its logic once
and gets both its value and its evidence.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np


@dataclass(frozen=True, eq=False)
class Measurement:
    """One value per text, NaN where it is undefined."""

    values: np.ndarray
    # The units that push the value up (given True) or down (given False), if any do.
    evidence: "Callable[[bool], Units | None]" = lambda high: None

    def __truediv__(self, other: "Measurement | np.ndarray") -> "Measurement":
        below = other.values if isinstance(other, Measurement) else other
        return replace(self, values=self.values / np.where(below == 0, np.nan, below))

    def otherwise(self, value: float) -> "Measurement":
        """The same measurement, with `value` where it is undefined."""
        return replace(self, values=np.where(np.isnan(self.values), value, self.values))


class Units:
    """Tokens, words, sentences or any other stretches of a batch of texts, in reading order.

    Methods that aggregate take an array with one value per unit, and pass over NaN.
    """

    def __init__(
        self, sentence: np.ndarray, owner: np.ndarray, n_texts: int, offsets: Callable[[], np.ndarray]
    ) -> None:
        self.sentence = sentence  # the sentence, of the whole batch, that holds each unit
        self.owner = owner  # and the text
        self.n_texts = n_texts
        self.offsets = offsets  # a start and an end in its sentence; only evidence needs them

    def __len__(self) -> int:
        return len(self.owner)

    def where(self, chosen: np.ndarray) -> "Units":
        """The units that a mask, or an ascending array of positions, picks out."""
        return Units(self.sentence[chosen], self.owner[chosen], self.n_texts, lambda: self.offsets()[chosen])

    def distinct(self, codes: np.ndarray) -> "Units":
        """The first unit with each whole-number code in each text."""
        _, first = np.unique(self.owner * (codes.max(initial=0) + 1) + codes, return_index=True)
        return self.where(np.sort(first))

    def count(self) -> Measurement:
        return Measurement(self._totals(), lambda high: self if high else None)

    def share(self, chosen: np.ndarray) -> Measurement:
        """The fraction of units that the mask picks out."""
        return Measurement(self._totals(chosen), lambda high: self.where(chosen == high)) / self._totals()

    def sum(self, values: np.ndarray) -> Measurement:
        units, values = self._rated(values)
        return Measurement(units._totals(values), lambda high: units._outliers(values, high))

    def mean(self, values: np.ndarray) -> Measurement:
        units, values = self._rated(values)
        return Measurement(units._means(values), lambda high: units._outliers(values, high))

    def max(self, values: np.ndarray) -> Measurement:
        units, values = self._rated(values)
        peaks = units._peaks(values)
        return Measurement(peaks, lambda high: units.where(values == peaks[units.owner]))

    def min(self, values: np.ndarray) -> Measurement:
        lowest = self.max(-values)
        return replace(lowest, values=-lowest.values)

    def median(self, values: np.ndarray) -> Measurement:
        return self.quantile(values, 0.5)

    def quantile(self, values: np.ndarray, fraction: float) -> Measurement:
        """The value that `fraction` of the units stay under, interpolated between neighbours."""
        units, values = self._rated(values)
        counts = np.bincount(units.owner, minlength=self.n_texts)
        ordered = np.append(values[np.lexsort((values, units.owner))], np.nan)
        first = np.where(counts > 0, counts.cumsum() - counts, -1)
        rank = fraction * (counts - 1).clip(min=0)
        below, above = ordered[first + np.floor(rank).astype(int)], ordered[first + np.ceil(rank).astype(int)]
        return Measurement(below + (above - below) * (rank % 1), lambda high: units._outliers(values, high))

    def _rated(self, values: np.ndarray) -> tuple["Units", np.ndarray]:
        values = np.asarray(values, dtype=float)
        rated = ~np.isnan(values)
        return (self, values) if rated.all() else (self.where(rated), values[rated])

    def _totals(self, values: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(self.owner, values, self.n_texts).astype(float)

    def _means(self, values: np.ndarray) -> np.ndarray:
        return (Measurement(self._totals(values)) / self._totals()).values

    def _peaks(self, values: np.ndarray) -> np.ndarray:
        peaks = np.full(self.n_texts, -np.inf)
        np.maximum.at(peaks, self.owner, values)
        return np.where(peaks == -np.inf, np.nan, peaks)

    def _outliers(self, values: np.ndarray, high: bool) -> "Units":
        """The units at least halfway from their text's mean to its highest (or lowest) value."""
        signed = values if high else -values
        peaks = self._peaks(signed)
        halfway = np.minimum((self._means(signed) + peaks) / 2, peaks)
        return self.where(signed >= halfway[self.owner])
