"""Finding texts that nearly repeat others, to keep test data out of training."""

from collections.abc import Iterable

import numpy as np

CELLS = 4_000_000  # similarities held at a time


def near_duplicates(texts: Iterable[str], others: Iterable[str], threshold: float = 0.8) -> np.ndarray:
    """For each text, whether its TF-IDF cosine with any of `others` is above `threshold`."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    texts, others = list(texts), list(others)
    vectors = TfidfVectorizer().fit_transform(texts + others)
    left, right = vectors[: len(texts)], vectors[len(texts) :].T.tocsr()
    step = CELLS // len(others)
    return np.concatenate(
        [
            (left[i : i + step] @ right).max(axis=1).toarray().ravel() > threshold
            for i in range(0, len(texts), step)
        ]
    )
