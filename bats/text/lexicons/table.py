"""`Lexicon`: a number for each word, in sorted arrays that load quickly and look up many words at once."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from bats.text.lexicons.index import WordIndex

# Texts have their hyphens, apostrophes and spaces normalised, so entries need the same or they would never match.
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
        """Load a lexicon that `write` saved. The file is memory-mapped, so worker processes share one copy."""
        record = np.asarray(np.load(path, mmap_mode="r"))
        lexicon = cls(record["words"], record["values"])
        if lexicon._checksum() != record["checksum"]:
            raise ValueError(f"{path} is damaged")
        return lexicon

    def write(self, path: Path) -> None:
        """Save the lexicon and its checksum as one record of a `.npy` file."""
        fields = {"checksum": np.array(self._checksum(), np.int64), "values": self.values, "words": self.words}
        layout = [(name, array.dtype, array.shape) for name, array in fields.items()]
        np.save(path, np.array(tuple(fields.values()), layout))

    def _checksum(self) -> int:
        return zlib.crc32(self.words.data, zlib.crc32(self.values.data))

    def lookup(self, words: Sequence[str]) -> np.ndarray:
        """The value of each lower-case word; NaN where it is not listed."""
        rows, is_listed = self._index.find(words)
        return np.where(is_listed, self.values[rows], np.nan)

    @cached_property
    def _index(self) -> WordIndex:
        return WordIndex(self.words)
