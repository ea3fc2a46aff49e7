"""The pipeline's rules for parts of speech, morphology and lemmas, applied once per distinct case."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.lang.en.lemmatizer import EnglishLemmatizer
from spacy.tokens import Doc
from spacy.vocab import Vocab

from bats.parsing.parse import annotate
from bats.parsing.strings import Strings

UNNAMED = "?"  # stands for all the words that no rule names


def _meets(value: Any, condition: Any) -> bool:
    match condition:
        case {"IN": values}:
            return value in values
        case {"NOT_IN": values}:
            return value not in values
        case {"REGEX": pattern}:
            return bool(re.search(pattern, value))
    return value == condition


class AttributeRules:
    """spaCy's attribute ruler, with sets of rules held as the bits of integers."""

    def __init__(self, component: Path) -> None:
        saved = srsly.read_msgpack(component / "patterns")
        rules = [(dict(enumerate(pattern)), rule) for rule in saved for pattern in rule["patterns"]]
        self._settings = [rule["attrs"] for _, rule in rules]
        # Three bands of bits: what each rule asks of the token before, the token it changes and the next.
        self._asked = [pattern.get(rule["index"] + at, {}) for at in (-1, 0, 1) for pattern, rule in rules]
        self._no_token = sum(1 << bit for bit, asked in enumerate(self._asked) if not asked)
        self._named, patterns = set(), []
        for condition in (asked["LOWER"] for asked in self._asked if "LOWER" in asked):
            if isinstance(condition, str):
                self._named.add(condition)
            elif "IN" in condition:
                self._named.update(condition["IN"])
            else:
                patterns.append(condition["REGEX"])
        self._named_by_pattern = re.compile("|".join(patterns)).search
        self._accepting = cache(self._find_accepting)

    def __call__(self, text: Strings, tag: Strings, dep: Strings, bounds: np.ndarray) -> dict[str, Strings]:
        """The columns TAG, DEP, POS, MORPH and LEMMA after the rules. What no rule sets is empty."""
        fits = text.map(self._accepting_word, object)
        fits &= tag.map(lambda value: self._accepting("TAG", value), object)
        fits &= dep.map(lambda value: self._accepting("DEP", value), object)
        before, after = np.roll(fits, 1), np.roll(fits, -1)
        spans = np.flatnonzero(np.diff(bounds))
        before[bounds[spans]] = after[bounds[spans + 1] - 1] = self._no_token
        band = len(self._settings)
        matched = before & (fits >> band) & (after >> 2 * band)
        seen: dict[tuple[int, int, int], int] = {}
        cases = zip(matched.tolist(), tag.codes.tolist(), dep.codes.tolist(), strict=True)
        codes = np.array([seen.setdefault(case, len(seen)) for case in cases], np.intp)
        results = [self._apply(rules, tag.values[t], dep.values[d]) for rules, t, d in seen]
        names = ("TAG", "DEP", "POS", "MORPH", "LEMMA")
        return {name: Strings.of([result.get(name, "") for result in results])[codes] for name in names}

    def _find_accepting(self, attribute: str, value: Any) -> int:
        return sum(
            1 << bit
            for bit, asked in enumerate(self._asked)
            if attribute not in asked or _meets(value, asked[attribute])
        )

    def _accepting_word(self, word: str) -> int:
        lower = word.lower()
        named = lower in self._named or self._named_by_pattern(lower)
        return self._accepting("LOWER", lower if named else UNNAMED) & self._accepting("IS_SPACE", word.isspace())

    def _apply(self, rules: int, tag: str, dep: str) -> dict[str, str]:
        result = {"TAG": tag, "DEP": dep}
        while rules:  # in order, since later rules override earlier ones
            earliest = rules & -rules
            result |= self._settings[earliest.bit_length() - 1]
            rules ^= earliest
        if result.get("MORPH") == "_":
            del result["MORPH"]
        return result


class Lemmatiser:
    """spaCy's lemmatiser, asked only once about each word in each form."""

    def __init__(self, component: Path) -> None:
        self._vocab = Vocab()  # bare, since working out a new word's attributes takes longer than its lemma
        self._spacy = EnglishLemmatizer(self._vocab, None, mode="rule")
        self._spacy.lookups.from_disk(component / "lookups")
        index = self._spacy.lookups.get_table("lemma_index")
        for pos, words in list(index.items()):
            index[pos] = set(words)  # saved as lists, which spaCy would search from end to end
        self._known: dict[tuple[str, str, str], str] = {}

    def __call__(self, text: Strings, pos: Strings, morph: Strings, preset: Strings) -> Strings:
        columns = (text, pos, morph, preset)
        keys = np.ravel_multi_index([c.codes for c in columns], [len(c.values) or 1 for c in columns])
        _, examples, codes = np.unique(keys, return_index=True, return_inverse=True)
        cases = list(zip(text[examples].tolist(), pos[examples].tolist(), morph[examples].tolist(), strict=True))
        if new := [case for case in cases if case not in self._known]:
            self._learn(new)
        lemmas = [lemma or self._known[case] for lemma, case in zip(preset[examples].tolist(), cases, strict=True)]
        return Strings.of(lemmas)[codes]

    def _learn(self, cases: list[tuple[str, str, str]]) -> None:
        words, pos, morphs = zip(*cases, strict=True)
        strings, morphology = self._vocab.strings, self._vocab.morphology
        forms = {"POS": list(map(strings.add, pos)), "MORPH": list(map(morphology.add, morphs))}
        doc = annotate(Doc(self._vocab, list(words)), forms)
        self._known.update(zip(cases, (self._spacy.lemmatize(token)[0] for token in doc), strict=True))
