"""Learned values for any word: looked up for the listed ones, and estimated from spelling for the rest."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from bats.models.table import Table
from bats.text.lexicons.index import WordIndex

BUCKETS = 2**14  # the number of hash buckets for character n-grams
LONGEST_KEY = 24
ADDRESS_KEY = "www"

_ADDRESS = re.compile(r"://|^www\.|@.*\.|\.[a-z]{2,3}/")
_JOINTS = re.compile(r"[-–/_]+")
_DIGIT = re.compile(r"\d")


@lru_cache(maxsize=2**16)
def keys(word: str) -> tuple[str, ...]:
    """Return a lower-case word's lookup keys: one for each part of a compound, without accents, and digits as 0.

    >>> keys("café's"), keys("covid-19")
    (('cafe',), ('covid', '00'))
    """
    if word.isascii() and word.isalpha():  # most words, so this saves much time
        return (word[:LONGEST_KEY],)
    if _ADDRESS.search(word):
        return (ADDRESS_KEY,)
    if not word.isascii():
        word = "".join(each for each in unicodedata.normalize("NFKD", word) if not unicodedata.combining(each)) or word
    halves = _JOINTS.split(_DIGIT.sub("0", word.removesuffix("'s")))
    return tuple(half[:LONGEST_KEY] for half in halves if half) or (word[:LONGEST_KEY],)


@lru_cache(maxsize=2**13)
def spelling(key: str) -> list[int]:
    """Return the hash buckets of a key's spelling features: its length, and its character n-grams of sizes 2 to 4."""
    marked = f"<{key}>".encode()
    runs = [marked[start : start + size] for size in (2, 3, 4) for start in range(len(marked) - size + 1)]
    return [zlib.crc32(run) % BUCKETS for run in (b"length %d" % len(key), *runs)]


@dataclass(frozen=True)
class WordTable:
    """A row of learned values for each word. Each is quantised to a byte, so 100,000 words load in milliseconds."""

    table: Table

    def __post_init__(self) -> None:
        listed, columns = self.table["levels"].shape
        shapes = [self.table[name].shape for name in ("keys", "low", "step", "by_spelling", "unlisted")]
        if shapes != [(listed,), (columns,), (columns,), (BUCKETS, columns), (columns,)] or not listed:
            raise ValueError("its table of words does not hold together")

    def __getstate__(self) -> dict[str, Table]:
        return {"table": self.table}  # the index is larger than the table, and quick to build again

    @classmethod
    def of(
        cls, listed: Sequence[str], values: np.ndarray, by_spelling: np.ndarray, unlisted: np.ndarray
    ) -> "WordTable":
        """Build a table from the `values` of the `listed` keys.

        Any other key gets the intercept `unlisted`, plus the row of `by_spelling` for each of its hash buckets.
        """
        encoded = np.array([key.encode() for key in listed])
        order = encoded.argsort()
        low, step = values.min(axis=0), np.ptp(values, axis=0).clip(min=1e-9) / 255
        table = Table.of(
            keys=encoded[order].astype(f"S{encoded.itemsize + 1}"),  # a longer key, cut to this width, matches none
            levels=((values[order] - low) / step).round().astype(np.uint8),
            low=low.astype(float),
            step=step.astype(float),
            by_spelling=by_spelling.astype(np.float16),
            unlisted=unlisted.astype(float),
        )
        return cls(table)

    def stored(self) -> dict[str, str]:
        return self.table.stored()

    @classmethod
    def restored(cls, entry: dict[str, str]) -> "WordTable":
        return cls(Table.restored(entry))

    @property
    def columns(self) -> int:
        return len(self.table["low"])

    @property
    def listed(self) -> list[str]:
        return [key.decode() for key in self.table["keys"].tolist()]

    def values(self, wanted: Sequence[str]) -> np.ndarray:
        """Return a row of values for each key: looked up if the key is listed, or else estimated from its spelling."""
        (rows, is_listed), low, step = self._index.find(wanted), self.table["low"], self.table["step"]
        values = low + step * self.table["levels"].take(rows, axis=0)
        if unlisted := np.flatnonzero(~is_listed).tolist():
            buckets = [spelling(wanted[row]) for row in unlisted]
            starts = np.cumsum([0, *map(len, buckets[:-1])])
            by_bucket = self.table["by_spelling"][np.fromiter(chain.from_iterable(buckets), int)]
            values[unlisted] = self.table["unlisted"] + np.add.reduceat(by_bucket.astype(float), starts)
        return values.clip(low, low + 255 * step)

    @cached_property
    def _index(self) -> WordIndex:
        return WordIndex(self.table["keys"])

    def of_words(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return the values of all the lower-case words' `keys`, and each word's first row, for `ufunc.reduceat`."""
        found = list(map(keys, words))
        counts = np.fromiter(map(len, found), int, len(found))
        return self.values(list(chain.from_iterable(found))), counts.cumsum() - counts
