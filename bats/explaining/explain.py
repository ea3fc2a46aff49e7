"""Splitting a model's scores into reasons, and tying each to the words on the page."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, compress, islice, pairwise

import numpy as np

from bats.catalogue import Feature, Rule
from bats.explaining.attribution import Attribution, Causes, Share
from bats.explaining.explanation import CLIPPING, Explanation, Finding, Reason, Sentence, Span
from bats.measuring import ParsedTexts
from bats.models import Model, level, score_notes, sentence_weights

ROUNDING_ERROR = 1e-12
WORDS_NAMED = 5
LONGEST_PHRASE = 40  # characters; a longer span is a clause or a sentence, and is not quoted as a word
CAUSE_FRACTION = 0.1  # a span with less of the blame than this, beside the worst, is no cause worth showing
HARD_WORD_BLAME = 0.02  # what a hard word adds to its sentence, at least
HARD_WORD_FRACTION = 0.2
EVERYDAY_ZIPF = 5  # a word as common as "hope" may be abstract, but is not hard


def explain_batch(model: Model, texts: ParsedTexts, signature: str) -> list[Explanation]:
    batch, notes, complexity = texts.batch, score_notes(texts), model.complexity(texts)
    intervals = model.interval and model.interval.around(complexity, texts.words.count().values)
    reasons, sentences = _Explainer(model, texts).run() if texts.has_words.any() else ([], [])

    def explain(text: int) -> Explanation:
        score = float(complexity[text])
        clipped = score - model.predictor.base - sum(reason.contribution for reason in reasons[text])
        if abs(clipped) > ROUNDING_ERROR:
            reasons[text].append(Reason(CLIPPING, clipped, None, "Scores stop at 0 and 1"))
        return Explanation(
            text=batch.sources[text],
            markup=batch.markups[text],
            signature=signature,
            complexity=score,
            level=level(score),
            interval=(float(intervals[0][text]), float(intervals[1][text])) if intervals else None,
            meaning=_meaning(model, score),
            base=model.predictor.base,
            reasons=sorted(reasons[text], key=lambda reason: -abs(reason.contribution)),
            sentences=sentences[text],
        )

    return [
        Explanation(batch.sources[text], batch.markups[text], signature, note) if note else explain(text)
        for text, note in enumerate(notes)
    ]


class _Explainer:
    """Works on the whole batch's parts: the texts themselves, or for a sentence model their sentences."""

    def __init__(self, model: Model, texts: ParsedTexts) -> None:
        self.model, self.texts = model, texts
        self.parts = Attribution(model, texts.split(model.unit))
        whole = self.parts.parts is texts
        self.owner = np.arange(len(texts)) if whole else texts.owners
        self.weight = np.ones(len(texts)) if whole else sentence_weights(texts)
        self.edges = self.owner.searchsorted(np.arange(len(texts) + 1))
        self.locate = cache(texts.batch.locate)

    def run(self) -> tuple[list[list[Reason]], list[list[Sentence]]]:
        reasons: list[list[Reason]] = [[] for _ in range(len(self.texts))]
        for feature, shares in self.parts.shares.items():
            for text, reason in self._reasons(feature, shares):
                reasons[text].append(reason)
        sentences = list(self._sentences())
        return reasons, [sentences[rows] for rows in _slices(self.texts.owners, len(self.texts))]

    def _per_text(self, contribution: np.ndarray) -> np.ndarray:
        return np.bincount(self.owner, contribution * self.weight, len(self.texts))

    def _reasons(self, feature: Feature, shares: list[Share]) -> Iterator[tuple[int, Reason]]:
        by_share = np.array([self._per_text(share.contribution) for share in shares])
        totals = by_share.cumsum(axis=0)[-1]  # in order, so that a text sums alike in any batch
        sign, lead = np.sign(totals), (by_share * np.sign(totals)).argmax(axis=0)
        findings = [dict(self._findings(share)) for share in shares]
        causes = self.parts.causes(shares, sign[self.owner], lead[self.owner]).at_least(CAUSE_FRACTION)
        causes = causes.where(np.lexsort((-causes.blame * self.weight[causes.part], self.owner[causes.part])))
        spans, phrases, leading = self._spans(causes), self._phrases(causes), causes.leading.tolist()
        rows = _slices(self.owner[causes.part], len(self.texts))
        for text, total in enumerate(totals.tolist()):
            if abs(total) > ROUNDING_ERROR:
                own = [found[text] for found in findings if text in found]
                own.sort(key=lambda finding: finding.contribution, reverse=total > 0)
                # The words are shown beside the leading rule, so they should be its own.
                named = _named(compress(phrases[rows[text]], leading[rows[text]]))
                where = sorted(set(spans[rows[text]]))
                yield text, Reason(feature.name, total, own[0].value, own[0].rule, feature.advice, named, where, own)

    def _findings(self, share: Share) -> Iterator[tuple[int, Finding]]:
        totals = self._per_text(share.contribution)
        texts = np.flatnonzero(totals)
        pull = share.contribution * self.weight * np.sign(totals)[self.owner]
        weightiest = np.lexsort((-pull, self.owner))[self.edges[texts]]
        numbers = np.where(np.diff(self.edges)[texts] > 1, weightiest - self.edges[texts] + 1, 0)
        name = share.quantity.name
        subject = self.model.catalogue.measures[share.quantity.measure].describe(dict(share.quantity.arguments))
        columns = texts, totals[texts], numbers, *(each[weightiest] for each in (share.value, share.rule, share.fired))
        for text, total, sentence, value, rule, fired in zip(*(column.tolist() for column in columns), strict=True):
            words = f"{subject}: {_verdict(self.model.rules[rule], value, fired)}"
            words += f" in sentence {sentence}" if sentence else ""
            yield text, Finding(name, None if math.isnan(value) else value, words, total)

    def _spans(self, causes: Causes) -> list[Span]:
        return [self.locate(*place) for place in causes.place.tolist()]

    def _phrases(self, causes: Causes) -> list[str]:
        """Each cause's wording; empty where it is a whole sentence, or too long to quote."""
        sentences = self.texts.batch.sentences
        return [
            sentences[sentence][start:end] if end - start < min(LONGEST_PHRASE, len(sentences[sentence])) else ""
            for sentence, start, end in causes.place.tolist()
        ]

    def _sentences(self) -> Iterator[Sentence]:
        batch, apart = self.texts.batch, self.texts.split("sentence")
        alone = self.parts if apart is self.parts.parts else Attribution(self.model, apart)
        # A feature can make one sentence hard and yet the text simpler, so hard words come from the sentence.
        causes = alone.causes(chain.from_iterable(alone.shares.values()), 1)
        causes = causes.where(causes.blame >= HARD_WORD_BLAME)
        phrases = [phrase.lower() for phrase in self._phrases(causes)]
        everyday = self.texts.lexicon("frequency").lookup(phrases) >= EVERYDAY_ZIPF
        causes = causes.where(np.fromiter(map(_is_telling, phrases), bool) & ~everyday).at_least(HARD_WORD_FRACTION)
        spans = self._spans(causes)
        names = [None, *(feature.name for feature in alone.shares)]
        worst = np.vstack((np.zeros(len(apart)), alone.totals())).argmax(axis=0)
        paragraphs = list(chain.from_iterable(prose.paragraphs for prose in batch.prose))
        scores = self.model.complexity(apart).tolist()
        for number, rows in enumerate(_slices(causes.part, len(apart))):
            start, end = self.locate(number, 0, len(batch.sentences[number]))
            yield Sentence(start, end, paragraphs[number], scores[number], names[worst[number]], spans[rows])


