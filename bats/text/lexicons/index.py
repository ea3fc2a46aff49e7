"""Finding many words at once in a sorted array of them."""

from collections.abc import Sequence

import numpy as np


class WordIndex:
    """Binary search in sorted UTF-8 words, whose array has a spare byte, so that a longer word matches none.

    Comparing integers is several times as fast as comparing strings, so the search goes by the first eight bytes.
    """

    def __init__(self, words: np.ndarray) -> None:
        self._words, self._prefixes = words, _prefixes(words)

    def find(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return a position for each word, and whether the word is there."""
        wanted, last = np.array(list(map(str.encode, words)), self._words.dtype), len(self._words) - 1
        prefixes = _prefixes(wanted)
        found = self._prefixes.searchsorted(prefixes).clip(max=last)
        is_unsettled = (self._words[found] != wanted) & (self._prefixes[found] == prefixes)
        found[is_unsettled] = self._words.searchsorted(wanted[is_unsettled]).clip(max=last)
        return found, self._words[found] == wanted


def _prefixes(words: np.ndarray) -> np.ndarray:
    return words.astype("S8").view(">u8").astype(np.uint64)
