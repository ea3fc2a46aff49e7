"""The two shapes of model. Each turns fired rules into a score that splits exactly into one term a rule."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Additive:
    base: float
    weights: np.ndarray

    def predict(self, fired: np.ndarray) -> np.ndarray:
        return self.base + self.contributions(fired).sum(axis=1)

    def contributions(self, fired: np.ndarray) -> np.ndarray:
        return np.multiply(fired, self.weights, order="C")  # so that a row sums alike in any batch


@dataclass(frozen=True, eq=False)
class Trees:
    """A sum of decision trees, their nodes laid end to end. A leaf leads to itself."""

    offset: float
    roots: np.ndarray
    rule: np.ndarray
    children: np.ndarray  # where each node leads when its rule abstains, and when it fires
    value: np.ndarray  # the tree's mean output over the training texts that reach the node

    @property
    def base(self) -> float:
        return self.offset + float(self.value[self.roots].sum())

    def predict(self, fired: np.ndarray) -> np.ndarray:
        scores = np.full(len(fired), self.base)
        for _, change in self._steps(fired):
            scores += change.sum(axis=1)
        return scores

    def contributions(self, fired: np.ndarray) -> np.ndarray:
        """Each step down a decision path credits its change in value to the rule that it tested."""
        totals = np.zeros(fired.size)
        row_starts = np.arange(len(fired))[:, None] * fired.shape[1]
        for rule, change in self._steps(fired):
            totals += np.bincount((row_starts + rule).ravel(), change.ravel(), fired.size)
        return totals.reshape(fired.shape)

    def _steps(self, fired: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        nodes = np.tile(self.roots, (len(fired), 1))
        while True:
            rule = self.rule[nodes]
            following = self.children[nodes, np.take_along_axis(fired, rule, axis=1).astype(int)]
            if (following == nodes).all():
                return
            yield rule, self.value[following] - self.value[nodes]
            nodes = following
