"""The training data as matrices, with a row for each distinct sentence."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA

import bats
from bats import corpora
from bats.catalogue import Quantity
from bats.measuring.batch import unshouted
from bats.text import words
from experiments.models import data
from experiments.models.data import Source
from experiments.models.transformations import transformed
from experiments.models.vectors import SENTENCE_ENCODER, mean_vectors
from experiments.models.words import Vocabulary

SENTENCES_A_BATCH = 2_000
COMPONENTS = 640


@dataclass(frozen=True, eq=False)
class Corpus:
    sources: list[Source]
    _components: dict[tuple[int, ...], "Components"] = field(default_factory=dict)

    @classmethod
    def gathered(cls) -> "Corpus":
        """The published training data, and the pairs that transformation functions make of its sentences."""
        published = cls(data.sources())
        return cls([*published.sources, *transformed(published.sentences), *data.development_edits()])

    @property
    def training(self) -> list[Source]:
        return [source for source in self.sources if source.kind != "edits"]

    @cached_property
    def texts(self) -> dict[str, int]:
        return _numbered(text for source in self.sources for text in source.texts.ravel())

    @cached_property
    def sentences(self) -> list[str]:
        return list(dict.fromkeys(sentence for text in self.texts for sentence in data.sentences(text)))

    def rows(self, source: Source) -> np.ndarray:
        """The number of each of the source's texts."""
        return np.array([self.texts[text] for text in source.texts.ravel()], int).reshape(source.texts.shape)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.array([len(words(sentence)) for sentence in self.sentences])

    @cached_property
    def shares(self) -> sparse.csr_array:
        """The share of each text's words that each sentence holds."""
        column = _numbered(self.sentences)
        cells = [(row, column[sentence]) for text, row in self.texts.items() for sentence in data.sentences(text)]
        rows, columns = np.array(cells).T
        lengths = self.lengths[columns]
        shares = (lengths / np.bincount(rows, lengths)[rows]).astype(np.float32)
        return sparse.csr_array((shares, (rows, columns)), shape=(len(self.texts), len(self.sentences)))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        rated_words = [*corpora.load("word-complexity")["word"], *corpora.load("complex", "train")["word"]]
        return Vocabulary.of([*self.sentences, *rated_words])

    @cached_property
    def counts(self) -> sparse.csr_array:
        """How often each sentence holds each key of the vocabulary."""
        return self.vocabulary.counts(self.sentences)

    @cached_property
    def measures(self) -> dict[Quantity, np.ndarray]:
        """Each sentence's value of each of the catalogue's candidate measures."""
        catalogue = bats.catalogue.load()
        quantities = list(dict.fromkeys(candidate.quantity for candidate in catalogue.candidates))

        def measured(start: int) -> np.ndarray:
            texts = bats.ParsedTexts.of(self.sentences[start : start + SENTENCES_A_BATCH])
            return catalogue.values(texts, quantities)[0]

        values = np.vstack([measured(start) for start in range(0, len(self.sentences), SENTENCES_A_BATCH)])
        return dict(zip(quantities, values.T, strict=True))

    def components(self, layers: tuple[int, ...]) -> "Components":
        """The main components of the sentences' mean token vectors, at some layers of `SENTENCE_ENCODER`."""
        if layers not in self._components:
            means = mean_vectors(SENTENCE_ENCODER, [unshouted(sentence) for sentence in self.sentences])
            by_layer = means.reshape(len(means), len(SENTENCE_ENCODER.layers), -1)
            chosen = by_layer[:, [SENTENCE_ENCODER.layers.index(layer) for layer in layers]]
            self._components[layers] = Components.of(chosen.reshape(len(means), -1).astype(np.float32))
        return self._components[layers]


class Components(NamedTuple):
    """`scores` is `(vectors - centre) @ projection`."""

    scores: np.ndarray
    centre: np.ndarray
    projection: np.ndarray

    @classmethod
    def of(cls, vectors: np.ndarray) -> "Components":
        centre, spread = vectors.mean(axis=0, dtype=float), vectors.std(axis=0, dtype=float)
        vectors -= centre
        vectors /= spread
        analysis = PCA(COMPONENTS, svd_solver="covariance_eigh").fit(vectors)
        return cls(vectors @ analysis.components_.T, centre, analysis.components_.T / spread[:, None])


def _numbered(strings: Iterable[str]) -> dict[str, int]:
    return {string: number for number, string in enumerate(dict.fromkeys(strings))}
