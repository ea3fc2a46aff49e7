"""Words that typesetting broke in two: at the end of a line, or after a ligature."""

import re
import unicodedata

import numpy as np

from bats.files.documents.draft import Draft
from bats.text import lexicons

_HEAD = re.compile(r"(?<![\w-])[^\W\d_]++(?=-$)")
_TAIL = re.compile(r"[^\W\d_]++(?![\w-])")
# Prefixes and suffixes that suggest one split word, although the dictionary also lists them as words or names.
_BOUND_HEAD = re.compile(r"(?!so|on|by)[^\W\d_]{1,2}|com|con|dis|for|inter|mis|over|per|pre|pro|sub|trans|under")
_BOUND_TAIL = re.compile(r"[^\W\d_]{1,2}|(?:able|age|ance|ate|ent|ful|ing|less|ment|ness|ship|[dtb]er|ture)s?")
_HYPHENATED_HEADS = {"co", "e", "ex", "non", "x"}
_LIGATURE_ENDINGS = ("fi ", "fl ", *"ﬀﬁﬂﬃﬄ")
_SPACED_LIGATURE = re.compile(r"(?<![\w-])(?P<head>[A-Za-zﬀ-ﬄ]{0,15}(?:f[il]|[ﬀ-ﬄ])) (?=(?P<tail>[a-zﬀ-ﬄ]++))")


def close_ligatures(draft: Draft) -> None:
    """Remove the stray space after a ligature (`ﬁ rst`, `fi rst`) if that makes a known word. `staﬀ room` stays."""
    if any(ending in draft.text for ending in _LIGATURE_ENDINGS):
        draft.sub(_SPACED_LIGATURE, lambda gap: gap["head"] if _is_one_word(gap["head"], gap["tail"]) else gap[0])


def is_split_word(line: str, following: str) -> bool:
    """Whether the hyphen that ends `line` splits one word (`exam-`, `ple`), unlike that of `part-`, `time`."""
    first, second = _HEAD.search(line[-40:]), _TAIL.match(following[:40])
    if not first or not second or (second[0][0].isupper() and not (first[0] + second[0]).isupper()):
        return False
    head, tail = first[0].lower(), second[0].lower()
    if head in _HYPHENATED_HEADS or tail in ("up", "in", "on") or head[-1] == tail[0] == "e":
        return False
    head_known, tail_known, whole_known = _are_known(head, tail, head + tail)
    if not whole_known:
        return not (head_known or tail_known)
    if not (head_known and tail_known) or _BOUND_HEAD.fullmatch(head) or _BOUND_TAIL.fullmatch(tail):
        return True
    # The dictionary lists many names, such as `Gar` and `Dens`. But a compound is rarer than each of its parts.
    *parts, whole = np.nan_to_num(lexicons.load("spelling_frequency").lookup([head, tail, head + tail]))
    return bool(whole > min(parts))


def _is_one_word(head: str, tail: str) -> bool:
    """Whether `head + tail` is a known word that was split. After "ff", two known words may really be separate."""
    head, tail = (unicodedata.normalize("NFKC", part).lower() for part in (head, tail))
    *parts_known, whole_known = _are_known(head, tail, head + tail)
    return whole_known and not (head.endswith("ff") and all(parts_known) and len(tail) > 4)


def _are_known(*words: str) -> list[bool]:
    return (~np.isnan(lexicons.load("syllables").lookup(words))).tolist()
