"""The kinds of term that a model sums. A new kind is one module here, and one line in `KINDS`."""

from bats.models.terms.context import Context
from bats.models.terms.shape import Shape
from bats.models.terms.steps import Steps
from bats.models.terms.term import Causes, Effect, Inputs, Term
from bats.models.terms.trees import Trees
from bats.models.terms.word_load import WordLoad
from bats.models.terms.word_mean import WordMean

KINDS: dict[str, type[Term]] = {
    "steps": Steps,
    "trees": Trees,
    "shape": Shape,
    "word load": WordLoad,
    "word mean": WordMean,
    "context": Context,
}

__all__ = ["KINDS", "Causes", "Context", "Effect", "Inputs", "Shape", "Steps", "Term", "Trees", "WordLoad", "WordMean"]
