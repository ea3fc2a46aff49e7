"""How many names, dates and figures a text holds, and how they are spread over it."""

from typing import Literal

import numpy as np

from bats import Measurement, ParsedTexts, measure

from .lexical import FRACTION

Level = Literal["sentence", "paragraph"]


@measure
def distinct_entities(texts: ParsedTexts) -> Measurement:
    """Different names, dates and figures."""
    return texts.entities.distinct(texts.entities.text.codes).count()


@measure(bounds=FRACTION)
def distinct_entity_ratio(texts: ParsedTexts) -> Measurement:
    """Different names, dates and figures per token."""
    return distinct_entities(texts) / texts.tokens.count()


@measure
def distinct_entities_per_sentence(texts: ParsedTexts) -> Measurement:
    """Different names, dates and figures in a sentence."""
    return texts.averaged("sentence", distinct_entities)


@measure
def distinct_entities_per_paragraph(texts: ParsedTexts) -> Measurement:
    """Different names, dates and figures in a paragraph."""
    return texts.averaged("paragraph", distinct_entities)


@measure(bounds=FRACTION)
def entity_ratio(texts: ParsedTexts) -> Measurement:
    """Mentions of names, dates and figures per token."""
    return texts.entities.count() / texts.tokens.count()


@measure(bounds=FRACTION)
def entity_ratio_per_sentence(texts: ParsedTexts) -> Measurement:
    """Mentions of names, dates and figures per token in a sentence."""
    return texts.averaged("sentence", entity_ratio)


@measure(bounds=FRACTION)
def entity_ratio_per_paragraph(texts: ParsedTexts) -> Measurement:
    """Mentions of names, dates and figures per token in a paragraph."""
    return texts.averaged("paragraph", entity_ratio)


@measure(bounds=FRACTION)
def entity_variety(texts: ParsedTexts) -> Measurement:
    """Different entities per mention."""
    return _variety(texts).otherwise(0)


@measure(bounds=FRACTION)
def entity_variety_per_sentence(texts: ParsedTexts) -> Measurement:
    """Different entities per mention in a sentence."""
    return texts.averaged("sentence", entity_variety)


@measure(bounds=FRACTION)
def entity_variety_per_paragraph(texts: ParsedTexts) -> Measurement:
    """Different entities per mention in a paragraph."""
    return texts.averaged("paragraph", lambda paragraphs: _variety(paragraphs).otherwise(1))  # 1, as published


def _variety(texts: ParsedTexts) -> Measurement:
    return distinct_entities(texts) / texts.entities.count()


@measure
def same_entity_gap_in_sentences(texts: ParsedTexts) -> Measurement:
    """Sentences from one mention of an entity to the next."""
    return texts.entities.mean(_gaps(texts, "sentence")).otherwise(0)


@measure
def same_entity_gap_in_paragraphs(texts: ParsedTexts) -> Measurement:
    """Paragraphs from one mention of an entity to the next."""
    return texts.entities.mean(_gaps(texts, "paragraph")).otherwise(0)


@measure
def entity_returns_across_sentences(texts: ParsedTexts, min_distance: int) -> Measurement:
    """Entities that come back after {min_distance} or more sentences."""
    return texts.entities.where(_gaps(texts, "sentence") >= min_distance).count()


@measure
def entity_returns_across_paragraphs(texts: ParsedTexts, min_distance: int) -> Measurement:
    """Entities that come back after {min_distance} or more paragraphs."""
    return texts.entities.where(_gaps(texts, "paragraph") >= min_distance).count()


@measure
def entity_spacing_in_sentence(texts: ParsedTexts) -> Measurement:
    """Tokens between one entity and the next in a sentence."""
    return _spacing(texts, texts.entities.sentence)


@measure
def entity_spacing_in_paragraph(texts: ParsedTexts) -> Measurement:
    """Tokens between one entity and the next in a paragraph."""
    return _spacing(texts, texts.entities.owner, texts.entities.paragraph)


@measure
def same_entity_spacing_in_sentence(texts: ParsedTexts) -> Measurement:
    """Tokens between mentions of one entity in a sentence."""
    return _spacing(texts, texts.entities.sentence, texts.entities.text.codes)


@measure
def same_entity_spacing_in_paragraph(texts: ParsedTexts) -> Measurement:
    """Tokens between mentions of one entity in a paragraph."""
    return _spacing(texts, texts.entities.owner, texts.entities.paragraph, texts.entities.text.codes)


def _gaps(texts: ParsedTexts, level: Level) -> np.ndarray:
    """How many sentences or paragraphs back each entity was last mentioned; NaN for a first mention."""
    entities = texts.entities
    place = entities.sentence if level == "sentence" else entities.paragraph
    return place - _of_previous(place, entities.owner, entities.text.codes)


def _spacing(texts: ParsedTexts, *keys: np.ndarray) -> Measurement:
    return texts.entities.mean(texts.entities.first - _of_previous(texts.entities.end, *keys))


def _of_previous(values: np.ndarray, *keys: np.ndarray) -> np.ndarray:
    """For each mention, the value of the last one before it with the same keys; NaN if there is none."""
    order = np.lexsort(keys)
    before, after = order[:-1], order[1:]
    same = np.all([key[before] == key[after] for key in keys], axis=0)
    previous = np.full(len(values), np.nan)
    previous[after[same]] = values[before[same]]
    return previous
