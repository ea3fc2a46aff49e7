"""Why a text gets no score."""

import numpy as np

from bats.measuring import ParsedTexts


def notes(texts: ParsedTexts) -> np.ndarray:
    """For each text, why nothing can be measured in it, or None."""
    found = np.full(len(texts), None)
    for number in np.flatnonzero(~texts.has_words):
        source = texts.batch.sources[number]
        found[number] = "missing text" if source is None else "no words" if source.strip() else "empty text"
    return found


def score_notes(texts: ParsedTexts) -> np.ndarray:
    """For each text, why it gets no score, or None."""
    found = notes(texts)
    found[texts.has_words & _is_foreign(texts)] = "not English"
    return found


def _is_foreign(texts: ParsedTexts) -> np.ndarray:
    return np.zeros(len(texts), bool)
