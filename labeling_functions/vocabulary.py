"""How hard the words are, beyond the paper's measures.

None of these tells a name from a common noun by the parser, which goes by capitals: a text must score alike
in lower case.
"""

from typing import Literal

import numpy as np

from bats import Measurement, ParsedTexts, measure, once

from .lexical import FRACTION, lemma_frequency

Kind = Literal["content words", "nouns", "verbs", "small words"]

FORMAL_WORDS = (
    *("albeit", "alas", "amidst", "amongst", "aught", "bade", "beheld", "behold", "cannot", "dost", "doth", "ere"),
    *("forth", "forthwith", "hast", "hath", "hence", "hereby", "herein", "hither", "hitherto", "indeed", "lest"),
    *("methinks", "naught", "nay", "nor", "notwithstanding", "nought", "oft", "ought", "perchance", "presently"),
    *("scarcely", "shall", "shalt", "thee", "thence", "thereafter", "thereby", "therein", "thereof", "thereupon"),
    *("thine", "thither", "thou", "thus", "thy", "unto", "upon", "whence", "whereas", "whereby", "wherein"),
    *("whereupon", "whilst", "whither", "whom", "wilt", "ye", "yea", "yon", "yonder"),
)
EVERYDAY_LEMMAS = (
    *("call", "get", "go", "help", "like", "look", "lot", "make", "need", "people", "start", "thing", "use", "want"),
)
_PARTS_OF_SPEECH = {
    "content words": ("NOUN", "PROPN", "VERB", "ADJ", "ADV"),
    "nouns": ("NOUN", "PROPN"),
    "verbs": ("VERB",),
    "small words": ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ"),
}


def _among(texts: ParsedTexts, kind: Kind, values: np.ndarray) -> np.ndarray:
    """The values of the words of one kind, and NaN for every other token."""
    return np.where(_kinds(texts)[kind], values, np.nan)


@once
def _kinds(texts: ParsedTexts) -> dict[str, np.ndarray]:
    return {kind: texts.tokens.pos.isin(*tags) & texts.tokens.is_word for kind, tags in _PARTS_OF_SPEECH.items()}


@once
def _is_name(texts: ParsedTexts) -> np.ndarray:
    return texts.tokens.rating("names", by="form") > 0


@once
def _frequency(texts: ParsedTexts) -> np.ndarray:
    return np.nan_to_num(texts.tokens.rating("frequency", by="form"))


@once
def _age(texts: ParsedTexts) -> np.ndarray:
    """Age of acquisition. Jargon is mostly unrated, so an unrated word's age is estimated from its rarity."""
    rated = texts.tokens.rating("age_of_acquisition")
    return np.where(np.isnan(rated), np.clip(17 - 2 * lemma_frequency(texts), 4, 16), rated)


@measure
def late_learning(texts: ParsedTexts, age: int) -> Measurement:
    """Load of words learned after age {age}, in years a sentence."""
    counted = texts.tokens.is_word & ~_is_name(texts)
    return texts.tokens.sum(np.where(counted, _age(texts) - age, np.nan).clip(min=0)) / texts.sentences.count()


@measure
def mean_learning_age(texts: ParsedTexts, kind: Kind) -> Measurement:
    """Mean age at which the {kind} are learned."""
    return texts.tokens.mean(_among(texts, kind, _age(texts)))


@measure
def latest_learning_age(texts: ParsedTexts) -> Measurement:
    """Age at which the hardest word is learned."""
    return texts.tokens.max(_among(texts, "content words", _age(texts)))


@measure(bounds=FRACTION)
def school_age_share(texts: ParsedTexts) -> Measurement:
    """Words learned after the age of 6, per word."""
    return texts.tokens.where(_among(texts, "content words", _age(texts)) > 6).count() / texts.words.count()


@measure
def words_past_grade(texts: ParsedTexts, grade: int) -> Measurement:
    """Words in a sentence that pupils know only after grade {grade}."""
    grades = _among(texts, "content words", texts.tokens.rating("school_grade"))
    return texts.tokens.where(grades > grade).count() / texts.sentences.count()


@measure
def mean_school_grade(texts: ParsedTexts, kind: Kind) -> Measurement:
    """Mean school grade in which pupils know the {kind}."""
    return texts.tokens.mean(_among(texts, kind, texts.tokens.rating("school_grade")))


