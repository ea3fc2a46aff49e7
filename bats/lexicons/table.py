"""A number for each word, in sorted arrays that load at once and answer in bulk."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

# Prose is read with one hyphen, one apostrophe and one space, so an entry with another would match nothing.
_AS_IN_PROSE = str.maketrans("\u2010\u2011‘’ʼ\xa0", "--''' ")


@dataclass(frozen=True, eq=False)
class Lexicon:
    words: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, entries: Mapping[str, float]) -> "Lexicon":
        respelt = {word.translate(_AS_IN_PROSE).strip(): value for word, value in entries.items()}
        entries = {word: entries.get(word, value) for word, value in respelt.items()}
        words = np.array([word.encode() for word in entries])
        order = words.argsort()
        # One spare byte, so that a longer word cut to this width matches no entry.
        return cls(words[order].astype(f"S{words.itemsize + 1}"), np.fromiter(entries.values(), float)[order])

    @classmethod
    def read(cls, path: Path) -> "Lexicon":
        with np.load(path) as arrays:  # the archive's checksums expose a damaged file
            return cls(arrays["words"], arrays["values"])

    def write(self, path: Path) -> None:
        np.savez(path, words=self.words, values=self.values)

    def lookup(self, words: Sequence[str]) -> np.ndarray:
        """The value of each lower-case word; NaN where it is not listed."""
        wanted = np.array([word.encode() for word in words], dtype=self.words.dtype)
        found = self.words.searchsorted(wanted).clip(max=len(self.words) - 1)
        return np.where(self.words[found] == wanted, self.values[found], np.nan)
