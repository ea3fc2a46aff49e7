"""A source against its simplifications: how much simpler each is, how surely, and why."""

from bats.comparing.comparison import Comparison
from bats.comparing.pairing import compare, compare_texts

__all__ = ["Comparison", "compare", "compare_texts"]
