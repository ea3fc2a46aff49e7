"""Which words a text uses."""

import numpy as np

from bats import Measurement, ParsedTexts, measure, once

FRACTION = (0, 1)
RELATIVE_PRONOUNS = ("which", "that", "who", "whom", "whose", "whoever", "whomever")
A2 = 2.5  # CEFR levels run from 1 (A1) to 6 (C2); those under this round to A2 or lower


@once
def is_content_word(texts: ParsedTexts) -> np.ndarray:
    return texts.tokens.pos.isin("NOUN", "VERB", "ADJ", "ADV")


@once
def lemma_frequency(texts: ParsedTexts) -> np.ndarray:
    """On the Zipf scale: 0 for a word that wordfreq has never seen, and NaN for numbers and marks."""
    tokens = texts.tokens
    return np.where(tokens.is_word, np.nan_to_num(tokens.rating("frequency")), np.nan)


@measure
def distinct_lemmas_per_sentence(texts: ParsedTexts) -> Measurement:
    """Different lemmas in a sentence."""
    return texts.sentences.mean(_distinct_lemmas(texts))


@measure(bounds=FRACTION)
def distinct_lemma_ratio(texts: ParsedTexts) -> Measurement:
    """Different lemmas per token in a sentence."""
    return texts.sentences.mean(_distinct_lemmas(texts) / texts.per_sentence(texts.tokens))


@once
def _distinct_lemmas(texts: ParsedTexts) -> np.ndarray:
    tokens = texts.split("sentence").tokens
    return texts.per_sentence(tokens.distinct(tokens.lemma.codes))


@measure(bounds=FRACTION)
def content_word_ratio(texts: ParsedTexts) -> Measurement:
    """Nouns, verbs, adjectives and adverbs per token."""
    return texts.tokens.where(is_content_word(texts)).count() / texts.tokens.count()


@measure
def infrequent_words(texts: ParsedTexts, anchor_word: str) -> Measurement:
    """Words rarer than "{anchor_word}"."""
    anchor = np.nan_to_num(texts.lexicon("frequency").lookup([anchor_word]))
    return texts.tokens.where(lemma_frequency(texts) < anchor).count()


@measure
def infrequent_words_per_sentence(texts: ParsedTexts, anchor_word: str) -> Measurement:
    """Words rarer than "{anchor_word}" in a sentence."""
    return infrequent_words(texts, anchor_word=anchor_word) / texts.sentences.count()


@measure(bounds=FRACTION)
def many_syllable_share(texts: ParsedTexts, min_length: int) -> Measurement:
    """Share of words with {min_length} syllables or more."""
    return texts.words.where(texts.words.syllables >= min_length).count() / texts.words.count()


@measure(bounds=FRACTION)
def many_letter_share(texts: ParsedTexts, min_length: int) -> Measurement:
    """Share of words with {min_length} letters or more."""
    return texts.words.where(texts.words.letters >= min_length).count() / texts.words.count()


@measure(bounds=FRACTION)
def over_eight_character_ratio(texts: ParsedTexts) -> Measurement:
    """Tokens of more than eight characters, per token."""
    return texts.tokens.where(texts.tokens.text.map(len, int) > 8).count() / texts.tokens.count()


@measure(bounds=FRACTION)
def academic_word_ratio(texts: ParsedTexts) -> Measurement:
    """Words from the Academic Word List per token."""
    return texts.tokens.where(texts.tokens.rating("academic") > 0).count() / texts.tokens.count()


@measure(bounds=FRACTION)
def beginner_word_ratio(texts: ParsedTexts) -> Measurement:
    """Words that learners meet by level A2, per token.

    The levels come from `cefrpy`, which computes them. They are guesses: "impetus" is A1 and "crayon" C2.
    """
    tokens = texts.tokens
    return tokens.sum(np.where(tokens.is_word, tokens.rating("cefr") < A2, np.nan)) / tokens.count()


@measure
def mean_age_of_acquisition(texts: ParsedTexts) -> Measurement:
    """Mean age at which the words are learned."""
    return texts.tokens.mean(texts.tokens.rating("age_of_acquisition"))


@measure
def median_age_of_acquisition(texts: ParsedTexts) -> Measurement:
    """Median age at which the words are learned."""
    return texts.tokens.median(texts.tokens.rating("age_of_acquisition"))


@measure
def max_age_of_acquisition(texts: ParsedTexts) -> Measurement:
    """Age at which the latest-learned word is learned."""
    return texts.tokens.max(texts.tokens.rating("age_of_acquisition"))


@measure
def mean_imageability(texts: ParsedTexts) -> Measurement:
    """How readily the words call up a picture, on average."""
    return texts.tokens.mean(texts.tokens.rating("imageability"))


@measure
def median_imageability(texts: ParsedTexts) -> Measurement:
    """How readily the median word calls up a picture."""
    return texts.tokens.median(texts.tokens.rating("imageability"))


@measure
def min_imageability(texts: ParsedTexts) -> Measurement:
    """How readily the hardest word to picture calls one up."""
    return texts.tokens.min(texts.tokens.rating("imageability"))


@measure
def negations(texts: ParsedTexts) -> Measurement:
    """Negations."""
    return texts.tokens.where(texts.tokens.dep.isin("neg")).count()


@measure(bounds=FRACTION)
def negation_ratio(texts: ParsedTexts) -> Measurement:
    """Negations per token."""
    return negations(texts) / texts.tokens.count()


@measure
def conjunctions(texts: ParsedTexts) -> Measurement:
    """Conjunctions."""
    return texts.tokens.where(texts.tokens.pos.isin("CCONJ", "SCONJ")).count()


@measure(bounds=FRACTION)
def conjunction_ratio(texts: ParsedTexts) -> Measurement:
    """Conjunctions per token."""
    return conjunctions(texts) / texts.tokens.count()


@measure
def third_person_pronouns(texts: ParsedTexts) -> Measurement:
    """Third-person singular pronouns."""
    tokens = texts.tokens
    agrees = tokens.morph.map(lambda morph: "Person=3" in morph and "Number=Sing" in morph, bool)
    return tokens.where(tokens.pos.isin("PRON") & agrees).count()


@measure(bounds=FRACTION)
def third_person_pronoun_ratio(texts: ParsedTexts) -> Measurement:
    """Third-person singular pronouns per token."""
    return third_person_pronouns(texts) / texts.tokens.count()


@once
def _is_relative_pronoun(texts: ParsedTexts) -> np.ndarray:
    return texts.tokens.pos.isin("PRON") & texts.tokens.lower.isin(*RELATIVE_PRONOUNS)


@measure
def relative_pronouns(texts: ParsedTexts) -> Measurement:
    """Relative pronouns."""
    return texts.tokens.where(_is_relative_pronoun(texts)).count()


@measure(bounds=FRACTION)
def relative_pronoun_ratio(texts: ParsedTexts) -> Measurement:
    """Relative pronouns per token."""
    return relative_pronouns(texts) / texts.tokens.count()


@measure
def inner_relative_pronouns(texts: ParsedTexts) -> Measurement:
    """Relative pronouns that do not open their sentence."""
    return texts.tokens.where(_is_relative_pronoun(texts) & (texts.tokens.position > 0)).count()


@measure(bounds=FRACTION)
def inner_relative_pronoun_ratio(texts: ParsedTexts) -> Measurement:
    """Relative pronouns that do not open their sentence, per token."""
    return inner_relative_pronouns(texts) / texts.tokens.count()
