"""Parsed sentences as columns."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bats.parsing.strings import Strings


class Parse:
    def __init__(self, nlp: Any, sentences: Sequence[str]) -> None:
        docs = [nlp.make_doc(sentence) for sentence in sentences]
        for doc in docs:
            for token in doc:
                token.is_sent_start = token.i == 0
        self._docs = docs = list(nlp.pipe(docs))
        tokens = [token for doc in docs for token in doc]
        first = np.cumsum([0] + [len(doc) for doc in docs])
        self.sentence = np.repeat(np.arange(len(docs)), np.diff(first))
        self.start = np.array([t.idx for t in tokens], int)
        self.end = np.array([t.idx + len(t) for t in tokens], int)
        self.head = np.array([t.head.i for t in tokens], int) + first[self.sentence]
        self.text = Strings.of(t.text for t in tokens)
        self.lemma = Strings.of(t.lemma_ for t in tokens)
        self.tag = Strings.of(t.tag_ for t in tokens)
        self.pos = Strings.of(t.pos_ for t in tokens)
        self.dep = Strings.of(t.dep_ for t in tokens)
        self.morph = Strings.of(str(t.morph) for t in tokens)
        ents = [(f + e.start, f + e.end) for f, d in zip(first, docs, strict=False) for e in d.ents]
        spans = np.array(ents, int).reshape(-1, 2)
        self.entities = (spans[:, 0], spans[:, 1], Strings.of(e.label_ for d in docs for e in d.ents))
        chunks = [(f + e.start, f + e.end) for f, d in zip(first, docs, strict=False) for e in d.noun_chunks]
        spans = np.array(chunks, int).reshape(-1, 2)
        self.noun_chunks = (spans[:, 0], spans[:, 1])

    def doc(self, first_sentence: int, end_sentence: int, entities: bool = True) -> Any:
        from spacy.tokens import Doc

        return Doc.from_docs(self._docs[first_sentence:end_sentence])
