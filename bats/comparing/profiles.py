"""All that a comparison needs to know of each text, from one parse."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from bats.measuring import ParsedTexts
from bats.models import CLIPPING, Model, score_notes
from bats.running.options import Setup, Text


@dataclass(frozen=True)
class Profiles:
    """A row for each text, in order. Both tables are NaN where there is no score, except for `words`."""

    texts: pd.DataFrame  # text, note, words, complexity, simple_rules and complex_rules
    features: pd.DataFrame  # contributions, which add up to the complexity less the model's base


def profile(sides: Sequence[Sequence[Text]], model: Model, setup: Setup) -> list[Profiles]:
    """Profile each side. Systems often copy the source or each other, and such a text is measured once."""
    positions = {text: number for number, text in enumerate(dict.fromkeys(text for side in sides for text in side))}
    batches = [found for _, found in setup.run(_Profile(model), positions, len(positions))]
    texts = pd.concat([batch.texts for batch in batches], ignore_index=True)
    features = pd.concat([batch.features for batch in batches], ignore_index=True)
    texts["text"] = pd.Series([text.text for text in positions], dtype=object)
    rows = ([positions[text] for text in side] for side in sides)
    return [Profiles(*(table.take(side).reset_index(drop=True) for table in (texts, features))) for side in rows]


@dataclass(frozen=True)
class _Profile:
    model: Model

    def __call__(self, texts: ParsedTexts) -> Profiles:
        model, notes = self.model, score_notes(texts)
        contributions, vectors = model.contributions(texts), model.vectors(texts)
        complexity = contributions.complexity
        features = pd.DataFrame(contributions.by_feature() | {CLIPPING: contributions.clipped})
        found = pd.DataFrame(
            {
                "complexity": complexity,
                "simple_rules": vectors[:, model.rules.signs < 0].sum(axis=1),
                "complex_rules": vectors[:, model.rules.signs > 0].sum(axis=1),
            },
            dtype=float,
        )
        found.loc[notes.astype(bool)] = features.loc[notes.astype(bool)] = np.nan
        words = np.nan_to_num(texts.words.count().values)
        return Profiles(found.assign(words=words, note=pd.Series(notes, dtype=object)), features)
