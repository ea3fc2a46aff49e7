"""Turning a model's contributions into reasons, each tied to words on the page."""

import math
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

import numpy as np

from bats.catalogue import Feature
from bats.explaining.explanation import MeasureFinding, Reason
from bats.explaining.places import places_in_prose, rows_by_owner
from bats.measuring import ParsedTexts
from bats.models import CLIPPING, Contributions
from bats.models.terms import Causes, Effect

ROUNDING_ERROR = 1e-12
WORDS_NAMED = 5
LONGEST_PHRASE = 40  # characters; a longer span is a clause or a sentence, and is not quoted as a word
CAUSE_FRACTION = 0.1  # a span that counts for less than this, beside the worst, is no cause worth showing


def find_reasons(found: Contributions) -> list[list[Reason]]:
    """The reasons of each text, largest first."""
    reasons: list[list[Reason]] = [[] for _ in range(len(found.texts))]
    if not found.texts.has_words.any():
        return reasons
    for feature, effects in found.features.items():
        for text, reason in _reasons_of(feature, effects, found):
            reasons[text].append(reason)
    for text in np.flatnonzero(np.abs(found.clipped) > ROUNDING_ERROR).tolist():
        reasons[text].append(Reason(CLIPPING, float(found.clipped[text]), None, "Scores stop at 0 and 1"))
    return [sorted(own, key=lambda reason: -abs(reason.contribution)) for own in reasons]


class _EffectOnTexts:
    """One effect, seen text by text."""

    def __init__(self, effect: Effect, found: Contributions) -> None:
        self.effect, self.found = effect, found
        self.contribution: list[float] = found.of(effect).tolist()

    @cached_property
    def weightiest_part(self) -> list[int]:
        """For each text, the part that pulls hardest in the direction of the whole."""
        shares = self.found.shares
        pull = self.effect.amount * shares.weight * np.sign(self.contribution)[shares.owner]
        ranked = np.lexsort((-pull, shares.owner))
        first_parts = shares.owner.searchsorted(np.arange(shares.n_texts))
        return ranked.take(first_parts, mode="clip").tolist()

    @cached_property
    def causes(self) -> Causes:
        return self.effect.causes()

    @cached_property
    def causes_by_part(self) -> list[slice]:
        return rows_by_owner(self.causes.part, len(self.effect.amount))

    def finding(self, text: int, parts: slice) -> MeasureFinding:
        part = self.weightiest_part[text]
        value = float(self.effect.value[part])
        where = f" in sentence {part - parts.start + 1}" if parts.stop - parts.start > 1 else ""
        return MeasureFinding(
            measure=self.effect.quantity.name,
            value=None if math.isnan(value) else value,
            rule=self.effect.figures(part) + where,
            contribution=self.contribution[text],
        )

    def phrases(self, text: int) -> list[str]:
        """What caused it in the text's weightiest part, strongest first."""
        rows = self.causes_by_part[self.weightiest_part[text]]
        sign = math.copysign(1, self.contribution[text])
        causes = zip((sign * self.causes.amount[rows]).tolist(), self.causes.place[rows].tolist(), strict=True)
        ranked = sorted(causes, key=lambda cause: -cause[0])
        least = CAUSE_FRACTION * max(ranked[0][0], 0) if ranked else 0
        return [quotable(self.found.texts, *place) for pull, place in ranked if pull > least]


def _reasons_of(feature: Feature, effects: list[Effect], found: Contributions) -> Iterator[tuple[int, Reason]]:
    """The feature's reason for each text whose score it moves."""
    texts, owner = found.texts, found.shares.owner
    totals = found.of(*effects)
    seen = [_EffectOnTexts(effect, found) for effect in effects]
    # Only what pulls the way of the whole feature is shown as its cause.
    direction = np.sign(totals)[owner]
    pulling = (each.causes.where(each.causes.amount * direction[each.causes.part] > 0) for each in seen)
    causes = Causes.joined(pulling).at_least(CAUSE_FRACTION)
    spans = [texts.batch.locate(*place) for place in causes.place.tolist()]
    places = places_in_prose(texts, causes.place)
    causes_of, parts_of = rows_by_owner(owner[causes.part], len(texts)), rows_by_owner(owner, len(texts))

    for text, total in enumerate(totals.tolist()):
        if abs(total) <= ROUNDING_ERROR:
            continue
        moving = [each for each in seen if each.contribution[text]]
        moving.sort(key=lambda each: each.contribution[text], reverse=total > 0)
        findings = [each.finding(text, parts_of[text]) for each in moving]
        reason = Reason(
            feature=feature.name,
            contribution=total,
            value=findings[0].value,
            rule=findings[0].rule,
            advice=feature.advice,
            words=_named(moving[0].phrases(text)),
            spans=sorted(set(spans[causes_of[text]])),
            findings=findings,
            places=places[causes_of[text]],
        )
        yield text, reason


def quotable(texts: ParsedTexts, sentence: int, start: int, end: int) -> str:
    """A stretch's wording; empty where it is a whole sentence, or too long to quote."""
    prose = texts.batch.sentences[sentence]
    return prose[start:end] if end - start < min(LONGEST_PHRASE, len(prose)) else ""


def is_telling(phrase: str) -> bool:
    """Little words such as "of" do move an average, but nobody stumbles on them."""
    return any(map(str.isalnum, phrase)) and phrase.lower() not in _little_words()


@cache
def _little_words() -> set[str]:
    from spacy.lang.en.stop_words import STOP_WORDS

    return {word for word in STOP_WORDS if len(word) <= 5}


def _named(phrases: Iterable[str]) -> list[str]:
    """The first few different phrases. Little words are named only where they are the point, as "not" is."""
    distinct = list({phrase.lower(): phrase for phrase in phrases if phrase}.values())
    telling = [phrase for phrase in distinct if is_telling(phrase)]
    return (telling or distinct)[:WORDS_NAMED]