@measure
def highest_school_grade(texts: ParsedTexts) -> Measurement:
    """School grade in which pupils know the hardest word."""
    return texts.tokens.max(_among(texts, "content words", texts.tokens.rating("school_grade")))


@measure
def mean_frequency(texts: ParsedTexts, kind: Kind) -> Measurement:
    """Commonness of the {kind} (0 to 8)."""
    return texts.tokens.mean(_among(texts, kind, _frequency(texts)))


@measure
def low_frequency(texts: ParsedTexts) -> Measurement:
    """Commonness of the rarer content words (0 to 8)."""
    frequency = np.where(_is_name(texts), np.nan, _frequency(texts))
    return texts.tokens.quantile(_among(texts, "content words", frequency), 0.25)


@measure
def rare_words(texts: ParsedTexts, one_in: int) -> Measurement:
    """Words in a sentence that are rarer than one in {one_in}."""
    is_rare = _among(texts, "content words", _frequency(texts)) < 9 - np.log10(one_in)
    return texts.tokens.where(is_rare).count() / texts.sentences.count()


@measure
def rarity_load(texts: ParsedTexts) -> Measurement:
    """Summed rarity of a sentence's words."""
    return texts.tokens.sum(np.where(texts.tokens.is_word, 8 - _frequency(texts), np.nan)) / texts.sentences.count()


@measure
def unusual_use(texts: ParsedTexts) -> Measurement:
    """Unusualness of the words' roles, as of "want" for a noun."""
    tokens = texts.tokens
    counted = np.flatnonzero(_kinds(texts)["content words"] & ~_is_name(texts))
    words, roles = tokens.lower[counted], tokens.pos[counted]
    _, first, same = np.unique(words.codes * len(roles.values) + roles.codes, return_index=True, return_inverse=True)
    uses = zip(words[first].tolist(), roles[first].tolist(), strict=True)
    shares = texts.lexicon("usage").lookup([f"{word} {role.replace('PROPN', 'NOUN').lower()}" for word, role in uses])
    return tokens.where(counted).mean(-np.log(shares.clip(min=0.01))[same])


@measure(bounds=(1, 6))
def mean_cefr_level(texts: ParsedTexts) -> Measurement:
    """Mean CEFR level of the content words (1 is A1, 6 is C2).

    The levels are computed guesses from `cefrpy` ("impetus" is A1, "crayon" C2). Only older models read them.
    """
    return texts.tokens.mean(_among(texts, "content words", texts.tokens.rating("cefr")))


@measure
def words_past_a1(texts: ParsedTexts) -> Measurement:
    """Words in a sentence that a beginner at level A1 has not met."""
    levels = _among(texts, "content words", texts.tokens.rating("cefr"))
    return texts.tokens.where(levels > 1.5).count() / texts.sentences.count()


@measure(bounds=(1, 5))
def concreteness(texts: ParsedTexts, kind: Kind) -> Measurement:
    """Concreteness of the {kind} (1 to 5)."""
    return texts.tokens.mean(_among(texts, kind, texts.tokens.rating("concreteness")))


@measure(bounds=FRACTION)
def concrete_noun_share(texts: ParsedTexts) -> Measurement:
    """Nouns for things that one can see or touch, per word."""
    ratings = _among(texts, "nouns", texts.tokens.rating("concreteness"))
    return texts.tokens.where(ratings > 4.3).count() / texts.words.count()


@measure
def longest_word(texts: ParsedTexts) -> Measurement:
    """Syllables in the longest word."""
    return texts.words.max(texts.words.syllables)


@measure
def small_word_length(texts: ParsedTexts) -> Measurement:
    """Mean letters in the small words, such as prepositions."""
    return texts.tokens.mean(_among(texts, "small words", texts.tokens.lower.map(len)))


@measure(bounds=FRACTION)
def formal_word_share(texts: ParsedTexts) -> Measurement:
    """Share of words that are formal or dated."""
    return texts.words.where(texts.words.lower.isin(*FORMAL_WORDS)).count() / texts.words.count()


@measure
def everyday_words(texts: ParsedTexts) -> Measurement:
    """Everyday words such as "get", "make" and "people" in a sentence."""
    return texts.tokens.where(texts.tokens.lemma.isin(*EVERYDAY_LEMMAS)).count() / texts.sentences.count()


@measure(bounds=FRACTION)
def name_share(texts: ParsedTexts) -> Measurement:
    """Familiar names per word."""
    return texts.tokens.where(_is_name(texts)).count() / texts.words.count()
