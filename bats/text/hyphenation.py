"""Whether a hyphen at the end of a line belongs to the word."""

import re

import numpy as np

from bats import lexicons

_HEAD = re.compile(r"(?<![\w-])[^\W\d_]++(?=-$)")
_TAIL = re.compile(r"[^\W\d_]++(?![\w-])")
# Syllables that the dictionary also lists as words or names.
_BOUND_HEAD = re.compile(r"(?!so|on|by)[^\W\d_]{1,2}|com|con|dis|for|inter|mis|over|per|pre|pro|sub|trans|under")
_BOUND_TAIL = re.compile(r"[^\W\d_]{1,2}|(?:able|age|ance|ate|ent|ful|ing|less|ment|ness|ship|[dtb]er|ture)s?")
_HYPHENATED_HEADS = {"co", "e", "ex", "non", "x"}


def is_split_word(line: str, following: str) -> bool:
    """True for `exam-` and `ple`; false for `part-` and `time`."""
    first, second = _HEAD.search(line[-40:]), _TAIL.match(following[:40])
    if not first or not second or (second[0][0].isupper() and not (first[0] + second[0]).isupper()):
        return False
    head, tail = first[0].lower(), second[0].lower()
    if head in _HYPHENATED_HEADS or tail in ("up", "in", "on") or head[-1] == tail[0] == "e":
        return False
    head_known, tail_known, whole_known = ~np.isnan(lexicons.load("syllables").lookup([head, tail, head + tail]))
    if not whole_known:
        return not (head_known or tail_known)
    return not (head_known and tail_known) or bool(_BOUND_HEAD.fullmatch(head) or _BOUND_TAIL.fullmatch(tail))
