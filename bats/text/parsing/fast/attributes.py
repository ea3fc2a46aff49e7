"""spaCy's attribute ruler, which derives parts of speech, morphology and irregular lemmas from the tags.

A rule changes one token, and may set conditions on it and on its two neighbours. Each distinct word, tag and
label is tested against the rules once. Sets of rules are the bits of integers, so that `&` intersects them.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import srsly

from bats.text.parsing.strings import Strings, dictionary_encode

COLUMNS = ("TAG", "DEP", "POS", "MORPH", "LEMMA")
BEFORE, SELF, AFTER = -1, 0, 1
UNNAMED = "?"  # stands for all the words that no rule names

Conditions = dict[str, Any]  # what one token's attributes must be, in the syntax of spaCy's Matcher


class AttributeRules:
    """The rules of spaCy's attribute ruler, loaded from its folder `component`. Call it to apply them to tokens."""

    def __init__(self, component: Path) -> None:
        self._settings: list[dict[str, str]] = []
        conditions: dict[int, list[Conditions]] = {BEFORE: [], SELF: [], AFTER: []}
        for rule in srsly.read_msgpack(component / "patterns"):
            for pattern in rule["patterns"]:
                self._settings.append(rule["attrs"])
                for step, asked in conditions.items():
                    position = rule["index"] + step
                    asked.append(pattern[position] if 0 <= position < len(pattern) else {})
        # A bit set has three bands (as previous, changed and next token), each with one bit for each rule.
        self._conditions = [*conditions[BEFORE], *conditions[SELF], *conditions[AFTER]]
        self._met_by_no_token = _bits([not asked for asked in self._conditions])
        self._named_words, self._word_patterns = _words_named(self._conditions)
        self._met_by = cache(self._find_met_by)
        self._outcome = cache(self._find_outcome)

    def __call__(self, text: Strings, tag: Strings, dep: Strings, bounds: np.ndarray) -> dict[str, Strings]:
        """Apply the rules to the tokens of sentences that start at `bounds`. Return `COLUMNS`, with "" where unset."""
        matching = self._matching_rules(text, tag, dep, bounds)
        case_of_token, cases = dictionary_encode(
            zip(matching.tolist(), tag.codes.tolist(), dep.codes.tolist(), strict=True)
        )
        outcomes = [self._outcome(rules, tag.values[its_tag], dep.values[its_dep]) for rules, its_tag, its_dep in cases]
        return {name: Strings.of([outcome[name] for outcome in outcomes])[case_of_token] for name in COLUMNS}

    def _matching_rules(self, text: Strings, tag: Strings, dep: Strings, bounds: np.ndarray) -> np.ndarray:
        """Return, for each token, a bit set of the rules whose conditions it and its neighbours all meet."""
        met = text.map(self._met_by_word, object)
        met &= tag.map(lambda value: self._met_by("TAG", value), object)
        met &= dep.map(lambda value: self._met_by("DEP", value), object)

        met_before, met_after = np.roll(met, 1), np.roll(met, -1)
        sentences = np.flatnonzero(np.diff(bounds))
        met_before[bounds[sentences]] = self._met_by_no_token
        met_after[bounds[sentences + 1] - 1] = self._met_by_no_token

        band = len(self._settings)
        return met_before & (met >> band) & (met_after >> 2 * band)

    def _met_by_word(self, word: str) -> int:
        lower = word.lower()
        if lower not in self._named_words and not self._word_patterns.search(lower):
            lower = UNNAMED
        return self._met_by("LOWER", lower) & self._met_by("IS_SPACE", word.isspace())

    def _find_met_by(self, attribute: str, value: Any) -> int:
        """Return a bit set of the conditions that accept `value` for `attribute`, or do not test that attribute."""
        return _bits([attribute not in asked or _meets(value, asked[attribute]) for asked in self._conditions])

    def _find_outcome(self, rules: int, tag: str, dep: str) -> dict[str, str]:
        outcome = dict.fromkeys(COLUMNS, "") | {"TAG": tag, "DEP": dep}
        for bit, settings in enumerate(self._settings):  # in order, since later rules override earlier ones
            if rules >> bit & 1:
                outcome |= settings
        if outcome["MORPH"] == "_":  # spaCy's way to write none
            outcome["MORPH"] = ""
        return outcome


def _bits(chosen: list[bool]) -> int:
    return sum(1 << bit for bit, is_chosen in enumerate(chosen) if is_chosen)


def _meets(value: Any, condition: Any) -> bool:
    if not isinstance(condition, dict):
        return value == condition
    if "IN" in condition:
        return value in condition["IN"]
    if "NOT_IN" in condition:
        return value not in condition["NOT_IN"]
    return bool(re.search(condition["REGEX"], value))


def _words_named(conditions: list[Conditions]) -> tuple[set[str], re.Pattern[str]]:
    """Return the words that the conditions list literally, and one regex that joins all their word regexes."""
    words, patterns = set(), []
    for condition in (asked["LOWER"] for asked in conditions if "LOWER" in asked):
        if isinstance(condition, str):
            words.add(condition)
        elif "IN" in condition:
            words.update(condition["IN"])
        else:
            patterns.append(condition["REGEX"])
    return words, re.compile("|".join(patterns))
