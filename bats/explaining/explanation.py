"""A score, and the reasons that add up to it."""

from dataclasses import dataclass, field
from typing import Any

from bats.support.markup import Markup

Span = tuple[int, int]  # offsets into the text as the user gave it, in code points

CLIPPING = "limit of the scale"  # the reason that brings a sum past 0 or 1 back


@dataclass(frozen=True)
class Finding:
    """What the rules on one measure found. A sentence model reports the sentence that weighs most."""

    measure: str
    value: float | None
    rule: str  # in plain words, with the value
    contribution: float


@dataclass(frozen=True)
class Reason:
    """What one feature adds to the score, or takes from it."""

    feature: str
    contribution: float
    value: float | None  # `value` and `rule` are those of the weightiest finding
    rule: str
    advice: str = ""
    words: list[str] = field(default_factory=list)  # a few of the words or phrases that `rule` found
    spans: list[Span] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


@dataclass(frozen=True)
class Sentence:
    """A sentence, scored as if it were a text of its own."""

    start: int
    end: int
    paragraph: int
    complexity: float
    feature: str | None  # the one that adds most, if any adds
    hard_words: list[Span]


@dataclass(frozen=True, repr=False)
class Explanation:
    """`base` plus the reasons' contributions is `complexity`. A text with a `note` has no score."""

    text: str | None
    markup: Markup
    signature: str
    note: str | None = None
    complexity: float | None = None
    level: str | None = None
    interval: tuple[float, float] | None = None
    meaning: str | None = None  # the score in plain words
    base: float | None = None
    reasons: list[Reason] = field(default_factory=list)  # largest first
    sentences: list[Sentence] = field(default_factory=list)

    def __repr__(self) -> str:
        if self.complexity is None:
            return f"<Explanation: {self.note}>"
        return f"<Explanation: {self.complexity:.2f} ({self.level}), {len(self.reasons)} reasons>"

    def __str__(self) -> str:
        from bats.explaining.terminal import as_terminal

        return as_terminal(self)

    def to_dict(self) -> dict[str, Any]:
        """Everything, in the types of JSON."""
        return vars(self) | {
            "interval": self.interval and list(self.interval),
            "reasons": [
                vars(reason)
                | {
                    "words": list(reason.words),
                    "spans": list(map(list, reason.spans)),
                    "findings": [vars(finding).copy() for finding in reason.findings],
                }
                for reason in self.reasons
            ],
            "sentences": [vars(each) | {"hard_words": list(map(list, each.hard_words))} for each in self.sentences],
        }

    def to_prompt(self) -> str:
        """What makes the text hard and what to do about it, in a few lines for a language model."""
        from bats.explaining.prompt import as_prompt

        return as_prompt(self)

    def to_html(self) -> str:
        """A whole page that needs no other file and no script."""
        from bats.explaining.report import report

        return "".join(report([("", self)]))

    def _repr_html_(self) -> str:
        from bats.explaining.report import inline

        return inline(self)
