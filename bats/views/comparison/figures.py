"""What each metric is called, and how its figures are written in every view."""

import math
from functools import partial
from typing import Any, NamedTuple

from bats.comparing import ComparisonData
from bats.views.tables import figure

written = partial(figure, missing="–")


class Column(NamedTuple):
    """A metric of the summary, with the format of its figures."""

    name: str
    title: str
    format: str
    higher_wins: bool = False

    def value(self, system: Any) -> str:
        return written(getattr(system, self.name), self.format)

    def ends(self, system: Any) -> tuple[float, float]:
        prefix = "" if self.name == "change" else f"{self.name}_"
        return getattr(system, f"{prefix}low"), getattr(system, f"{prefix}high")

    def interval(self, system: Any) -> str:
        return between(*self.ends(system), self.format)


GAIN = Column("gain", "Gain", "+.3f", higher_wins=True)
FLAGGED = Column("flagged", "Flagged", ".1%")
CHANGE = Column("change", "Change", "+.3f")
AGREEMENT = (
    Column("sari", "SARI", ".2f", higher_wins=True),
    Column("sari_add", "Add", ".2f"),
    Column("sari_keep", "Keep", ".2f"),
    Column("sari_delete", "Delete", ".2f"),
    Column("bleu", "BLEU", ".2f", higher_wins=True),
    Column("meaning", "Meaning", ".3f", higher_wins=True),
)
SURFACE = (
    Column("fkgl", "FKGL", ".1f"),
    Column("compression", "Compression", ".2f"),
    Column("splits", "Splits", ".2f"),
    Column("copies", "Copies", ".1%"),
    Column("added", "Added", ".1%"),
    Column("deleted", "Deleted", ".1%"),
)


def agreement_columns(comparison: ComparisonData) -> list[Column]:
    """Those that references or `meaning` added."""
    return [column for column in AGREEMENT if column.name in comparison.metrics]


def between(low: float, high: float, format: str = "+.3f") -> str:
    return f"{written(low, format)} to {written(high, format)}" if math.isfinite(low) else ""


def written_p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {written(value)}"


def in_words(items: list[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
