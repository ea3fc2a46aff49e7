"""A dictionary-encoded (categorical) column of strings."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import DTypeLike

Value = TypeVar("Value", bound=Hashable)


def dictionary_encode(values: Iterable[Value]) -> tuple[np.ndarray, list[Value]]:
    """Return each value's index among the distinct values, and those in the order that they first come."""
    indexes: dict[Value, int] = defaultdict(count().__next__)
    return np.fromiter(map(indexes.__getitem__, values), np.intp), list(indexes)


@dataclass(frozen=True, eq=False)
class Strings:
    """A column of strings, such as `tokens.pos`. Compare and index it as you would a NumPy array.

    Each distinct string is stored once, so a test or a function runs once for it, however often it comes.

    Attributes:
        codes: A whole number for each entry. Equal strings have equal codes.
        values: The distinct strings: entry `i` is `values[codes[i]]`.

    >>> words = Strings.of(["The", "cat", "saw", "the", "dog"])
    >>> (words.lower() == "the").tolist()
    [True, False, False, True, False]
    >>> words[words.isin("cat", "dog")].tolist()
    ['cat', 'dog']
    >>> words.map(str.istitle, bool).tolist()
    [True, False, False, False, False]
    """

    codes: np.ndarray
    values: list[str]

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Strings":
        """A column of these strings, in their order."""
        return cls(*dictionary_encode(strings))

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[str]:
        return iter(self.tolist())

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.values, dtype=dtype or object)[self.codes]

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: np.ndarray | slice) -> "Strings": ...
    def __getitem__(self, index: Any) -> Any:
        codes = self.codes[index]
        return Strings(codes, self.values) if codes.ndim else self.values[codes]

    def __eq__(self, other: Any) -> np.ndarray:  # type: ignore[override]
        if isinstance(other, Strings | np.ndarray):
            return np.asarray(self) == np.asarray(other)
        if not isinstance(other, str):
            raise TypeError(f"a column of strings cannot equal {other!r}. Give one string, or several to isin()")
        return self.isin(other)

    def __ne__(self, other: Any) -> np.ndarray:  # type: ignore[override]
        return ~(self == other)

    def isin(self, *values: str | Iterable[str]) -> np.ndarray:
        """Return a mask of the entries that are among `values`, given one by one or as a list or set."""
        wanted: set[str] = set()
        for value in values:
            wanted.update([value] if isinstance(value, str) else value)
        if set(map(type, values)) - {str} and not all(isinstance(each, str) for each in wanted):
            raise TypeError(f"isin() takes strings, not {values!r}")
        return np.fromiter(map(wanted.__contains__, self.values), bool, len(self.values))[self.codes]

    def map(self, function: Callable[[str], Any], dtype: DTypeLike = float) -> np.ndarray:
        """The result of `function` for each entry. For a mask, give `bool` as the `dtype`."""
        return np.array(list(map(function, self.values)), dtype=dtype)[self.codes]

    def lower(self) -> "Strings":
        """The same column in lower case."""
        return Strings.of(map(str.lower, self.values))[self.codes]

    def tolist(self) -> list[str]:
        """The entries, as Python's strings."""
        return [self.values[code] for code in self.codes.tolist()]
