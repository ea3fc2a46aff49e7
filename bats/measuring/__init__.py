"""From texts to numbers: the columns that measures work on."""

from bats.measuring.definition import Measure, measure
from bats.measuring.grammar import NotMeasured
from bats.measuring.resources import Resources
from bats.measuring.texts import ParsedTexts, Part, as_text, once
from bats.measuring.units import Measurement, Units

__all__ = [
    "Measure",
    "Measurement",
    "NotMeasured",
    "ParsedTexts",
    "Part",
    "Resources",
    "Units",
    "as_text",
    "measure",
    "once",
]
