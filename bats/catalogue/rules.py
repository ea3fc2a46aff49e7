"""Rules, and the one array operation that applies any number of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

ABSTAIN, SIMPLE, COMPLEX = -1, 0, 1

Comparison = Literal["<=", "<", ">=", ">"]
Polarity = Literal["simple", "complex"]

IN_WORDS: dict[Comparison, str] = {"<=": "at most", "<": "under", ">=": "at least", ">": "over"}
_OPPOSITE: dict[Comparison, Comparison] = {"<=": ">", "<": ">=", ">=": "<", ">": "<="}


@dataclass(frozen=True)
class Quantity:
    """A measure with its arguments: one column of numbers."""

    measure: str
    arguments: tuple[tuple[str, str | int | float], ...] = ()

    @property
    def name(self) -> str:
        """Such as `rare_words(10000)`."""
        values = ", ".join(str(value) for _, value in self.arguments)
        return f"{self.measure}({values})" if values else self.measure


@dataclass(frozen=True)
class Feature:
    """A trait of simple text, as the literature names it."""

    name: str
    category: str = ""
    subcategory: str = ""
    citation: str = ""
    advice: str = ""


@dataclass(frozen=True)
class Rule:
    """A labeling function: it votes its polarity when its quantity passes the threshold, or else abstains."""

    name: str
    quantity: Quantity
    comparison: Comparison
    threshold: float
    polarity: Polarity
    feature: Feature
    interpretation: str = ""
    published_name: str = ""

    @property
    def vote(self) -> int:
        """Its label when it fires: 0 for simple, 1 for complex."""
        return COMPLEX if self.polarity == "complex" else SIMPLE

    def condition(self, fired: bool = True) -> str:
        """In words, what is true of a value that fires the rule, or of one that does not."""
        return f"{IN_WORDS[self.comparison if fired else _OPPOSITE[self.comparison]]} {self.threshold:g}"


@dataclass(frozen=True)
class Candidate:
    """A quantity whose thresholds are to be learned from data."""

    quantity: Quantity
    harder: Literal["more", "less", "unknown"]
    feature: Feature


class Rules(tuple[Rule, ...]):
    """Rules in the order of their columns."""

    @cached_property
    def names(self) -> list[str]:
        """The name of each rule."""
        return [rule.name for rule in self]

    @cached_property
    def quantities(self) -> list[Quantity]:
        """What the rules compare, each once."""
        return list(dict.fromkeys(rule.quantity for rule in self))

    @cached_property
    def signs(self) -> np.ndarray:
        """+1 for each complex rule and -1 for each simple one."""
        return np.array([1 if rule.polarity == "complex" else -1 for rule in self])

    def fired(self, values: np.ndarray) -> np.ndarray:
        """Which rules fire, given a column of values for each of `quantities`. NaN fires none."""
        columns, sides, bounds = self._thresholds
        return values[:, columns] * sides >= bounds

    def votes(self, values: np.ndarray) -> np.ndarray:
        """The Snorkel label matrix."""
        return self.fired(values) * self._labels + np.int8(ABSTAIN)

    def chosen(self, mask: Sequence[bool] | np.ndarray) -> "Rules":
        """The rules that a mask picks out."""
        return Rules(rule for rule, kept in zip(self, mask, strict=True) if kept)

    @cached_property
    def _labels(self) -> np.ndarray:
        return np.array([rule.vote - ABSTAIN for rule in self], dtype=np.int8)

    @cached_property
    def _thresholds(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each comparison rewritten as `side * value >= bound`."""
        column = {quantity: number for number, quantity in enumerate(self.quantities)}
        sides = np.array([1.0 if ">" in rule.comparison else -1.0 for rule in self])
        bounds = sides * [rule.threshold for rule in self]
        strict = np.array(["=" not in rule.comparison for rule in self], dtype=bool)
        columns = np.array([column[rule.quantity] for rule in self], dtype=int)
        return columns, sides, np.where(strict, np.nextafter(bounds, np.inf), bounds)
