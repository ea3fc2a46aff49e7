"""A column of strings that repeat."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike


@dataclass(frozen=True, eq=False)
class Strings:
    """Entry `i` is `values[codes[i]]`. The values are distinct, so equal strings have equal codes."""

    codes: np.ndarray
    values: list[str]

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Strings":
        seen: dict[str, int] = {}
        codes = [seen.setdefault(string, len(seen)) for string in strings]
        return cls(np.array(codes, dtype=np.intp), list(seen))

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: np.ndarray | slice) -> "Strings":
        return Strings(self.codes[index], self.values)

    def isin(self, *values: str) -> np.ndarray:
        return self.map(frozenset(values).__contains__, bool)

    def map(self, function: Callable[[str], Any], dtype: DTypeLike = float) -> np.ndarray:
        """The result of `function` for each entry, computed once per value."""
        return np.array([function(value) for value in self.values], dtype=dtype)[self.codes]

    def lower(self) -> "Strings":
        return Strings.of([value.lower() for value in self.values])[self.codes]

    def tolist(self) -> list[str]:
        return [self.values[code] for code in self.codes.tolist()]
