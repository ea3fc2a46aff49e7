"""Splitting a model's scores into reasons, and tying each to the words on the page."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from bats.catalogue import Feature, Quantity, Rule
from bats.explaining.explanation import Explanation, Finding, Reason, Sentence, Span
from bats.measuring import ParsedTexts
from bats.models import Model, level, score_notes, sentence_weights

CLIPPING = "limit of the scale"


def explain_batch(model: Model, texts: ParsedTexts, signature: str) -> list[Explanation]:
    explainer = _Explainer(model, texts)
    batch = texts.batch
    return [
        Explanation(source, markup, signature, note) if note else explainer.explain(number, signature)
        for number, (source, markup, note) in enumerate(
            zip(batch.sources, batch.markups, score_notes(texts), strict=True)
        )
    ]


class _Explainer:
    """Works on parts: the texts themselves, or for a sentence model their sentences."""

    def __init__(self, model: Model, texts: ParsedTexts) -> None:
        self.model, self.texts, self.parts = model, texts, texts.split(model.unit)
        self.values = model.values(texts)
        self.fired = model.rules.fired(self.values)
        self.terms = model.predictor.contributions(self.fired)
        self.sentence_edges = self.part_edges = texts.owners.searchsorted(np.arange(len(texts) + 1))
        if self.parts is texts:
            self.part_edges = np.arange(len(texts) + 1)
        else:
            self.terms *= sentence_weights(texts)[:, None]
        self.complexity = model.complexity(texts)
        self.sentence_complexity = model.complexity(texts.split("sentence"))
        self.intervals = model.interval and model.interval.around(self.complexity, texts.words.count().values)
        self.columns: dict[Feature, dict[Quantity, list[int]]] = {}
        for column, rule in enumerate(model.rules):
            self.columns.setdefault(rule.feature, {}).setdefault(rule.quantity, []).append(column)
        self.evidence = cache(self._evidence)
        self.locate = cache(texts.batch.locate)

    def explain(self, text: int, signature: str) -> Explanation:
        batch, base, complexity = self.texts.batch, self.model.predictor.base, float(self.complexity[text])
        parts = slice(*self.part_edges[text : text + 2])
        active = self.terms[parts].any(axis=0).tolist()
        reasons = [reason for feature in self.columns if (reason := self._reason(feature, parts, active))]
        if abs(clipped := complexity - base - sum(reason.contribution for reason in reasons)) > 1e-12:
            reasons.append(Reason(CLIPPING, clipped, None, "Scores stop at 0 and 1", "", [], []))
        sentences = [
            Sentence(*self.locate(number, 0, len(batch.sentences[number])), float(self.sentence_complexity[number]))
            for number in range(*self.sentence_edges[text : text + 2])
        ]
        return Explanation(
            text=batch.sources[text],
            markup=batch.markups[text],
            signature=signature,
            complexity=complexity,
            level=level(complexity),
            interval=(float(self.intervals[0][text]), float(self.intervals[1][text])) if self.intervals else None,
            base=base,
            reasons=sorted(reasons, key=lambda reason: -abs(reason.contribution)),
            sentences=sentences,
        )

    def _reason(self, feature: Feature, parts: slice, active: list[bool]) -> Reason | None:
        found = [
            self._finding(quantity, used, parts)
            for quantity, columns in self.columns[feature].items()
            if (used := [column for column in columns if active[column]])
        ]
        if not found:
            return None
        contribution = sum(finding.contribution for finding, _ in found)
        found.sort(key=lambda pair: -pair[0].contribution * np.sign(contribution))
        causes = {span for finding, spans in found if finding.contribution * contribution > 0 for span in spans}
        findings = [finding for finding, _ in found]
        main = findings[0]
        return Reason(feature.name, contribution, main.value, main.rule, feature.advice, sorted(causes), findings)

    def _finding(self, quantity: Quantity, columns: list[int], parts: slice) -> tuple[Finding, Iterator[Span]]:
        terms = self.terms[parts, columns]
        by_part = terms.sum(axis=1)
        contribution = float(by_part.sum())
        sign = 1 if contribution >= 0 else -1
        weightiest = int((by_part * sign).argmax())
        part = parts.start + weightiest
        value = float(self.values[part, self.model.rules.quantities.index(quantity)])
        # Of the rules that pull this way, the one with the nearest threshold says the most.
        pulling = [column for column, term in zip(columns, terms[weightiest], strict=True) if term * sign > 0]
        column = min(pulling or columns, key=lambda column: abs(self.model.rules[column].threshold - value))
        rule, fired = self.model.rules[column], bool(self.fired[part, column])
        words = self._in_words(rule, value, fired)
        if len(by_part) > 1:
            words += f", in sentence {weightiest + 1}"
        finding = Finding(quantity.name, None if np.isnan(value) else value, words, contribution)
        high = fired == (">" in rule.comparison)
        return finding, self._spans(quantity, high, parts.start + np.flatnonzero(by_part * sign > 0))

    def _in_words(self, rule: Rule, value: float, fired: bool) -> str:
        measure = self.model.catalogue.measures[rule.quantity.measure]
        subject = measure.describe(dict(rule.quantity.arguments))
        if np.isnan(value):
            return f"{subject}: undefined"
        return f"{subject}: {round(value, 3 if abs(value) < 1 else 2):g}, which is {rule.condition(fired)}"

    def _spans(self, quantity: Quantity, high: bool, parts: np.ndarray) -> Iterator[Span]:
        edges, places = self.evidence(quantity, high)
        for part in parts.tolist():
            yield from (self.locate(*place) for place in places[edges[part] : edges[part + 1]])

    def _evidence(self, quantity: Quantity, high: bool) -> tuple[list[int], list[list[int]]]:
        """The sentence, start and end of each piece of evidence, and where each part's pieces begin."""
        units = self.model.catalogue.measurement(self.parts, quantity).evidence(high)
        if units is None:
            return [0] * (len(self.parts) + 1), []
        edges = units.owner.searchsorted(np.arange(len(self.parts) + 1))
        return edges.tolist(), np.column_stack((units.sentence, units.offsets())).tolist()
