"""What a score means: how sure it is, and how it reads in words or on the user's own scale."""

from dataclasses import dataclass

import numpy as np

LEVELS = ("very easy", "easy", "medium", "hard", "very hard")
CEFR_LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")


def level(complexity: float) -> str | None:
    """The fifth of the scale that a score falls in."""
    return None if np.isnan(complexity) else LEVELS[min(int(complexity * len(LEVELS)), len(LEVELS) - 1)]


@dataclass(frozen=True)
class Interval:
    """How far held-out ratings fell from their scores.

    Attributes:
        coverage: The share of ratings that fell within the margin.
        words: A few lengths of text.
        margins: The margin at each of those lengths.
        widths: Factors on the margin at evenly spaced scores from 0 to 1. Raters agree more near the ends.
    """

    coverage: float
    words: tuple[float, ...]
    margins: tuple[float, ...]
    widths: tuple[float, ...] = (1.0,)

    def __post_init__(self) -> None:
        if not len(self.words) == len(self.margins) > 0 or not self.widths:
            raise ValueError("it needs a margin for each length")

    def around(self, complexity: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        margin = np.interp(np.log(words.clip(min=1)), np.log(self.words), self.margins)
        margin *= np.interp(complexity, np.linspace(0, 1, len(self.widths)), self.widths)
        return (complexity - margin).clip(0, 1), (complexity + margin).clip(0, 1)


@dataclass(frozen=True)
class CefrScale:
    """How scores read as the levels A1 to C2 of the Common European Framework.

    Attributes:
        cuts: The score of a sentence at which each level gives way to the next.
        stretch: The mean of many sentences is squeezed towards B1, so its distance from B1 is multiplied by this.
    """

    cuts: tuple[float, ...]
    stretch: float = 1.0

    def __post_init__(self) -> None:
        if len(self.cuts) != len(CEFR_LEVELS) - 1 or (np.diff([0, *self.cuts, 1]) <= 0).any():
            raise ValueError("it needs five ascending cuts between 0 and 1")

    def numbers(self, complexity: np.ndarray, sentences: np.ndarray) -> np.ndarray:
        """Levels as numbers around 1 (A1) to 6 (C2), for texts with these scores and so many sentences."""
        as_sentence = np.interp(complexity, [0, *self.cuts, 1], np.arange(0.5, 7))
        middle = 1 + CEFR_LEVELS.index("B1")
        return middle + (as_sentence - middle) * (self.stretch - (self.stretch - 1) / sentences.clip(min=1))

    def levels(self, complexity: np.ndarray, sentences: np.ndarray) -> np.ndarray:
        """The nearest level of each text, or None for one without a score."""
        nearest = np.nan_to_num(self.numbers(complexity, sentences).round().clip(1, len(CEFR_LEVELS)))
        return np.array([None, *CEFR_LEVELS], object)[nearest.astype(int)]


@dataclass(frozen=True)
class RatingScale:
    """The scale that a model's training texts were rated on."""

    easiest: float
    hardest: float
    levels: tuple[str, ...] = ()  # for ordered levels, which count from 0

    def __post_init__(self) -> None:
        ends = (self.easiest, self.hardest)
        if self.easiest == self.hardest or (self.levels and not 0 <= min(ends) < max(ends) < len(self.levels)):
            raise ValueError("its ends do not fit")

    def complexity(self, ratings: np.ndarray) -> np.ndarray:
        return (ratings - self.easiest) / (self.hardest - self.easiest)

    def holds(self, other: "RatingScale") -> bool:
        """Whether `other` looks like ratings on this same scale: it covers much of it and little else."""
        low, high = self.complexity(np.array([other.easiest, other.hardest]))
        return self.levels == other.levels and -0.15 <= low <= high - 0.5 and high <= 1.15

    def numbers(self, complexity: np.ndarray) -> np.ndarray:
        return self.easiest + complexity * (self.hardest - self.easiest)

    def ratings(self, complexity: np.ndarray) -> np.ndarray:
        """Numbers on this scale, or the nearest of its levels."""
        ratings = self.numbers(complexity)
        if not self.levels:
            return ratings
        return np.array([None if np.isnan(rating) else self.levels[round(rating)] for rating in ratings], object)
