"""An explanation as lines of text. Colour only repeats what the marks and signs already say."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from bats.explaining import ExplanationData
from bats.files.cells import printable
from bats.models import CLIPPING, level
from bats.views.explanation.outline import HARD_WORD, Ledger, Line, Passage, hardest, passages, topic

WIDTH = 100
MOST_SENTENCES = 8  # a longer text is abridged to its hardest
ABRIDGED_TO = 5
LONGEST_SENTENCE = 600
BAR = 12
MARGIN = " " * 10

BOLD, DIM, HARDER, SIMPLER, HARD_WORDS = "1", "2", "31", "36", "1;31"
LEVEL_COLOURS = {"very easy": SIMPLER, "easy": SIMPLER, "medium": "33", "hard": HARDER, "very hard": HARDER}


def as_terminal(explanation: ExplanationData, title: str = "", width: int = WIDTH, colour: bool = False) -> str:
    return "\n".join(_Screen(max(min(width, WIDTH), 40), colour).lines(explanation, title))


@dataclass(frozen=True)
class _Screen:
    width: int
    colour: bool

    def lines(self, explanation: ExplanationData, title: str) -> Iterator[str]:
        if title:
            yield self.paint(self.wrap(f"── {title} ").ljust(self.width, "─"), BOLD)
        if explanation.complexity is None:
            yield f"No score: {explanation.note}."
            return
        score = f"Complexity {explanation.complexity:.2f}: {explanation.level}"
        interval = " (90% interval {:.2f} to {:.2f})".format(*explanation.interval) if explanation.interval else ""
        yield self.paint(score, f"{BOLD};{LEVEL_COLOURS[explanation.level or '']}") + self.paint(interval, DIM)
        yield self.paint(self.wrap(explanation.meaning or ""), DIM)
        found = [passage for passage in passages(explanation) if passage.sentence]
        yield from self.text(found)
        yield from self.ledger(Ledger.of(explanation))
        if worst := hardest(found):
            yield "\n" + self.paint("Hardest sentences", BOLD)
            yield from map(self.summary, worst)

    def text(self, sentences: list[Passage]) -> Iterator[str]:
        heading, shown = "Text", sentences
        if len(sentences) > MOST_SENTENCES:
            heading = f"Text: the {ABRIDGED_TO} hardest of {len(sentences):,} sentences"
            shown = sorted(sentences, key=lambda passage: -passage.complexity)[:ABRIDGED_TO]
        marked = any(passage.sentence and passage.sentence.hard_words for passage in shown)
        yield "\n" + self.paint(heading, BOLD) + self.paint(" («hard words» are marked)" * marked, DIM)
        digits = max(len(str(len(sentences))), 2)
        for passage in sorted(shown, key=lambda passage: passage.number):
            runs = groupby(passage.pieces, key=lambda piece: HARD_WORD in piece.marks)
            words = "".join(("«{}»" if hard else "{}").format("".join(p.text for p in run)) for hard, run in runs)
            words = self.wrap(_shortened(words, LONGEST_SENTENCE), " " * (digits + 8)).lstrip()
            words = re.sub("«[^«»]*»", lambda word: self.paint(word[0], HARD_WORDS), words)
            yield f"{self.paint(f'{passage.number:>{digits}}', DIM)}  {self.score(passage)}  {words}"

    def ledger(self, ledger: Ledger) -> Iterator[str]:
        yield "\n" + self.paint("Reasons", BOLD) + self.paint(" (+ harder, - simpler)", DIM)
        yield self.paint(f"{ledger.base:8.3f}  starting point", DIM)
        for line in ledger.main:
            yield from self.reason(line, abs(ledger.main[0].amount))
        if ledger.small:
            yield self.paint(f"{ledger.rest:+z8.3f}  {len(ledger.small)} smaller reasons", DIM)
        if ledger.clipped:
            yield self.paint(f"{ledger.clipped:+8.3f}  {CLIPPING}", DIM)
        yield self.paint(f"= {ledger.total:6.3f}  complexity", BOLD)

    def reason(self, line: Line, largest: float) -> Iterator[str]:
        reason, harder = line.reason, line.reason.contribution > 0
        tint = HARDER if harder else SIMPLER
        bar = ("█" if harder else "░") * max(round(BAR * abs(line.amount) / (largest or 1)), 1)
        name = self.paint(self.wrap(topic(reason.feature), MARGIN).lstrip(), BOLD)
        yield f"{self.paint(f'{line.amount:+z8.3f}', tint)}  {name} {self.paint(bar, tint)}"
        yield self.wrap(reason.rule, MARGIN)
        if reason.words:
            yield self.paint(self.wrap(" ".join(f"“{word}”" for word in reason.words), MARGIN), tint)
        if harder and reason.advice:
            yield self.wrap(f"→ {reason.advice}", MARGIN)

    def summary(self, passage: Passage) -> str:
        feature = passage.sentence and passage.sentence.feature
        why = _shortened(f"({topic(feature)})", self.width // 2) if feature else ""
        start = f"{passage.number:>2}  "
        opening = _shortened(passage.text, self.width - len(start) - len(why) - 7)
        return f"{self.paint(start, DIM)}{self.score(passage)}  {opening} {self.paint(why, DIM)}".rstrip()

    def score(self, passage: Passage) -> str:
        return self.paint(f"{passage.complexity:.2f}", LEVEL_COLOURS[level(passage.complexity) or ""])

    def wrap(self, text: str, indent: str = "") -> str:
        text = printable(text).replace("\n", " ").replace("\t", " ")
        if len(indent + text) <= self.width:
            return indent + text
        return textwrap.fill(text, self.width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and text else text


def _shortened(text: str, length: int) -> str:
    text = " ".join(printable(text).split())
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0][: length - 1] + "…"
