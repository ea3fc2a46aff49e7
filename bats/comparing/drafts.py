"""Two drafts, passage by passage: what changed, whether it got simpler, and why."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pandas as pd

from bats.comparing.alignment import Link, align
from bats.comparing.flags import Flag, changed_facts
from bats.comparing.profiles import ScoredSentences
from bats.models import CLIPPING

NOTICEABLE = 0.02  # a smaller change in a passage's complexity is neither simpler nor harder
REASONS = 3
REASON_SHARE = 0.2  # of the largest reason


@dataclass(frozen=True)
class Passage:
    """Some sentences of one draft.

    Attributes:
        sentences: Their prose. There are none on one side of an addition or a removal.
        paragraph: Where they start, from 1.
        words: How many they have.
        complexity: The mean of their scores, weighted by their words.
        hard_words: Those that the model blames most.
    """

    sentences: list[str]
    paragraph: int | None
    words: int
    complexity: float
    hard_words: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


@dataclass(frozen=True)
class Change:
    """What became of a passage.

    Attributes:
        before: The passage in the first draft.
        after: The passage in the second.
        reasons: The features that did most to make it simpler or harder, largest first.
        flags: The numbers, names and negations that it changed.
    """

    before: Passage
    after: Passage
    reasons: list[str]
    flags: list[Flag]

    @property
    def kind(self) -> str:
        """One of "unchanged", "reworded", "split", "merged", "added" and "removed"."""
        before, after = self.before.sentences, self.after.sentences
        if not before or not after:
            return "removed" if before else "added"
        if len(before) == len(after):
            return "unchanged" if before == after else "reworded"
        return "split" if len(after) > len(before) else "merged"

    @property
    def change(self) -> float:
        """Its complexity after minus before; NaN for an addition or a removal."""
        return self.after.complexity - self.before.complexity

    @property
    def verdict(self) -> str:
        """Whether it is "simpler", "harder" or "the same"; empty for an addition or a removal."""
        return verdict(self.change)


def verdict(change: float) -> str:
    """A change in complexity, in a word or two. NaN gets none."""
    if np.isnan(change):
        return ""
    return "the same" if abs(change) < NOTICEABLE else "simpler" if change < 0 else "harder"


def find_changes(source: pd.Series, output: pd.Series) -> list[Change]:
    """Every passage of two drafts, each given as its row of `Profiles.texts`, in the order of the second."""
    old, new = _Draft(source), _Draft(output)
    links = align(source["wording"], output["wording"])

    def paragraph_of_lone(link: Link) -> object:
        """The same for neighbours that were added to one paragraph, or removed from one."""
        if link.old and link.new:
            return link
        return ("new", new.sentences[link.new[0]].paragraph) if link.new else old.sentences[link.old[0]].paragraph

    runs = (list(run) for _, run in groupby(links, paragraph_of_lone))
    joined = (Link([n for link in run for n in link.old], [n for link in run for n in link.new]) for run in runs)
    return [_change(link, old, new) for link in joined]


class _Draft:
    def __init__(self, profile: pd.Series) -> None:
        scored: ScoredSentences = profile["scored_sentences"]
        self.wording = profile["wording"]
        self.sentences = list(scored.sentences.itertuples())
        features = scored.features.drop(columns=CLIPPING)
        self.feature_names, self.features = features.columns, features.to_numpy()

    def passage(self, numbers: list[int]) -> Passage:
        own = [self.sentences[number] for number in numbers]
        return Passage(
            sentences=[self.wording.sentences[number].text for number in numbers],
            paragraph=own[0].paragraph if own else None,
            words=sum(each.words for each in own),
            complexity=float(self.mean(numbers, [each.complexity for each in own])) if own else np.nan,
            hard_words=list(dict.fromkeys(word for each in own for word in each.hard_words)),
        )

    def mean(self, numbers: list[int], values: np.ndarray | list[float]) -> np.ndarray:
        return np.average(values, axis=0, weights=[self.sentences[number].words for number in numbers])


def _change(link: Link, old: _Draft, new: _Draft) -> Change:
    before, after = old.passage(link.old), new.passage(link.new)
    if not link.old or not link.new or before.sentences == after.sentences:
        return Change(before, after, [], [])
    moved = new.mean(link.new, new.features[link.new]) - old.mean(link.old, old.features[link.old])
    pulls = moved * np.sign(after.complexity - before.complexity)
    strongest = [each for each in np.argsort(-pulls)[:REASONS] if pulls[each] > REASON_SHARE * max(pulls.max(), 0)]
    flags = changed_facts(old.wording.part(link.old), new.wording.part(link.new))
    return Change(before, after, new.feature_names[strongest].tolist(), flags)
