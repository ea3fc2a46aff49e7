"""Why a text gets no score."""

import numpy as np

from bats.measuring import ParsedTexts


def notes(texts: ParsedTexts) -> np.ndarray:
    """For each text, why nothing can be measured in it, or None."""
    found = np.full(len(texts), None)
    for number in np.flatnonzero(~texts.has_words).tolist():
        source = texts.batch.sources[number]
        found[number] = "missing text" if source is None else "no words" if source.strip() else "empty text"
    return found


def score_notes(texts: ParsedTexts) -> np.ndarray:
    """For each text, why it gets no score, or None."""
    found = notes(texts)
    found[texts.has_words & _is_foreign(texts)] = "not English"
    return found


def _is_foreign(texts: ParsedTexts) -> np.ndarray:
    """English abounds in foreign names and jargon, so a few plainly English words are enough to keep a text in."""
    words = texts.words
    foreignness, frequency = words.rating("foreignness"), np.nan_to_num(words.rating("frequency"))
    spelt = words.lower.map(_has_letters, bool)
    english = (foreignness < -0.6) | words.lower.map(_is_telling, bool)
    foreign = (foreignness > 1) | (spelt & ~words.lower.map(_is_latin, bool))
    unknown = spelt & ~foreign & (frequency < 2)

    def count(chosen: np.ndarray) -> np.ndarray:
        return np.bincount(words.owner, chosen, len(texts))

    # A word or two prove nothing if English uses them too ("Hi", "men die").
    evident = (count(foreign) >= 3) | (count(unknown) >= 4) | (count(foreign & (frequency < 4)) > count(spelt) / 2)
    against = count(foreign | unknown)
    return evident & (against > 0.4 * count(spelt)) & (against > 4 * count(english))


def _is_telling(word: str) -> bool:
    """These are common in Dutch or Danish too, but may be all that is English in a sentence full of names."""
    return word in ("is", "for") or word.endswith("'s")


def _has_letters(word: str) -> bool:
    return word.isalpha() or any(map(str.isalpha, word))


def _is_latin(word: str) -> bool:
    return word.isascii() or min(filter(str.isalpha, word), default="") < "\u0250"
