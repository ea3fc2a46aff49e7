"""Why a text gets no score."""

import numpy as np

from bats.measuring import ParsedTexts


def notes(texts: ParsedTexts) -> np.ndarray:
    """For each text, why nothing can be measured in it, or None."""
    found = np.full(len(texts), None)
    for number in np.flatnonzero(~texts.has_words):
        source = texts.batch.sources[number]
        found[number] = "missing text" if source is None else "no words" if source.strip() else "empty text"
    return found


def score_notes(texts: ParsedTexts) -> np.ndarray:
    """For each text, why it gets no score, or None."""
    found = notes(texts)
    found[texts.has_words & _is_foreign(texts)] = "not English"
    return found


def _is_foreign(texts: ParsedTexts) -> np.ndarray:
    """Whether most of a text's words tell of another language, or of none. Names and jargon abound in English
    too, so it takes very few plainly English words to keep a text in."""
    words = texts.words
    spelt = words.lower.map(_has_letters, bool)
    foreignness = words.rating("foreignness")
    english = foreignness < -0.6
    foreign = (foreignness > 1.0) | (spelt & ~words.lower.map(_is_latin, bool))
    unknown = spelt & ~foreign & ~(words.rating("frequency") > 2)
    n_spelt, n_english, n_foreign, n_unknown = (
        words.where(chosen).count().values for chosen in (spelt, english, foreign, unknown)
    )
    against = n_foreign + n_unknown
    evident = (n_foreign > 0) | (n_unknown >= 4)
    return evident & (against >= 0.4 * n_spelt) & (against > 3 * n_english)


def _has_letters(word: str) -> bool:
    return word.isalpha() or any(map(str.isalpha, word))


def _is_latin(word: str) -> bool:
    return word.isascii() or min(filter(str.isalpha, word), default="") < "\u0250"
