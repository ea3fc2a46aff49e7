"""Readability formulas, on the same counts and parse as everything else."""

from bats.formulas.calibration import Calibration
from bats.formulas.counting import READING_SPEEDS, counts
from bats.formulas.formula import Formula
from bats.formulas.nerf import GRADE, NERF
from bats.formulas.phrases import phrase_structure
from bats.formulas.traditional import TRADITIONAL

FORMULAS = {"grade": GRADE} | NERF | TRADITIONAL

__all__ = ["FORMULAS", "READING_SPEEDS", "Calibration", "Formula", "counts", "phrase_structure"]
