"""Words that the user's readers know, however rare they are elsewhere."""

import hashlib
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import PurePath

from bats.measuring.cells import text_to_score
from bats.text import read_prose, words

EVERYDAY_WORD = "house"  # a known word takes the ratings of this one

# Each suffix of a regular inflection, with the endings of the base word that it may replace.
_ENDINGS = {"'s": [""], "s": [""], "es": [""], "ies": ["y"], "ied": ["y"], "ed": ["", "e"], "ing": ["", "e"]}
_DOUBLED = re.compile(r"([^aeiou])\1(?:ed|ing)$")  # as in "debugging"


def spellings(entries: Iterable[str]) -> frozenset[str]:
    """Return the set of lower-case words in the user's known-word entries, plus the parts of hyphenated words."""
    listed = [entries] if isinstance(entries, str | PurePath) else entries
    sentences = (sentence for entry in listed for sentence in read_prose(text_to_score(entry) or "").sentences)
    whole = {word.lower().rstrip(".") for sentence in sentences for word in words(sentence)}
    return frozenset(whole.union(*(re.findall("[^-]+", word) for word in whole)))


@lru_cache(maxsize=2**16)
def is_known(word: str, known: frozenset[str]) -> bool:
    """Whether a lower-case word is in `known`, or is a regular inflection of a word that is."""
    word = word.rstrip(".")
    for ending, replaced in _ENDINGS.items():
        if word.endswith(ending) and any(word.removesuffix(ending) + each in known for each in replaced):
            return True
    return word in known or _DOUBLED.sub(r"\1", word) in known


def digest(known: frozenset[str]) -> str:
    """Return "count@hash" to identify a set of known words in a model's signature, or "" if the set is empty."""
    return f"{len(known)}@{hashlib.sha256(ascii(sorted(known)).encode()).hexdigest()[:8]}" if known else ""