def _slices(owners: np.ndarray, count: int) -> list[slice]:
    """The rows of each owner, given the owner of each row in ascending order."""
    return [slice(*edges) for edges in pairwise(owners.searchsorted(np.arange(count + 1)).tolist())]


def _is_telling(phrase: str) -> bool:
    """Little words such as "of" do move an average, but nobody stumbles on them."""
    return any(map(str.isalnum, phrase)) and phrase.lower() not in _little_words()


@cache
def _little_words() -> set[str]:
    from spacy.lang.en.stop_words import STOP_WORDS

    return {word for word in STOP_WORDS if len(word) <= 5}


def _named(phrases: Iterable[str]) -> list[str]:
    """The first few different phrases. Little words are named only where they are the point, as "not" is."""
    distinct = {phrase.lower(): phrase for phrase in phrases if phrase}.values()
    return list(islice(filter(_is_telling, distinct), WORDS_NAMED)) or list(distinct)[:WORDS_NAMED]


def _verdict(rule: Rule, value: float, fired: bool) -> str:
    """The value and the threshold it passed, with enough digits that they never seem to disagree."""
    if math.isnan(value):
        return "undefined"
    side = value > rule.threshold, value < rule.threshold
    roundings = (round(value, digits) for digits in range(3 if abs(value) < 1 else 1, 6))
    shown = next((near for near in roundings if (near > rule.threshold, near < rule.threshold) == side), value)
    return f"{shown:g} ({rule.condition(fired)})"


def _meaning(model: Model, score: float) -> str:
    scale = "0 is simple and 1 is complex"
    if model.scale:
        rating = model.scale.ratings(np.array([score]))[0]
        return f"{scale}: about {rating if model.scale.levels else round(rating, 2)} on the model's own scale."
    if model.provenance.get("data", "").startswith("arts3000"):  # ARTS scores are ranks
        return f"{scale}: harder than about {min(max(score, 0.01), 0.99):.0%} of a broad sample of sentences."
    return f"{scale}."
