"""Parsed sentences as columns, with one entry per token."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from bats.text.parsing.strings import Strings, dictionary_encode

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

# Held while spaCy may add to a vocabulary, which two threads must not do at once.
SPACY_LOCK = Lock()


class Token(NamedTuple):
    text: str
    norm: str  # the normalised form; empty if it is the vocabulary's default for `text`
    space: bool  # whether a space follows


class Tokenisation(NamedTuple):
    """Token `i` is `types[codes[i]]`. Sentence `s` has the tokens from `bounds[s]` to `bounds[s + 1]`."""

    types: list[Token]
    codes: np.ndarray
    bounds: np.ndarray

    @classmethod
    def of(cls, sentences: list[list[Token]]) -> "Tokenisation":
        codes, types = dictionary_encode(chain.from_iterable(sentences))
        return cls(types, codes, np.cumsum([0, *map(len, sentences)]))


class Syntax(NamedTuple):
    head: np.ndarray
    dep: Strings
    tag: Strings
    pos: Strings
    morph: Strings


def span_columns(spans: Sequence[tuple]) -> tuple[np.ndarray, np.ndarray]:
    """Convert (first token, end token, ...) tuples to an array of first tokens and an array of end tokens."""
    return np.array([span[0] for span in spans], np.intp), np.array([span[1] for span in spans], np.intp)


def annotate(doc: "Doc", columns: dict[str, Any]) -> "Doc":
    """Set token attributes on `doc` and return it. `columns` maps an attribute's name to its integer IDs."""
    table: Any = np.array([np.asarray(column, np.uint64) for column in columns.values()])
    return doc.from_array([*columns], table.T)


class Parse(ABC):
    """The tokens of all sentences, end to end. Each column is computed when first asked for."""

    def __init__(self, vocab: "Vocab") -> None:
        self._vocab = vocab

    @property
    @abstractmethod
    def _tokens(self) -> Tokenisation: ...

    @property
    @abstractmethod
    def _syntax(self) -> Syntax: ...

    @property
    @abstractmethod
    def lemma(self) -> Strings: ...

    @property
    @abstractmethod
    def entities(self) -> tuple[np.ndarray, np.ndarray, Strings]:
        """The first token, end token and label of each named entity, in order."""

    @property
    @abstractmethod
    def noun_chunks(self) -> tuple[np.ndarray, np.ndarray]:
        """The first token and end token of each base noun phrase, in order."""

    @cached_property
    def text(self) -> Strings:
        return Strings.of(token.text for token in self._tokens.types)[self._tokens.codes]

    @cached_property
    def sentence(self) -> np.ndarray:
        lengths = np.diff(self._tokens.bounds)
        return np.repeat(np.arange(len(lengths)), lengths)

    @cached_property
    def start(self) -> np.ndarray:
        """The offset of the token's first character in its sentence."""
        types, codes, bounds = self._tokens
        widths = np.array([len(token.text) + token.space for token in types], np.intp)[codes]
        offsets = np.cumsum(widths) - widths
        return offsets - offsets[bounds[self.sentence]]

    @cached_property
    def end(self) -> np.ndarray:
        return self.start + self.text.map(len, np.intp)

    @property
    def head(self) -> np.ndarray:
        """The index of the token's head in these columns. A root is its own head."""
        return self._syntax.head

    @property
    def dep(self) -> Strings:
        return self._syntax.dep

    @property
    def tag(self) -> Strings:
        return self._syntax.tag

    @property
    def pos(self) -> Strings:
        return self._syntax.pos

    @property
    def morph(self) -> Strings:
        return self._syntax.morph

    def doc(self, first_sentence: int, end_sentence: int, entities: bool = True) -> "Doc":
        """A run of sentences, joined by spaces, as an annotated spaCy document."""
        from spacy.tokens import Doc

        types, codes, bounds = self._tokens
        first, end = bounds[first_sentence], bounds[end_sentence]
        tokens = [types[code] for code in codes[first:end].tolist()]
        spaces = [token.space for token in tokens]
        for next_sentence in bounds[first_sentence + 1 : end_sentence]:
            spaces[next_sentence - first - 1] = True
        columns = self._syntax_ids | (self._entity_ids if entities else {})
        with SPACY_LOCK:
            doc = Doc(self._vocab, [token.text for token in tokens], spaces)
            return annotate(doc, {name: column[first:end] for name, column in columns.items()})

    @cached_property
    def _syntax_ids(self) -> dict[str, np.ndarray]:
        """The tokens' attributes as the integers that a `Doc` holds, by spaCy's names for them."""
        types, codes, _ = self._tokens
        norm = Strings.of(token.norm for token in types)[codes]
        columns = {"LEMMA": self.lemma, "TAG": self.tag, "POS": self.pos, "DEP": self.dep, "NORM": norm}
        with SPACY_LOCK:
            ids = {name: column.map(self._vocab.strings.add, np.uint64) for name, column in columns.items()}
            ids["MORPH"] = self.morph.map(self._vocab.morphology.add, np.uint64)
        return ids | {"HEAD": self.head - np.arange(len(codes))}

    @cached_property
    def _entity_ids(self) -> dict[str, np.ndarray]:
        """For each token, spaCy's IOB code (inside, outside or beginning an entity) and its label's ID."""
        inside, outside, begins = 1, 2, 3
        firsts, ends, labels = self.entities
        places, kinds = np.full(len(self.text), outside), np.zeros(len(self.text), np.uint64)
        with SPACY_LOCK:
            label_ids = labels.map(self._vocab.strings.add, np.uint64)
        for first, end, label in zip(firsts, ends, label_ids, strict=True):
            places[first:end], kinds[first:end] = inside, label
        places[firsts] = begins
        return {"ENT_IOB": places, "ENT_TYPE": kinds}
