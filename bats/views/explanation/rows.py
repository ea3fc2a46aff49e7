"""An explanation as one row: nested for JSON, or flat for a spreadsheet."""

from dataclasses import dataclass
from typing import Any

from bats.explaining import ExplanationData
from bats.models import CLIPPING, Model


class Nested:
    columns = ("complexity", "level", "interval", "base", "reasons", "sentences", "note", "signature")

    def row(self, explanation: ExplanationData) -> list[Any]:
        values = explanation.to_dict()
        return [values[name] for name in self.columns]


@dataclass(frozen=True)
class Flat:
    """A column for each feature, so that they sum across with `base`; then what adds most, in words."""

    features: list[str]

    @classmethod
    def of(cls, model: Model) -> "Flat":
        return cls([*(feature.name for feature in model.features), CLIPPING])

    @property
    def columns(self) -> tuple[str, ...]:
        return "complexity", "level", "base", *self.features, "main_reason", "words", "advice", "note", "signature"

    def row(self, it: ExplanationData) -> list[Any]:
        contributions = {reason.feature: reason.contribution for reason in it.reasons}
        amounts = [None if it.note else contributions.get(feature, 0.0) for feature in self.features]
        worst = next((reason for reason in it.reasons if reason.contribution > 0 and reason.findings), None)
        in_words = (worst.rule, "; ".join(worst.words), worst.advice) if worst else (None, None, None)
        return [it.complexity, it.level, it.base, *amounts, *in_words, it.note, it.signature]
