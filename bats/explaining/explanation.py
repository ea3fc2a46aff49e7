"""A score, and the reasons that add up to it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from bats.text import Markup

Span = tuple[int, int]  # offsets into the text as the user gave it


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
    advice: str
    spans: list[Span]
    findings: list[Finding]


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    complexity: float


@dataclass(frozen=True)
class Explanation:
    """`base` plus the reasons' contributions is `complexity`. A text with a `note` has no score."""

    text: str | None
    markup: Markup
    signature: str
    note: str | None = None
    complexity: float | None = None
    level: str | None = None
    interval: tuple[float, float] | None = None
    base: float | None = None
    reasons: list[Reason] = field(default_factory=list)  # largest first
    sentences: list[Sentence] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
