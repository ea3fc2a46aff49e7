"""A source against its simplifications, as plain data: how much simpler each is, how surely, and what it broke."""

from bats.comparing.comparison import ComparisonData
from bats.comparing.pairing import Side, compare_sides, corpus_sides

__all__ = ["ComparisonData", "Side", "compare_sides", "corpus_sides"]
