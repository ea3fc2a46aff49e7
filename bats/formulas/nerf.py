"""NERF, the New English Readability Formula of Lee and Lee, and its three parts."""

import numpy as np

from bats.formulas.counting import counts
from bats.formulas.formula import Formula, linear
from bats.formulas.phrases import phrase_structure
from bats.measuring import ParsedTexts, once

# The richness term grows with length, by over 20 grades in a book. No article is longer than this window.
WINDOW_WORDS = 1_500

_LEXICAL, _SYNTACTIC, _RICHNESS, _CONSTANT = (0.04876, -0.1145), (0.3091, 0.1866, 0.2645), (1.1017,), -4.125


@once
def _lexical_inputs(texts: ParsedTexts) -> np.ndarray:
    """Per sentence: summed age of acquisition by lemma, and summed SUBTLEX-US Lg10CD by word form."""
    tokens = texts.tokens
    ratings = tokens.rating("age_of_acquisition"), tokens.rating("familiarity", by="form")
    return np.array([tokens.sum(values).values for values in ratings]) / counts(texts).sentences


@once
def _syntactic_inputs(texts: ParsedTexts) -> np.ndarray:
    """Per sentence: content words, noun phrases and tree height."""
    content_words = texts.per_sentence(texts.tokens.where(texts.tokens.pos.isin("NOUN", "VERB", "NUM", "ADJ", "ADV")))
    noun_phrases, height = phrase_structure(texts)
    return np.array([texts.sentences.mean(values).values for values in (content_words, noun_phrases, height)])


@once
def _richness_inputs(texts: ParsedTexts) -> np.ndarray:
    """The corrected type-token ratio. The paper's equation omits the 2 that its text and code have."""
    words, lengths = texts.words, counts(texts).words
    distinct = words.distinct(words.lower.codes).count().values
    for text in np.flatnonzero(lengths > WINDOW_WORDS):
        first, length = words.owner.searchsorted(text), int(lengths[text])
        # Full windows, evenly spread and overlapping as they must, so that one more word makes no jump.
        starts = first + np.linspace(0, length - WINDOW_WORDS, -(-length // WINDOW_WORDS)).astype(int)
        distinct[text] = np.mean([len(np.unique(words.lower.codes[at : at + WINDOW_WORDS])) for at in starts])
    return np.array([distinct / np.sqrt(2 * lengths.clip(max=WINDOW_WORDS))])


def _inputs(texts: ParsedTexts) -> np.ndarray:
    return np.concatenate([_lexical_inputs(texts), _syntactic_inputs(texts), _richness_inputs(texts)])


NERF = {
    "nerf": Formula(_inputs, linear, (*_LEXICAL, *_SYNTACTIC, *_RICHNESS, _CONSTANT)),
    "nerf_lexical": Formula(_lexical_inputs, linear, (*_LEXICAL, 0)),
    "nerf_syntactic": Formula(_syntactic_inputs, linear, (*_SYNTACTIC, 0)),
    "nerf_richness": Formula(_richness_inputs, linear, (*_RICHNESS, 0)),
}
