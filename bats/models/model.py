"""A BATS model: rules, and a predictor over their votes."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np

from bats.catalogue import Catalogue, Rules
from bats.measuring import ParsedTexts, Resources
from bats.models.predictors import Additive, Trees
from bats.models.scale import Interval, RatingScale
from bats.support.errors import BatsError


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    name: str
    provenance: dict[str, str]  # the fields of its signature
    catalogue: Catalogue
    rules: Rules
    # A "sentence" model scores each sentence and weights it by its words, so length alone is not complexity.
    unit: Literal["text", "sentence"]
    predictor: Additive | Trees
    interval: Interval | None = None
    scale: RatingScale | None = None
    quality: list[dict[str, str | int | float | None]] = field(default_factory=list)  # as cross-validation found it

    def __repr__(self) -> str:
        return f"<Model {self.name}: {len(self.rules)} rules>"

    @property
    def signature(self) -> str:
        return self.signature_with({})

    def signature_with(self, changes: dict[str, str]) -> str:
        fields = {"model": self.name, **self.provenance, **changes}
        return "|".join(f"{key}:{value}" for key, value in fields.items())

    def save(self, path: str | Path) -> None:
        from bats.models.file import save

        save(self, Path(path))

    def check(self, resources: Resources) -> None:
        """Refuse to run without a lexicon or a parser of the user's that the model was trained with."""
        for entry in self.provenance.get("lexicons", "").split(","):
            name, replaced, _ = entry.partition("=")
            if replaced and name not in resources.lexicons:
                raise BatsError(f'Model "{self.name}" was trained with a file as its lexicon: --lexicon {name}=FILE')
        parser = self.provenance.get("parser", "en_core_web_sm")
        if not resources.pipeline and not parser.startswith("en_core_web_sm"):
            raise BatsError(f'Model "{self.name}" was trained with the parser {parser}. Name it with --pipeline.')

    def values(self, texts: ParsedTexts) -> np.ndarray:
        """What the rules compare, with a row for each text or sentence that the model scores."""
        values, not_measured = self.catalogue.values(texts.split(self.unit), self.rules.quantities)
        for quantity, reason in not_measured.items():
            raise BatsError(f'Model "{self.name}" needs {quantity}, but {reason}.')
        return values

    def per_text(self, texts: ParsedTexts, rows: np.ndarray) -> np.ndarray:
        """Bring rows like those of `values` to one row a text."""
        if texts.split(self.unit) is texts:
            return rows
        merged = np.zeros((len(texts), *rows.shape[1:]))
        if len(rows):
            weighted = (rows.T * sentence_weights(texts)).T
            merged[texts.has_words] = np.add.reduceat(weighted, np.unique(texts.owners, return_index=True)[1])
        return merged

    def complexity(self, texts: ParsedTexts) -> np.ndarray:
        """From 0 (simple) to 1 (complex); NaN for a text without words."""
        scores = self.per_text(texts, self.predictor.predict(self.rules.fired(self.values(texts))))
        return np.where(texts.has_words, scores.clip(0, 1), np.nan)

    def vectors(self, texts: ParsedTexts) -> np.ndarray:
        """1 where a rule fires: for a sentence model, in sentences that hold at least half of the words."""
        return (self.per_text(texts, self.rules.fired(self.values(texts))) >= 0.5).astype(np.int8)


def sentence_weights(texts: ParsedTexts) -> np.ndarray:
    """The share of its text's words that each sentence holds."""
    return texts.per_sentence(texts.words) / texts.words.count().values[texts.owners]
