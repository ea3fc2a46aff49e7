"""What a score means: how sure it is, and how it reads in words or on the user's own scale."""

from dataclasses import dataclass

import numpy as np

LEVELS = ("very easy", "easy", "medium", "hard", "very hard")


def level(complexity: float) -> str | None:
    """The fifth of the scale that a score falls in."""
    return None if np.isnan(complexity) else LEVELS[min(int(complexity * len(LEVELS)), len(LEVELS) - 1)]


@dataclass(frozen=True)
class Interval:
    """How far held-out ratings fell from their scores, for texts of a few lengths."""

    coverage: float
    words: tuple[float, ...]
    margins: tuple[float, ...]

    def __post_init__(self) -> None:
        if not len(self.words) == len(self.margins) > 0:
            raise ValueError("it needs a margin for each length")

    def around(self, complexity: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        margin = np.interp(np.log(words.clip(min=1)), np.log(self.words), self.margins)
        return (complexity - margin).clip(0, 1), (complexity + margin).clip(0, 1)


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
