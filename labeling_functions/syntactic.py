"""How a text's phrases and verbs are built."""

import numpy as np

from bats import Measurement, ParsedTexts, measure

from .lexical import FRACTION

MODIFIERS = ("advmod", "amod", "nmod", "npadvmod", "nummod", "quantmod")


@measure
def modifiers(texts: ParsedTexts) -> Measurement:
    """Modifiers."""
    return texts.tokens.where(texts.tokens.dep.isin(*MODIFIERS)).count()


@measure(bounds=FRACTION)
def modifier_ratio(texts: ParsedTexts) -> Measurement:
    """Modifiers per token."""
    return modifiers(texts) / texts.tokens.count()


@measure
def noun_phrases(texts: ParsedTexts) -> Measurement:
    """Noun phrases."""
    return texts.noun_chunks.count()


@measure(bounds=FRACTION)
def noun_phrase_ratio(texts: ParsedTexts) -> Measurement:
    """Noun phrases per token."""
    return noun_phrases(texts) / texts.tokens.count()


@measure
def appositions(texts: ParsedTexts) -> Measurement:
    """Appositions."""
    return texts.tokens.where(texts.tokens.dep.isin("appos")).count()


@measure(bounds=FRACTION)
def apposition_ratio(texts: ParsedTexts) -> Measurement:
    """Appositions per token."""
    return appositions(texts) / texts.tokens.count()


@measure
def punctuation_per_sentence(texts: ParsedTexts) -> Measurement:
    """Punctuation marks in a sentence."""
    return texts.tokens.where(texts.tokens.pos.isin("PUNCT")).count() / texts.sentences.count()


@measure
def past_tense_verbs(texts: ParsedTexts) -> Measurement:
    """Verbs in the past tense."""
    return texts.tokens.where(texts.tokens.tag.isin("VBD")).count()


@measure
def past_tense_ratio(texts: ParsedTexts) -> Measurement:
    """Verbs in the past tense per main verb."""
    return past_tense_verbs(texts) / _main_verbs(texts)


@measure
def past_perfect_verbs(texts: ParsedTexts) -> Measurement:
    """Verbs in the past perfect."""
    tokens = texts.tokens
    had = tokens.lower.isin("had", "'d") & tokens.dep.isin("aux", "auxpass")
    participle = tokens.tag.isin("VBN")
    perfect = participle | tokens.has_child(participle & tokens.dep.isin("aux"))  # "had been running"
    would_have = tokens.has_child(tokens.lower.isin("have", "'ve") & tokens.dep.isin("aux"))
    would_be = tokens.has_child(tokens.lower.isin("be") & tokens.dep.isin("auxpass"))
    return tokens.where(tokens.has_child(had) & perfect & ~would_have & ~would_be).count()


@measure
def past_perfect_ratio(texts: ParsedTexts) -> Measurement:
    """Verbs in the past perfect per main verb."""
    return past_perfect_verbs(texts) / _main_verbs(texts)


def _main_verbs(texts: ParsedTexts) -> np.ndarray:
    return texts.tokens.where(texts.tokens.pos.isin("VERB")).count().values.clip(min=1)


@measure
def grammar_errors(texts: ParsedTexts) -> Measurement:
    """Errors that LanguageTool finds."""
    return texts.grammar_errors.count()


@measure(bounds=FRACTION)
def grammar_error_ratio(texts: ParsedTexts) -> Measurement:
    """Errors that LanguageTool finds, per token."""
    return grammar_errors(texts) / texts.tokens.count()
