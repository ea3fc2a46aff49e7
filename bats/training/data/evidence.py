"""Labels as a fit sees them: positions among the texts, and the loss of any scores for those texts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from bats.ranking.scores import bradley_terry

# Fitting works on a scale where ratings have a standard deviation of 1. This sets what a pair means there.
LOG_ODDS_PER_UNIT = {"judgments": 2.5, "parallel": 6.0}


class Evidence(NamedTuple):
    """Positions of texts with their scores; or pairs of positions, the harder first."""

    kind: str
    rows: np.ndarray
    scores: np.ndarray | None = None
    weight: float = 1.0

    def standardised(self) -> "Evidence":
        """The same, with ratings on the scale of fitting."""
        return self if self.scores is None else self._replace(scores=self.scores / (self.scores.std() or 1))

    def loss(self, latent: np.ndarray) -> tuple[float, np.ndarray]:
        """Squared loss for ratings and logistic loss for pairs, with its slope for each text's latent score."""
        own = latent[self.rows]
        if self.scores is None:
            sharpness = LOG_ODDS_PER_UNIT[self.kind]
            upset = sharpness * (own[:, 1] - own[:, 0])
            losses, slopes = np.logaddexp(0, upset), np.outer(sharpness * expit(upset), (-1, 1))
        else:
            errors = own[:, 0] - self.scores
            errors -= errors.mean()  # each source has its own zero
            losses, slopes = errors**2, 2 * errors
        return self.weight * losses.sum(), self.weight * np.bincount(self.rows.ravel(), slopes.ravel(), len(latent))


def among(evidence: Sequence[Evidence], allowed: np.ndarray) -> list[Evidence]:
    """The rows whose texts are all allowed."""
    found = []
    for source in evidence:
        if (kept := allowed[source.rows].all(axis=1)).any():
            scores = None if source.scores is None else source.scores[kept]
            found.append(source._replace(rows=source.rows[kept], scores=scores))
    return found


def texts_in(evidence: Sequence[Evidence]) -> np.ndarray:
    """The positions of the texts that the evidence names, in ascending order."""
    return np.unique(np.concatenate([source.rows.ravel() for source in evidence]))


def targets(evidence: Sequence[Evidence]) -> tuple[np.ndarray, np.ndarray]:
    """Positions of texts and a complexity for each, for what cannot learn from pairs."""
    rows, values = [], []
    for source in evidence:
        if source.kind == "judgments":
            texts, (harder, easier) = np.unique(source.rows.T, return_inverse=True)
            rows.append(texts)
            values.append(bradley_terry(harder, easier, len(texts)))
        else:
            rows.append(source.rows.ravel())
            values.append(np.tile([1.0, 0.0], len(source.rows)) if source.scores is None else source.scores)
    return np.concatenate(rows), np.concatenate(values)
