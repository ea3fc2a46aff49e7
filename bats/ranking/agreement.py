"""How far judges agree."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

import numpy as np

from bats.ranking.judgments import Judgment, Method, score_judgments


class Agreement(NamedTuple):
    """Two judges on the `pairs` that both judged. What is undefined is NaN."""

    judge: str
    other: str
    pairs: int
    same_choice: float
    kappa: float
    rank_correlation: float  # Spearman's, between the scores from each judge alone


def agreement(judgments: Iterable[Judgment], method: Method = "elo") -> list[Agreement]:
    """The agreement of every two judges."""
    own: dict[str, list[Judgment]] = defaultdict(list)
    choices: dict[str, dict[frozenset[str], bool]] = defaultdict(dict)
    shown_first: dict[frozenset[str], str] = {}  # so that kappa discounts a shared liking for one position
    for judgment in judgments:
        harder, easier = judgment.outcome
        pair = frozenset((harder, easier))
        first = shown_first.setdefault(pair, harder if judgment.first_is_harder else easier)
        choices[judgment.judge][pair] = harder == first
        own[judgment.judge].append(judgment)
    if len(own) < 2:
        return []
    scores = {judge: score_judgments(made, method) for judge, made in own.items()}
    return [
        Agreement(a, b, *_kappa(_shared(choices[a], choices[b])), _spearman(_shared(scores[a], scores[b])))
        for a, b in combinations(own, 2)
    ]


def agreement_by_judge(agreements: Iterable[Agreement]) -> dict[str, list[float]]:
    """Each judge's mean share of same choices, kappa and rank correlation, with those who saw the same pairs."""
    figures = defaultdict(list)
    for each in agreements:
        for judge in (each.judge, each.other) if each.pairs else ():
            figures[judge].append((each.same_choice, each.kappa, each.rank_correlation))
    return {judge: np.ma.masked_invalid(rows).mean(axis=0).filled(np.nan).tolist() for judge, rows in figures.items()}


def _shared(one: dict, other: dict) -> np.ndarray:
    return np.array([(value, other[key]) for key, value in one.items() if key in other])


def _kappa(choices: np.ndarray) -> tuple[int, float, float]:
    if not len(choices):
        return 0, math.nan, math.nan
    observed = float(np.mean(choices[:, 0] == choices[:, 1]))
    one, other = choices.mean(axis=0).tolist()
    chance = one * other + (1 - one) * (1 - other)
    return len(choices), observed, (observed - chance) / (1 - chance) if chance < 1 else math.nan


def _spearman(scores: np.ndarray) -> float:
    from scipy.stats import spearmanr

    varies = len(scores) > 1 and np.ptp(scores, axis=0).all()
    return float(spearmanr(scores[:, 0], scores[:, 1]).statistic) if varies else math.nan
