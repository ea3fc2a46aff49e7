"""The default pipeline's components, each loaded and run only when a column of the parse needs it."""

from collections.abc import Callable
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
import srsly
from spacy.lang.en import English
from spacy.language import Language
from spacy.lookups import Lookups
from spacy.tokenizer import Tokenizer

from bats.text.parsing.fast import trees
from bats.text.parsing.fast.attributes import AttributeRules
from bats.text.parsing.fast.encoder import WIDTH, Tok2Vec
from bats.text.parsing.fast.lemmas import Lemmatiser
from bats.text.parsing.fast.networks import Tagger, read_layers
from bats.text.parsing.fast.tokeniser import Tokeniser
from bats.text.parsing.fast.transitions import DependencyParser, EntityRecogniser
from bats.text.parsing.parse import SPACY_LOCK, Parse, Syntax, Token, Tokenisation, span_columns
from bats.text.parsing.strings import Strings

BATCH = 8192  # tokens, roughly, that go through a network together; the parser needs 4 kB for each


class FastPipeline:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.nlp: Language = English(create_tokenizer=lambda nlp: Tokenizer(nlp.vocab))  # without rules
        self.nlp.vocab.lookups = Lookups().from_disk(folder / "vocab")  # before the first word gets its norm
        self.tokeniser = Tokeniser(folder / "tokenizer", self.nlp.vocab)
        self._embeddings: dict[Tok2Vec, dict[Token, np.ndarray]] = {}

    def remembered(self) -> int:
        """Count the cached strings and vectors. The lemmatiser's cache grows with the same words, so is left out."""
        return self.tokeniser.remembered() + len(self.nlp.vocab) + sum(map(len, list(self._embeddings.values())))

    def embed(self, encoder: Tok2Vec, types: list[Token], reuse: bool) -> np.ndarray:
        """A vector for each token type, and a row of zeros. With `reuse`, each type is embedded only once."""
        known = self._embeddings.setdefault(encoder, {}) if reuse else {}
        if new := [token for token in types if token not in known]:
            features = np.array([self.tokeniser.features(token) for token in new], np.uint64)
            known.update(zip(new, encoder.embed(features), strict=True))
        return np.array([*map(known.__getitem__, types), np.zeros(WIDTH, np.float32)])

    def parse(self, sentences: list[str]) -> Parse:
        return FastParse(self, sentences)

    @cached_property
    def encoder(self) -> Tok2Vec:
        return Tok2Vec(read_layers(self._folder / "tok2vec"))

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(read_layers(self._folder / "tagger"))

    @cached_property
    def tags(self) -> list[str]:
        return srsly.read_json(self._folder / "tagger" / "cfg")["labels"]

    @cached_property
    def parser(self) -> DependencyParser:
        return DependencyParser(self._folder / "parser", read_layers(self._folder / "parser"))

    @cached_property
    def rules(self) -> AttributeRules:
        return AttributeRules(self._folder / "attribute_ruler")

    @cached_property
    def lemmatiser(self) -> Lemmatiser:
        return Lemmatiser(self._folder / "lemmatizer")

    @cached_property
    def recogniser(self) -> tuple[Tok2Vec, EntityRecogniser]:
        layers = read_layers(self._folder / "ner")
        return Tok2Vec(layers), EntityRecogniser(self._folder / "ner", layers)


class FastParse(Parse):
    def __init__(self, pipeline: FastPipeline, sentences: list[str]) -> None:
        super().__init__(pipeline.nlp.vocab)
        self._pipeline, self._sentences = pipeline, sentences

    @cached_property
    def _tokens(self) -> Tokenisation:
        with SPACY_LOCK:
            return Tokenisation.of([self._pipeline.tokeniser(sentence) for sentence in self._sentences])

    def _run(self, encoder: Tok2Vec, annotate: Callable[[slice, np.ndarray, np.ndarray], np.ndarray]) -> None:
        """Call `annotate` with the tokens, vectors and sentence bounds of each batch of whole sentences.

        BLAS rounds a product differently at different places in a matrix, which could decide a near tie. So
        `annotate` returns a mask of the near ties, and their sentences are done again, each alone and from scratch.
        """
        types, codes, bounds = self._tokens
        cuts = np.searchsorted(bounds, [*range(0, len(codes), BATCH), len(codes)])
        batches = list(pairwise(dict.fromkeys(cuts.tolist())))
        embedded = cache(lambda: self._pipeline.embed(encoder, types, reuse=True))
        while batches:
            first, end = batches.pop()
            batch, own_bounds = slice(bounds[first], bounds[end]), bounds[first : end + 1] - bounds[first]
            if end - first == 1:
                own_types, own_codes = np.unique(codes[batch], return_inverse=True)
                alone = self._pipeline.embed(encoder, [types[code] for code in own_types.tolist()], reuse=False)
                annotate(batch, encoder(alone, own_codes, own_bounds), own_bounds)
            else:
                close = annotate(batch, encoder(embedded(), codes[batch], own_bounds), own_bounds)
                batches += [(again, again + 1) for again in set(self.sentence[batch][close].tolist())]

    @cached_property
    def _syntax_and_irregular_lemmas(self) -> tuple[Syntax, Strings]:
        pipeline, all_bounds = self._pipeline, self._tokens.bounds
        tags, head, labels = np.empty((3, len(self.text)), np.intp)

        def annotate(batch: slice, vectors: np.ndarray, bounds: np.ndarray) -> np.ndarray:
            tags[batch], close_tags = pipeline.tagger(vectors)
            head[batch], labels[batch], close_moves = pipeline.parser(vectors, bounds)
            head[batch] += batch.start
            return close_tags | close_moves

        self._run(pipeline.encoder, annotate)
        dep = Strings.of(pipeline.parser.labels)[labels]
        dep = trees.restore_crossing_arcs(head, dep, self.text, all_bounds)
        ruled = pipeline.rules(self.text, Strings(tags, pipeline.tags), dep, all_bounds)
        return Syntax(head, ruled["DEP"], ruled["TAG"], ruled["POS"], ruled["MORPH"]), ruled["LEMMA"]

    @property
    def _syntax(self) -> Syntax:
        return self._syntax_and_irregular_lemmas[0]

    @cached_property
    def lemma(self) -> Strings:
        syntax, irregular = self._syntax_and_irregular_lemmas
        lemmatiser = self._pipeline.lemmatiser
        with SPACY_LOCK:
            return lemmatiser(self.text, syntax.pos, syntax.morph, irregular)

    @cached_property
    def entities(self) -> tuple[np.ndarray, np.ndarray, Strings]:
        encoder, recogniser = self._pipeline.recogniser
        spaces, moves = self.text.map(str.isspace, bool), np.empty(len(self.text), np.intp)

        def annotate(batch: slice, vectors: np.ndarray, bounds: np.ndarray) -> np.ndarray:
            moves[batch], close = recogniser(vectors, bounds, spaces[batch].tolist())
            return close

        self._run(encoder, annotate)
        return recogniser.entities(moves)

    @cached_property
    def noun_chunks(self) -> tuple[np.ndarray, np.ndarray]:
        return span_columns(trees.noun_chunks(self._syntax, self._tokens.bounds))
