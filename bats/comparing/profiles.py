"""Parsing and scoring each text of a comparison once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd

from bats.comparing.words import SHORT_TEXT, wordings
from bats.measuring import ParsedTexts
from bats.measuring.formulas import counts
from bats.models import CLIPPING, Contributions, Model, score_notes
from bats.models.explanations.hard_words import find_hard_words
from bats.running.options import Setup, Text


@dataclass(frozen=True)
class Profiles:
    """The scores and parses of the source's texts, or of one system's, with a row for each text.

    Attributes:
        texts: The `text` as given, its `prose`, its `wording`, a `note` if it has no score, its counts, its
            `complexity` and its numbers of `simple_rules` and `complex_rules`. For a draft, also each sentence's
            `hard_words`; `sentence_features`, which is what each feature adds to each sentence's complexity; its
            `markup`; and its `other_lines`, which hold no prose.
        features: What each feature adds to each text's complexity; NaN where there is no score.
    """

    texts: pd.DataFrame
    features: pd.DataFrame


def profile(sides: Sequence[Sequence[Text]], model: Model, setup: Setup) -> list[Profiles]:
    """Parse and score each list of texts. A text that occurs more than once is measured once."""
    positions = {text: number for number, text in enumerate(dict.fromkeys(chain.from_iterable(sides)))}
    job = _ProfileJob(model, is_draft=len(sides[0]) == 1)
    batches = [found for _, found in setup.run(job, positions, len(positions))]
    texts = pd.concat([batch.texts for batch in batches], ignore_index=True)
    features = pd.concat([batch.features for batch in batches], ignore_index=True)
    rows = ([positions[text] for text in side] for side in sides)
    return [Profiles(*(table.take(side).reset_index(drop=True) for table in (texts, features))) for side in rows]


@dataclass(frozen=True)
class _ProfileJob:
    """A callable that turns a parsed batch into `Profiles`. It can be sent to a worker process."""

    model: Model
    is_draft: bool

    def __call__(self, texts: ParsedTexts) -> Profiles:
        model, notes, counted = self.model, score_notes(texts), counts(texts)
        contributions, vectors = model.contributions(texts), model.vectors(texts)
        # Scoring each sentence on its own doubles the work, so those of a short text take the text's score.
        is_split = self.is_draft | (np.bincount(texts.owners) > SHORT_TEXT)[texts.owners]
        alone = model.contributions(texts.split("sentence")) if is_split.any() else contributions
        sentence_scores = contributions.complexity[texts.owners]
        sentence_scores[is_split] = alone.complexity[np.flatnonzero(is_split)]
        worded = wordings(texts, sentence_scores)
        features = _features(contributions)
        scores = {
            "complexity": contributions.complexity,
            "simple_rules": vectors[:, model.rules.signs < 0].sum(axis=1),
            "complex_rules": vectors[:, model.rules.signs > 0].sum(axis=1),
        }
        found = pd.DataFrame(scores, dtype=float)
        found.loc[notes.astype(bool)] = features.loc[notes.astype(bool)] = np.nan
        for name in ("sentences", "words", "syllables"):
            found[name] = np.nan_to_num(getattr(counted, name))
        others = {
            "text": texts.batch.sources,
            "prose": [each.text for each in worded],
            "wording": worded,
            "note": notes,
        }
        if self.is_draft:
            hard_words, by_sentence = _hard_words(texts), _features(alone).drop(columns=CLIPPING)
            rows = [np.flatnonzero(texts.owners == text) for text in range(len(texts))]
            others["hard_words"] = [[hard_words[row] for row in own] for own in rows]
            others["sentence_features"] = [by_sentence.take(own) for own in rows]
            others["markup"] = texts.batch.markups
            others["other_lines"] = [prose.other_lines() for prose in texts.batch.prose]
        return Profiles(found.join(pd.DataFrame(others, dtype=object)), features)


def _features(contributions: Contributions) -> pd.DataFrame:
    return pd.DataFrame(contributions.by_feature() | {CLIPPING: contributions.clipped})


def _hard_words(texts: ParsedTexts) -> list[list[str]]:
    """Return the hard words of each sentence in a batch."""
    found: list[list[str]] = [[] for _ in texts.batch.sentences]
    for sentence, start, end in find_hard_words(texts).tolist():
        found[sentence].append(texts.batch.sentences[sentence][start:end])
    return found
