"""Starting from a model: its terms are weighed again, and corrections are added to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from bats.catalogue import Catalogue, Rules
from bats.measuring import ParsedTexts
from bats.models import Model
from bats.models.terms import Shape, Term
from bats.support.errors import BatsError
from bats.training.bases import Basis, Weighted
from bats.training.rule_sets import replaces_built_in
from bats.training.spread import Amounts, gathered, summed
from bats.training.survey import Jobs, Survey

CONTEXT_LENGTH = 4  # of a typical text's standardised vector; it brings the best penalty near the first one tried


def adopting(catalogue: Catalogue, start: Model) -> Catalogue:
    """The catalogue, with the start's features in place of its own of the same names."""
    for measure in (quantity.measure for quantity in start.quantities):
        needs = f'Model "{start.name}" needs the measure "{measure}"'
        if measure not in catalogue.measures:
            raise BatsError(f'{needs}, which this catalogue lacks. Is "extends: builtin" missing?')
        if replaces_built_in(catalogue, measure) and not replaces_built_in(start.catalogue, measure):
            raise BatsError(f"{needs}, which this catalogue replaces with one of its own. Rename yours.")
    features = {feature.name: feature for feature in start.features}

    def adopted(each: Any) -> Any:
        return replace(each, feature=features.get(each.feature.name, each.feature))

    return replace(
        catalogue, rules=Rules(map(adopted, catalogue.rules)), candidates=list(map(adopted, catalogue.candidates))
    )


def jobs(start: Model) -> Jobs:
    """What a survey must find for `StartBasis`."""
    return {"start": partial(_take_apart, start)}


def _take_apart(start: Model, texts: ParsedTexts) -> dict[str, Any]:
    found = start.contributions(texts)
    mean = found.shares.mean
    amounts, vectors = {}, {}
    for number, term in enumerate(start.terms):
        amounts[number] = gathered((effect, mean(effect.amount)) for effect in term.effects(found.inputs))
        if hasattr(term, "vectors"):
            vectors[number] = mean(term.vectors(found.inputs.parts)).astype(np.float32)
    return {"amounts": amounts, "vectors": vectors, "sums": found.sums}


@dataclass(frozen=True, eq=False)
class StartBasis:
    """The start's whole sum, which is free to take any positive weight; and each of its terms, for a further one."""

    terms: Sequence[Term]
    amounts: list[Amounts]
    deviation: float  # of the whole sums, which the columns are divided by

    @property
    def columns(self) -> np.ndarray:
        by_term = np.column_stack([sum(amounts.values()) for amounts in self.amounts])
        return np.column_stack((by_term.sum(axis=1), by_term)) / self.deviation

    @property
    def groups(self) -> list[str]:
        return ["whole start", *["start"] * len(self.terms)]

    def weighted(self, weights: np.ndarray) -> Weighted:
        factors = ((weights[0] + weights[1:]) / self.deviation).tolist()
        kept = [each for each in zip(self.terms, self.amounts, factors, strict=True) if each[-1]]
        scaled = ({key: factor * amount for key, amount in amounts.items()} for _, amounts, factor in kept)
        return Weighted([term.scaled(factor) for term, _, factor in kept], summed(scaled))


def start_bases(start: Model, survey: Survey, seen: np.ndarray) -> Iterator[Basis]:
    """The columns that a start brings, scaled by the `seen` texts."""
    found = survey["start"]
    yield StartBasis(start.terms, list(found["amounts"].values()), float(found["sums"][seen].std()) or 1)


def merged(terms: Sequence[Term]) -> list[Term]:
    """The terms, with shapes that run one way on one measure added up, so that each measure gives one reason."""
    together: dict[Any, Term] = {}
    for term in terms:
        key = (term.feature, term.quantity, term.rising) if isinstance(term, Shape) else term
        earlier = together.get(key)
        together[key] = _sum_of(earlier, term) if isinstance(earlier, Shape) and isinstance(term, Shape) else term
    return list(together.values())


def _sum_of(first: Shape, second: Shape) -> Shape:
    knots = np.union1d(first.knots, second.knots)
    despite_rounding = np.maximum if first.rising else np.minimum
    return replace(first, knots=knots, heights=despite_rounding.accumulate(first.at(knots) + second.at(knots)))
