"""How much of a source's meaning an output keeps: each token is matched with the closest one on the other side."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from bats.comparing.alignment import SHORT_TEXT, align
from bats.comparing.words import Wording
from bats.models.encoder import Encoder

UNRELATED = 0.81  # the mean F score between different rows of ASSET's validation set, which becomes 0

Passage = tuple[str, str]  # of the source, and of the output


def meaning_kept(sources: Sequence[Wording], systems: Sequence[Sequence[Wording]], encoder: Encoder) -> np.ndarray:
    """Rows × systems: from 0 for an unrelated or empty output to 1 for a copy, and NaN for an empty source."""
    rows = [
        [_passages(source, output) for output in outputs] for source, *outputs in zip(sources, *systems, strict=True)
    ]
    distinct = [list(dict.fromkeys(text for passages in row for pair in passages for text in pair)) for row in rows]
    encoded = encoder.encode(text for texts in distinct for text in texts)
    found = np.full((len(sources), len(systems)), np.nan)
    for number, (row, texts) in enumerate(zip(rows, distinct, strict=True)):
        vectors = {text: _unit(tokens.vectors) for text, tokens in zip(texts, islice(encoded, len(texts)), strict=True)}
        if sources[number].words:
            found[number] = [_f_score([(vectors[old], vectors[new]) for old, new in passages]) for passages in row]
    return found


def _passages(source: Wording, output: Wording) -> list[Passage]:
    """Long texts are matched passage by passage, so that the time stays linear."""
    if len(source.sentences) <= SHORT_TEXT:
        return [(source.text, output.text)]
    return [(source.part(old).text, output.part(new).text) for old, new in align(source, output)]


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _f_score(passages: list[tuple[np.ndarray, np.ndarray]]) -> float:
    """The tokens of a passage that was added or removed count as unrelated."""
    cosines = [old @ new.T for old, new in passages]
    if not any(each.size for each in cosines):
        return 0
    precision, recall = (
        np.concatenate([each.max(axis=axis, initial=-1 if each.size else UNRELATED) for each in cosines]).mean()
        for axis in (0, 1)
    )
    score = 2 * precision * recall / (precision + recall)
    return round(float(np.clip((score - UNRELATED) / (1 - UNRELATED), 0, 1)), 4)
