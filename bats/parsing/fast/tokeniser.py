"""spaCy's tokeniser, asked only once about each distinct word, and not at all about plain ones."""

import re
from functools import cached_property
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any

import srsly
from spacy.attrs import NORM, PREFIX, SHAPE, SUFFIX
from spacy.strings import get_string_id
from spacy.tokenizer import Tokenizer

from bats.parsing.parse import Token

# Unless it holds a special case, no rule splits such a word or number, but for taking off the marks around it.
_PLAIN = re.compile(r"""([("]?)([A-Za-z]+|[0-9]+)([)"]?)([,;:?!]|(?<![A-Z])\.|)""")


class Tokeniser:
    def __init__(self, saved: Path, vocab: Any) -> None:
        self._saved, self._vocab = saved, vocab
        self._special_cases = set(srsly.read_msgpack(saved)["exceptions"])
        self._getters = [vocab.lex_attr_getters[name] for name in (NORM, PREFIX, SUFFIX, SHAPE)]
        # spaCy looks for special cases across spaces too, so these characters tie two words together.
        self._ties = {a + b for case in self._special_cases for a, b in pairwise(case) if not (a + b).isalpha()}
        self._words: dict[str, list[Token]] = {}
        self._features: dict[str, tuple[int, ...]] = {}

    def remembered(self) -> int:
        return len(self._words) + len(self._features)

    def __call__(self, sentence: str) -> list[Token]:
        words = sentence.split()
        tied = not self._ties.isdisjoint([left[-1] + right[0] for left, right in pairwise(words)])
        if tied or not words or " ".join(words) != sentence:
            return self._ask_spacy(sentence)
        tokens = [token for word in words for token in self._words.get(word) or self._learn(word)]
        tokens[-1] = tokens[-1]._replace(space=False)
        return tokens

    def features(self, token: Token) -> tuple[int, ...]:
        """What the networks see of a token: norm, prefix, suffix, shape, space after it, being a space."""
        text = token.text
        if text not in self._features:
            self._features[text] = tuple(get_string_id(getter(text)) for getter in self._getters)
        norm, *others = self._features[text]
        return get_string_id(token.norm) if token.norm else norm, *others, token.space, text.isspace()

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        """Compiling its patterns takes longer than loading all the networks, and a plain sentence has no use for it."""
        return Tokenizer(self._vocab).from_disk(self._saved, exclude=["vocab"])

    def _learn(self, word: str) -> list[Token]:
        plain = _PLAIN.fullmatch(word)
        pieces = [piece for piece in plain.groups() if piece] if plain else []
        runs = ("".join(pieces[first:end]) for first, end in combinations(range(len(pieces) + 1), 2))
        if pieces and self._special_cases.isdisjoint(runs):
            tokens = [*(Token(piece, "", False) for piece in pieces[:-1]), Token(pieces[-1], "", True)]
        else:
            tokens = self._ask_spacy(word + " ")
        self._words[word] = tokens
        return tokens

    def _ask_spacy(self, text: str) -> list[Token]:
        return [
            Token(token.text, "" if token.norm == token.lex.norm else token.norm_, bool(token.whitespace_))
            for token in self._tokenizer(text)
        ]
