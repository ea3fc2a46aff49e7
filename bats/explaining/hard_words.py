"""The words that a reader is likely to stumble on."""

import numpy as np

from bats.explaining.reasons import is_telling, quotable
from bats.models import Contributions
from bats.models.terms import Causes

HARD_WORD_BLAME = 0.02  # what a hard word adds to its sentence, at least
HARD_WORD_FRACTION = 0.2
EVERYDAY_ZIPF = 5  # a word as common as "hope" may be abstract, but is not hard


def find_hard_words(sentences: Contributions) -> np.ndarray:
    """Rows of sentence, start and end, in reading order."""
    every = (effect.causes() for effect in sentences.effects)
    causes = Causes.joined(each.where(each.amount > 0) for each in every)
    causes = causes.where(causes.amount >= HARD_WORD_BLAME)
    phrases = [quotable(sentences.texts, *place).lower() for place in causes.place.tolist()]
    everyday = sentences.texts.lexicon("frequency").lookup(phrases) >= EVERYDAY_ZIPF
    return causes.where(np.fromiter(map(is_telling, phrases), bool) & ~everyday).at_least(HARD_WORD_FRACTION).place
