"""What every form of an explanation shows: a sum short enough to read, and the text cut at its marks."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from bats.explaining import ExplanationData, Reason, Sentence
from bats.files.cells import printable
from bats.models import CLIPPING

MOST_REASONS = 6
SMALL = 0.005
HARDEST = 3
WORTH_REWRITING = 0.4  # from here a sentence is no longer easy
HARD_WORD = "word"


class Line(NamedTuple):
    reason: Reason
    amount: float


class Ledger(NamedTuple):
    """The sum in thousandths, rounded so that the figures shown add up."""

    base: float
    main: list[Line]
    small: list[Line]
    clipped: float
    total: float

    @classmethod
    def of(cls, explanation: ExplanationData) -> "Ledger":
        reasons = explanation.reasons
        total, base = (round(1000 * round(value or 0, 3)) for value in (explanation.complexity, explanation.base))
        amounts = _rounded_to_sum([1000 * reason.contribution for reason in reasons], total - base)
        lines = [Line(reason, amount / 1000) for reason, amount in zip(reasons, amounts, strict=True)]
        clipped = sum(line.amount for line in lines if line.reason.feature == CLIPPING)
        lines = [line for line in lines if line.reason.feature != CLIPPING]
        shown = sum(abs(line.reason.contribution) >= SMALL for line in lines[:MOST_REASONS])
        shown += shown == len(lines) - 1  # folding one line saves nothing
        return cls(base / 1000, lines[:shown], lines[shown:], clipped, total / 1000)

    @property
    def rest(self) -> float:
        return sum(line.amount for line in self.small)


def _rounded_to_sum(values: list[float], total: int) -> list[int]:
    """Round each value, then move those that were nearest to rounding the other way."""
    rounded = [round(value) for value in values]
    missing = total - sum(rounded)
    for index in sorted(range(len(values)), key=lambda at: (rounded[at] - values[at]) * missing)[: abs(missing)]:
        rounded[index] += 1 if missing > 0 else -1
    return rounded


def topic(feature: str) -> str:
    """Features are named for simple text, but "no passive voice" reads backwards beside a passive."""
    return re.sub(r"^short ", "length of ", re.sub(r"^(few|low|high|no) ", "", feature))


class Piece(NamedTuple):
    text: str
    marks: tuple[str, ...]  # `HARD_WORD`, and "r0", "r1"... for the reasons whose spans cover it


class Passage(NamedTuple):
    """A sentence with its number from 1, or what lies between two sentences."""

    number: int
    sentence: Sentence | None
    pieces: list[Piece]

    @property
    def text(self) -> str:
        return " ".join("".join(piece.text for piece in self.pieces).split())

    @property
    def complexity(self) -> float:
        return self.sentence.complexity if self.sentence else 0


def passages(explanation: ExplanationData, reasons: Sequence[Reason] = (), verbatim: bool = False) -> list[Passage]:
    """The text in order, cut wherever a mark starts or ends, so that overlapping spans need no nesting.

    Unless it is wanted `verbatim`, the text loses its control codes, and HTML loses its tags.
    """
    sentences = explanation.sentences
    text = (explanation.text or "") if verbatim else printable(explanation.text or "")
    spans: list[tuple[int, int, int | str]] = [(each.start, each.end, n) for n, each in enumerate(sentences, 1)]
    spans += [(*span, HARD_WORD) for sentence in sentences for span in sentence.hard_words]
    spans += [(*span, f"r{index}") for index, reason in enumerate(reasons) for span in reason.spans]
    found = [
        Passage(number, sentences[number - 1] if number else None, [piece for _, piece in run])
        for number, run in groupby(_cut(text, spans), key=lambda numbered: numbered[0])
    ]
    return list(_without_tags(found)) if explanation.markup == "html" and sentences and not verbatim else found


def hardest(found: list[Passage], count: int = HARDEST) -> list[Passage]:
    """The sentences most worth rewriting, where there is a choice."""
    ranked = sorted((passage for passage in found if passage.sentence), key=lambda passage: -passage.complexity)
    return [passage for passage in ranked[:count] if passage.complexity >= WORTH_REWRITING and len(ranked) > 1]


def _cut(text: str, spans: list[tuple[int, int, int | str]]) -> Iterator[tuple[int, Piece]]:
    changes: defaultdict[int, list[tuple[int | str, int]]] = defaultdict(list, {0: [], len(text): []})
    for start, end, label in spans:
        changes[start].append((label, 1))
        changes[end].append((label, -1))
    sentences: dict[Any, int] = {}
    marks: dict[Any, int] = {}  # how many open spans have each label
    for start, end in pairwise(sorted(changes)):
        for label, change in changes[start]:
            depths = marks if isinstance(label, str) else sentences
            if depth := depths.pop(label, 0) + change:
                depths[label] = depth
        yield max(sentences, default=0), Piece(text[start:end], tuple(marks))


def _without_tags(found: list[Passage]) -> Iterator[Passage]:
    previous = None
    for passage in found:
        if passage.sentence:
            if previous:
                yield Passage(0, None, [Piece(" " if previous.paragraph == passage.sentence.paragraph else "\n\n", ())])
            yield passage._replace(pieces=[Piece(_visible(text), marks) for text, marks in passage.pieces])
            previous = passage.sentence


def _visible(source: str) -> str:
    untagged = re.sub(r"<[a-zA-Z/!][^<>]*>", "", re.sub(r"(?i)<br\b", " <br", source))
    return re.sub(r"\s+", " ", printable(html.unescape(untagged)))
