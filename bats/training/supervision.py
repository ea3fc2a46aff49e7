"""What a model can learn from, or be tested on: rated texts, ordered pairs, or texts alone."""

import hashlib
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from bats.measuring import text_to_score
from bats.models import RatingScale
from bats.support.errors import BatsError

CEFR = ("A1", "A2", "B1", "B2", "C1", "C2")


@dataclass(frozen=True, eq=False)
class Supervision:
    """Rows of evidence. Each names one text, or a harder text and then an easier one."""

    name: str
    kind: Literal["ratings", "parallel", "judgments", "unlabelled"]
    texts: np.ndarray  # with a column for each text of a row
    scores: np.ndarray | None = None  # complexity from 0 to 1, for ratings
    scale: RatingScale | None = None
    groups: np.ndarray | None = None  # rows with the same value stay in one fold
    weight: float = 1.0  # how much a row counts when the additive regressor joins several sources

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, rows: np.ndarray) -> "Supervision":
        columns = {name: getattr(self, name) for name in ("texts", "scores", "groups")}
        return replace(self, **{name: values[rows] for name, values in columns.items() if values is not None})

    @property
    def is_paired(self) -> bool:
        return self.kind in ("parallel", "judgments")

    @property
    def ratings(self) -> np.ndarray:
        """The scores on their own scale."""
        assert self.scale and self.scores is not None
        return self.scale.numbers(self.scores)

    @property
    def digest(self) -> str:
        contents = [*self.texts.ravel(), *(() if self.scores is None else self.scores.round(6).tolist())]
        return hashlib.sha256(ascii(contents).encode()).hexdigest()[:8]

    def without(self, rows: np.ndarray, why: str) -> "Supervision":
        """Leave rows out, and say so."""
        if rows.any():
            warnings.warn(f"{self.name}: left out {rows.sum()} of {len(self)} rows, {why}.", stacklevel=2)
        return self[~rows]


def ratings(
    texts: Iterable[Any],
    scores: Iterable[Any],
    *,
    higher: Literal["harder", "easier"] = "harder",
    levels: Sequence[str] | None = None,
    groups: Iterable[Any] | None = None,
    name: str = "ratings",
    weight: float = 1.0,
) -> Supervision:
    """Texts with a number each, on any scale, or with one of `levels`, easiest first. A1 to C2 need no list."""
    column, given = _column(texts), list(scores)
    if len(given) != len(column):
        raise BatsError(f"{name}: there are {len(column)} texts but {len(given)} ratings.")
    if higher not in ("harder", "easier"):
        raise BatsError(f'"higher" is "harder" or "easier", not "{higher}".')
    levels = levels or (CEFR if is_cefr(given) else ())
    values = _level_numbers(given, levels, name) if levels else _numbers(given, name)
    rated = Supervision(name, "ratings", column[:, None], values, None, _groups(groups), weight)
    rated = rated.without(np.isnan(values), "which have no rating")
    assert rated.scores is not None
    if len(set(rated.scores.tolist())) < 2:
        raise BatsError(f"{name}: every text has the same rating, or none. Is this the right target column?")
    low, high = rated.scores.min(), rated.scores.max()
    if not levels and low >= 0 and high <= 1:
        low, high = 0, 1
    easiest, hardest = (low, high) if higher == "harder" or levels else (high, low)
    scale = RatingScale(float(easiest), float(hardest), tuple(levels))
    return replace(rated, scores=scale.complexity(rated.scores), scale=scale)


def parallel(
    sources: Iterable[Any],
    simplified: Iterable[Any],
    *,
    groups: Iterable[Any] | None = None,
    name: str = "parallel",
    weight: float = 1.0,
) -> Supervision:
    """Texts and their simplifications."""
    return _pairs(
        Supervision(name, "parallel", _columns(sources, simplified, name), None, None, _groups(groups), weight)
    )


def judgments(
    harder: Iterable[Any], easier: Iterable[Any], *, name: str = "judgments", weight: float = 1.0
) -> Supervision:
    """Pairs of unrelated texts, of which a judge found the first harder."""
    return _pairs(Supervision(name, "judgments", _columns(harder, easier, name), weight=weight))


def unlabelled(texts: Iterable[Any], *, name: str = "texts", weight: float = 1.0) -> Supervision:
    """Texts alone, which Snorkel's `LabelModel` rates from the catalogue's votes."""
    return Supervision(name, "unlabelled", _column(texts)[:, None], weight=weight)


def is_cefr(values: Iterable[Any]) -> bool:
    """Whether the values are levels from A1 to C2, or at least begin as such."""
    return next((label.upper() for value in values if (label := _label(value))), "") in CEFR


def _pairs(pairs: Supervision) -> Supervision:
    return pairs.without(pairs.texts[:, 0] == pairs.texts[:, 1], "whose two texts are the same")


def _column(texts: Iterable[Any]) -> np.ndarray:
    return np.array([text_to_score(text) or "" for text in texts], dtype=object)


def _columns(first: Iterable[Any], second: Iterable[Any], name: str) -> np.ndarray:
    sides = _column(first), _column(second)
    if len(sides[0]) != len(sides[1]):
        raise BatsError(f"{name}: one side has {len(sides[0])} texts and the other {len(sides[1])}.")
    return np.column_stack(sides)


def _groups(groups: Iterable[Any] | None) -> np.ndarray | None:
    return None if groups is None else _column(groups)


def _label(value: Any) -> str:
    return (text_to_score(value) or "").strip()


def _numbers(values: list[Any], name: str) -> np.ndarray:
    try:
        numbers = np.array([float(_label(value) or "nan") for value in values])
    except ValueError as error:
        raise BatsError(f"{name}: {error}. For ordered levels, list them easiest first with levels=.") from error
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _level_numbers(values: list[Any], levels: Sequence[str], name: str) -> np.ndarray:
    numbers = {level.strip().casefold(): float(number) for number, level in enumerate(levels)} | {"": np.nan}
    for value in values:
        if _label(value).casefold() not in numbers:
            raise BatsError(f'{name}: "{value}" is not one of the levels {", ".join(levels)}. List all with --levels.')
    return np.array([numbers[_label(value).casefold()] for value in values])
