"""spaCy's tokeniser, asked only once about each distinct word, and not at all about plain ones."""

import re
from itertools import pairwise

from spacy.attrs import NORM, PREFIX, SHAPE, SUFFIX
from spacy.strings import get_string_id
from spacy.tokenizer import Tokenizer

from bats.parsing.parse import Token

# Unless it is a special case, no rule splits such a word, but for taking off the comma or full stop.
_PLAIN = re.compile(r"([A-Za-z]+)(,|(?<=[a-z])\.|)")


class Tokeniser:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._special_cases = tokenizer.rules
        self._getters = [tokenizer.vocab.lex_attr_getters[name] for name in (NORM, PREFIX, SUFFIX, SHAPE)]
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

    def _learn(self, word: str) -> list[Token]:
        plain = _PLAIN.fullmatch(word)
        if not plain or word in self._special_cases or plain[1] in self._special_cases:
            tokens = self._ask_spacy(word + " ")
        elif plain[2]:
            tokens = [Token(plain[1], "", False), Token(plain[2], "", True)]
        else:
            tokens = [Token(word, "", True)]
        self._words[word] = tokens
        return tokens

    def _ask_spacy(self, text: str) -> list[Token]:
        return [
            Token(token.text, "" if token.norm == token.lex.norm else token.norm_, bool(token.whitespace_))
            for token in self._tokenizer(text)
        ]
