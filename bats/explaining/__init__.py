"""Explanations: a score's reasons, and the forms that people and programs read them in."""

from bats.explaining.explain import explain_batch
from bats.explaining.explanation import Explanation, Finding, Reason, Sentence

__all__ = ["Explanation", "Finding", "Reason", "Sentence", "explain_batch"]
