"""The `--meaning` option: checking a rewrite's flags by entailment, and computing the features of its scores."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bats.comparing.flags import Flag, quoted
from bats.comparing.passages import Passage, joined, size
from bats.comparing.readings import Pair, Reading, Readings
from bats.comparing.words import Wording

UNRELATED = 0.82  # the mean cosine of matched tokens between different rows of ASSET's validation set
CONTRADICTED = 0.7  # a sentence is flagged above this probability of contradiction
ENTAILED = 0.7  # a flag is cleared above this probability of entailment
LEAST_FLUENT = -2.0  # the floor of `Features.fluency`, in nats per token
MOST_SPLITS = 2
LONGEST_GROUP = 12  # the most sentences, of source and output together, that the models read as one passage
# The entailment model is weak at arithmetic, so these flags are never cleared, and they set entailment to 0.
CHANGED_VALUES = ("changed number", "changed unit", "changed frequency", "changed bound", "changed order")


class Features(NamedTuple):
    """Measures of how well an output keeps its source's meaning and fluency. The first five run from 0 to 1 (a copy).

    The defaults are those of an empty output.

    Attributes:
        precision: How well the output's tokens match the source's.
        recall: How well the source's tokens match the output's.
        supported: The probability that the source entails the output.
        kept: The probability that the output entails the source.
        well_formed: 1 unless it is flagged as a fragment, as word salad or for added text.
        fluency: Minus the rise in the mean surprisal of a token, from `LEAST_FLUENT` to 0.
        contradicted: The highest probability that the source contradicts a sentence of the output.
        rewording: The share of the output's words that are new, times `supported` and `well_formed`.
        splits: How many more sentences the output has, up to `MOST_SPLITS`; 0 if it is flagged.
    """

    precision: float = 0
    recall: float = 0
    supported: float = 0
    kept: float = 0
    well_formed: float = 0
    fluency: float = LEAST_FLUENT
    contradicted: float = 0
    rewording: float = 0
    splits: float = 0

    @property
    def meaning(self) -> float:
        """The meaning kept, from 0 to 1.

        Two thirds is the F score of token matching, and one third is entailment both ways, which is nearly all or
        nothing. A contradiction costs a third of the whole.
        """
        matching = 2 * self.precision * self.recall / (self.precision + self.recall or 1)
        entailment = (self.supported + self.kept) / 2
        return (2 * matching + entailment) / 3 * (1 - self.contradicted / 3)


COPY = Features(precision=1, recall=1, supported=1, kept=1, well_formed=1, fluency=0)


def pairs_to_read(passages: list[Passage]) -> Iterator[Pair]:
    """Yield the source and output sentences that the pretrained models must score before `review` is called."""
    return filter(None, (_pair(joined(group)) for group in _groups(passages)))


def review(passages: list[Passage], readings: Readings) -> tuple[list[Passage], Features]:
    """Return the passages with contradictions flagged and disproved flags removed, and their mean features."""
    reviewed, features, weights = [], [], []
    for group in _groups(passages):
        whole = joined(group)
        if pair := _pair(whole):
            group = [_reflagged(passage, whole, readings[pair]) for passage in group]
            features.append(_features(joined(group), readings[pair]))
        else:
            features.append(COPY if whole.source.text == whole.output.text else Features())
        reviewed += group
        weights.append(size(whole) or 1)
    return reviewed, Features(*np.average(features, axis=0, weights=weights).tolist())


def _groups(passages: list[Passage]) -> list[list[Passage]]:
    """Group each added or removed passage with its neighbour, so that the models see it in context."""
    groups: list[list[Passage]] = []
    for passage in passages:
        if groups and not (_has_both_sides(passage) and _has_both_sides(joined(groups[-1]))):
            grown = joined([*groups[-1], passage])
            if len(grown.source.sentences) + len(grown.output.sentences) <= LONGEST_GROUP:
                groups[-1].append(passage)
                continue
        groups.append([passage])
    return groups


def _has_both_sides(passage: Passage) -> bool:
    return bool(passage.source.words and passage.output.words)


def _pair(passage: Passage) -> Pair | None:
    """Return a passage's sentences as a key of `Readings`; None for a copy, an addition or a removal."""
    # The tokenisers refuse a lone surrogate.
    old, new = (tuple(each.text.encode(errors="replace").decode() for each in side.sentences) for side in passage[:2])
    return (old, new) if _has_both_sides(passage) and passage.source.text != passage.output.text else None


def _reflagged(passage: Passage, group: Passage, reading: Reading) -> Passage:
    is_supported, is_kept = min(reading.supported) > ENTAILED, min(reading.kept) > ENTAILED
    is_wrong = {
        "lost content": is_kept,
        "unrelated text": is_supported and is_kept,
        "changed name": is_supported,
        "changed negation": is_supported,
    }
    flags = [flag for flag in passage.flags if not is_wrong.get(flag.kind)]
    for sentence, probability in zip(group.output.sentences, reading.contradicted, strict=True):
        if probability > CONTRADICTED and sentence in passage.output.sentences:
            flags.append(Flag("contradiction", quoted(sentence.written, longest=None)))
    return passage._replace(flags=flags)


def _features(passage: Passage, reading: Reading) -> Features:
    source, output, flags = passage
    precision, recall = np.clip((np.array(reading[:2]) - UNRELATED) / (1 - UNRELATED), 0, 1)
    may_be_entailed = not any(flag.kind in CHANGED_VALUES for flag in flags)
    before, after = (Counter(word.lower for word in side.words) for side in (source, output))
    supported = may_be_entailed * _mean_by_length(reading.supported, output)
    well_formed = not any(flag.kind in ("fragment", "word salad", "added text") for flag in flags)
    return Features(
        precision=precision,
        recall=recall,
        supported=supported,
        kept=may_be_entailed * _mean_by_length(reading.kept, source),
        well_formed=well_formed,
        fluency=np.clip(reading.surprisal[0] - reading.surprisal[1], LEAST_FLUENT, 0),
        contradicted=max(reading.contradicted) if may_be_entailed else 1,
        rewording=supported * well_formed * (after - before).total() / after.total(),
        splits=0 if flags else np.clip(len(output.sentences) - len(source.sentences), 0, MOST_SPLITS),
    )


def _mean_by_length(values: list[float], wording: Wording) -> float:
    return float(np.average(values, weights=[len(sentence.text) for sentence in wording.sentences]))
