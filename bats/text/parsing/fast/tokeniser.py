"""spaCy's tokeniser, cached for each distinct word, with a regex shortcut for ordinary words."""

import re
from functools import cached_property
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any

import srsly
from spacy.attrs import NORM, ORTH, PREFIX, SHAPE, SUFFIX
from spacy.strings import get_string_id
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from bats.text.parsing.parse import Token

# Unless it holds a special case, such a word or number is split only at the marks around it, its hyphens and its `'s`.
_PLAIN = re.compile(r"""([("]?)([A-Za-z]+(?:-[A-Za-z]+){0,3}(?:'[a-z]+)?|[0-9]+)([)"]?)([,;:?!]|(?<![A-Z])\.|)""")
_JOINT = re.compile(r"(-|'.*)")


class Tokeniser:
    def __init__(self, saved: Path, vocab: Any) -> None:
        self._saved = saved
        self._vocab = Vocab()  # bare, since working out a new word's attributes takes longer than splitting it
        self._special_cases = srsly.read_msgpack(saved)["exceptions"]
        self._getters = [vocab.lex_attr_getters[name] for name in (NORM, PREFIX, SUFFIX, SHAPE)]
        # spaCy matches special cases across spaces, so words meeting at these character pairs are tokenised together.
        self._ties = {a + b for case in self._special_cases for a, b in pairwise(case) if not (a + b).isalpha()}
        self._words: dict[str, list[Token]] = {}
        self._features: dict[str, list[int]] = {}

    def remembered(self) -> int:
        return len(self._words) + len(self._features) + len(self._vocab)

    def __call__(self, sentence: str) -> list[Token]:
        words = sentence.split()
        if not words or " ".join(words) != sentence:
            return self._ask_spacy(sentence)
        if not self._ties.isdisjoint([left[-1] + right[0] for left, right in pairwise(words)]):
            words = self._tied_together(words)
        tokens = [token for word in words for token in self._words.get(word) or self._learn(word)]
        tokens[-1] = Token(tokens[-1].text, tokens[-1].norm, False)
        return tokens

    def features(self, token: Token) -> tuple[int, ...]:
        """Return a token's network inputs: hashes of its norm, prefix, suffix and shape; space after it; is a space."""
        text = token.text
        if text not in self._features:
            self._features[text] = [get_string_id(getter(text)) for getter in self._getters]
        norm, *others = self._features[text]
        return get_string_id(token.norm) if token.norm else norm, *others, token.space, text.isspace()

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        """spaCy's own tokeniser, loaded lazily: it is slower to load than the networks, and often not needed."""
        return Tokenizer(self._vocab).from_disk(self._saved, exclude=["vocab"])

    def _tied_together(self, words: list[str]) -> list[str]:
        joined = words[:1]
        for left, right in pairwise(words):
            if left[-1] + right[0] in self._ties:
                joined[-1] += f" {right}"
            else:
                joined.append(right)
        return joined

    def _learn(self, word: str) -> list[Token]:
        if word.isascii() and word.isalpha() and word not in self._special_cases:  # most words
            tokens = [Token(word, "", True)]
        else:
            *others, last = self._split_plain(word) or self._ask_spacy(word)
            tokens = [*others, Token(last.text, last.norm, True)]
        self._words[word] = tokens
        return tokens

    def _split_plain(self, word: str) -> list[Token] | None:
        """Tokenise an ordinary word by regex, or return None if it needs spaCy's full rules."""
        if not (plain := _PLAIN.fullmatch(word)):
            return None
        opening, core, closing, mark = plain.groups()
        if "'" in core and core in self._special_cases:  # a contraction
            middle = [(token[ORTH], token.get(NORM, "")) for token in self._special_cases[core]]
        elif "'" not in core.removesuffix("'s"):
            middle = [(piece, "") for piece in _JOINT.split(core) if piece]
        else:
            return None
        pieces = [(opening, ""), *middle, (closing, ""), (mark, "")]
        tokens = [Token(text, norm, False) for text, norm in pieces if text]
        bounds = combinations(range(len(tokens) + 1), 2)
        runs = {"".join(token.text for token in tokens[first:end]) for first, end in bounds}
        settled = {core, middle[-1][0]} if "'" in core else set()  # `'s` and `'ll` are special cases too
        return None if any(run in self._special_cases for run in runs - settled) else tokens

    def _ask_spacy(self, text: str) -> list[Token]:
        return [Token(token.text, token.norm_, bool(token.whitespace_)) for token in self._tokenizer(text)]
