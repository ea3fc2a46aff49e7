"""A batch of texts split into sentences, with its words and parse computed lazily and cached."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from bats.errors import BatsError
from bats.files.documents.markup import Markup
from bats.measuring.disk_cache import pipeline_digest, stored
from bats.measuring.resources import Resources
from bats.measuring.stored_parse import StoredParse
from bats.text import Prose, read_prose, word_spans, words
from bats.text.parsing import Parse, Strings, load_parser

T = TypeVar("T")


class TextRefused(BatsError):
    """A text exceeds a limit, such as on its length. `position` is the text's index in its batch."""

    def __init__(self, message: str, position: int = 0) -> None:
        super().__init__(message)
        self.position = position


class Batch:
    """Some texts split into sentences. Their words and their parse are computed at first use, and kept."""

    def __init__(self, sources: Sequence[str | None], markups: Sequence[Markup], resources: Resources) -> None:
        self.sources = sources
        self.markups = markups
        self.resources = resources
        self.prose = [self._read(position) for position in range(len(sources))]
        self.sentences = [sentence for prose in self.prose for sentence in prose.sentences]
        lengths = np.array([len(prose.sentences) for prose in self.prose], dtype=int)
        self.first_sentence = lengths.cumsum() - lengths
        self.text_of_sentence = np.arange(len(sources)).repeat(lengths)
        self._remembered: dict[Hashable, Any] = {}

    def _read(self, position: int) -> Prose:
        try:
            return read_prose(self.sources[position] or "", self.markups[position])
        except BatsError as error:
            raise TextRefused(str(error), position) from error

    @cached_property
    def paragraph_of_sentence(self) -> np.ndarray:
        """For each sentence, the index of its paragraph, counted across the whole batch."""
        within_text = np.fromiter(chain.from_iterable(prose.paragraphs for prose in self.prose), int)
        opens = (np.diff(within_text, prepend=-1) != 0) | (np.diff(self.text_of_sentence, prepend=-1) != 0)
        return opens.cumsum() - 1

    @cached_property
    def words(self) -> tuple[np.ndarray, Strings]:
        """Two columns with an entry for each word of the batch: the index of its sentence, and its text."""
        found = [words(sentence) for sentence in self.sentences]
        sentence = np.arange(len(found)).repeat(np.fromiter(map(len, found), int))
        return sentence, Strings.of(chain.from_iterable(found))

    @cached_property
    def word_offsets(self) -> np.ndarray:
        return np.array([span for sentence in self.sentences for span in word_spans(sentence)]).reshape(-1, 2)

    @cached_property
    def parse(self) -> Parse:
        parser = load_parser(self.resources.pipeline)
        sentences = [unshouted(sentence) for sentence in self.sentences]
        if not self.resources.cache:
            return parser.parse(sentences)
        return stored(
            "parses",
            (pipeline_digest(self.resources.pipeline), sentences),
            lambda path: StoredParse(parser.nlp.vocab, path),
            lambda path: StoredParse.write(parser.parse(sentences), path),
        )

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return `compute()`, cached under `key` for the life of this batch."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        return self._remembered[key]

    def locate(self, sentence: int, start: int, end: int) -> tuple[int, int]:
        """Convert character offsets within a sentence to start and end offsets in the user's original text."""
        text = self.text_of_sentence[sentence]
        return self.prose[text].locate(int(sentence - self.first_sentence[text]), int(start), int(end))


def unshouted(sentence: str) -> str:
    """Convert an all-capitals sentence to sentence case, since the tagger would take its words for names."""
    if not sentence.isupper():
        return sentence
    ordinary = sentence.capitalize()
    return ordinary if len(ordinary) == len(sentence) else sentence
