"""Telling drafts of a document from files in which each line is a text."""

from collections.abc import Sequence

from bats.comparing.alignment import ALIKE, shared
from bats.comparing.words import FUNCTION_WORDS
from bats.text import read_prose, words

TEST_SET = 50  # so many lines of one sentence each are no document
LINES_SAMPLED = 200
FARTHEST_SHIFT = 10  # lines
CLEARLY_CLOSER = 0.3


def are_drafts(source: Sequence[str], outputs: Sequence[Sequence[str]]) -> bool:
    """Whether pairing these files' lines would be wrong. Blank lines at the ends of the files must be gone."""
    filled = [line for line in source if line.strip()]
    sample = filled[:LINES_SAMPLED]
    has_paragraphs = 3 * sum(len(read_prose(line).sentences) > 1 for line in sample) > len(sample)
    has_blank_lines = len(filled) < len(source)
    if has_paragraphs and has_blank_lines:
        return True
    if len(filled) >= TEST_SET and not has_paragraphs and 10 * len(filled) > 9 * len(source):
        return False
    return all(
        _has_shifted(source, output) if len(output) == len(source) else has_paragraphs or has_blank_lines
        for output in outputs
    )


def _has_shifted(source: Sequence[str], output: Sequence[str]) -> bool:
    """Whether some line has moved up or down."""
    old, new = ([set(words(line.lower())) - FUNCTION_WORDS for line in side] for side in (source, output))
    in_place = list(map(shared, old, new))
    return any(
        shared(old[one], new[other]) > max(ALIKE, max(in_place[one], in_place[other]) + CLEARLY_CLOSER)
        for one in range(len(old))
        for other in range(max(one - FARTHEST_SHIFT, 0), min(one + FARTHEST_SHIFT + 1, len(new)))
    )
