"""Texts measured once, so that any number of folds and rule sets can reuse them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from bats.catalogue import Catalogue, Quantity, Rules
from bats.measuring import ParsedTexts, Part
from bats.models import Shares
from bats.running.options import Setup

_PARTS_AT_ONCE = 4_000


@dataclass(frozen=True, eq=False)
class ValueTable:
    quantities: list[Quantity]
    values: np.ndarray  # a row for each part: each text, or each sentence
    shares: sparse.csr_array  # for each text, the share of its words that each part holds

    @classmethod
    def of(cls, texts: Any, quantities: Sequence[Quantity], unit: Part, setup: Setup) -> "ValueTable":
        job = partial(_measure, setup.catalogue, quantities, unit)
        values, shares = zip(*setup.results(job, texts) or [job(ParsedTexts.of([]))], strict=True)
        return cls(list(quantities), np.concatenate(values), sparse.csr_array(sparse.block_diag(shares)))

    def __len__(self) -> int:
        return int(self.shares.shape[0])

    def __getitem__(self, texts: np.ndarray) -> "ValueTable":
        shares = self.shares[texts]
        parts = np.unique(shares.indices)
        return ValueTable(self.quantities, self.values[parts], shares[:, parts])

    def column(self, quantity: Quantity) -> np.ndarray:
        return self.values[:, self.quantities.index(quantity)]

    def fired(self, rules: Rules, parts: slice = slice(None)) -> np.ndarray:
        return rules.fired(self.values[parts, [self.quantities.index(quantity) for quantity in rules.quantities]])

    def votes(self, rules: Rules) -> np.ndarray:
        """For each text, +1 where a complex rule fires and -1 where a simple one does, averaged over parts."""
        shares = self.shares.tocsc().astype(np.float32)
        votes = np.zeros((len(self), len(rules)), dtype=np.float32)
        for start in range(0, len(self.values), _PARTS_AT_ONCE):
            parts = slice(start, start + _PARTS_AT_ONCE)
            texts = np.unique(shares[:, parts].indices)
            votes[texts] += shares[:, parts][texts] @ self.fired(rules, parts).astype(np.float32)
        return votes * rules.signs.astype(np.float32)


def _measure(
    catalogue: Catalogue, quantities: Sequence[Quantity], unit: Part, texts: ParsedTexts
) -> tuple[np.ndarray, sparse.sparray]:
    parts = texts.split(unit)
    values, _ = catalogue.values(parts, quantities)
    shares = Shares.of(texts, parts)
    places = (shares.owner, np.arange(len(parts)))
    return values, sparse.coo_array((shares.weight, places), shape=(len(texts), len(parts)))
