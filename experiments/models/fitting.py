"""Fitting all of a model's terms at once, to ratings, to pairs and to a teacher's scores."""

from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor, nn

import bats
from bats.models.link import Link
from experiments.models.corpus import Corpus
from experiments.models.data import Source
from experiments.models.network import Head, Learner, Loads, Shapes, SparseProduct

SCALE = "arts3000"  # the corpus whose ratings a score predicts; every other gets a slope and an offset of its own
WEIGHTS = {
    "arts3000": 1.0,
    "cefr-sp": 1.0,
    "readme": 0.6,
    "clear": 1.0,
    "arts3000-judgments": 0.5,
    "onestopenglish-sentences": 0.4,
    "asset": 0.15,
    "automets": 0.1,
}
LOG_ODDS = {"judgments": 1.5, "parallel": 5.0, "transformed": 6.0}  # that a pair is in order, per unit of the sum
# The least that the first of each fault adds to the sum. Further ones add less, as the square root does.
FAULTS = {
    "nested_clauses": 0.25,
    "subject_verb_gap": 0.02,
    "run_on_clauses": 0.08,
    "long_series": 0.04,
    "stacked_negatives": 0.2,
    "noun_stacks": 0.4,
    "buried_verbs": 0.18,
    "wordy_phrases": 0.2,
    "unexplained_acronyms": 0.5,
    "passive_verbs": 0.13,
    "dense_figures": 0.15,
}
SYNTAX = (
    *("total_link_length", "tokens_before_main_verb", "prepositions", "of_phrases", "appositions_per_sentence"),
    *("dependent_clauses", "inner_punctuation", "lone_letters", "words_per_clause", "unusual_use"),
)


@dataclass(frozen=True)
class Recipe:
    """The settings of one fit. Each source's loss is a mean over its rows, times its weight."""

    link: Link = "logistic"
    weights: dict[str, float] = field(default_factory=WEIGHTS.copy)
    transformed_weight: float = 0.02  # of each transformation function's pairs
    teacher_weight: float = 0.0
    loads: int = 4
    hidden: int = 32
    load_decay: float = 2.5e-2
    own_decay: float = 2e-2
    measures: tuple[str, ...] = (*FAULTS, *SYNTAX)
    least_costs: dict[str, float] = field(default_factory=FAULTS.copy)
    shape_decay: float = 3e-3
    layers: tuple[int, ...] = ()  # of the encoder; none means no context term
    gates: int = 0
    head_decay: float = 2.0
    gate_decay: float = 1.0
    steps: int = 200
    rate: float = 0.03


@dataclass(frozen=True, eq=False)
class Fit:
    learners: list[Learner]
    base: float
    sums: np.ndarray  # of every sentence of the corpus, before the link


def fit(recipe: Recipe, corpus: Corpus, sources: list[Source], teacher: Fit | None = None) -> Fit:
    """Fit a recipe to some of the corpus's rows. A teacher's scores count on all of their sentences."""
    torch.manual_seed(0)
    labelled = [source for source in sources if _weight(recipe, source)]
    rows = _sentences_of(corpus, sources if teacher else labelled)
    learners = _learners(recipe, corpus, rows)
    base = nn.Parameter(torch.zeros(()))
    evidence = [_Evidence(source, corpus, rows, recipe) for source in labelled]
    natural = np.isin(rows, _sentences_of(corpus, [each for each in sources if each.kind != "transformed"]))
    taught = torch.from_numpy(teacher.sums[rows][natural]) if teacher else None

    optimiser = torch.optim.Adam([base, *nn.ModuleList([*learners, *evidence]).parameters()], betas=(0.9, 0.95))
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, recipe.rate, recipe.steps, pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )
    for _ in range(recipe.steps):
        sums = base + sum(learner() for learner in learners)
        loss = sum(each.loss(sums) for each in evidence) + sum(learner.penalty() for learner in learners)
        if taught is not None:
            loss = loss + recipe.teacher_weight * (sums[natural] - taught).square().mean() / taught.var()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        for learner in learners:
            learner.constrain()
    nn.ModuleList(learners).requires_grad_(False)
    return Fit(learners, base.item(), (base.detach() + sum(learner.everywhere() for learner in learners)).numpy())


class _Evidence(nn.Module):
    """One source's loss, given the sums of the sentences being fitted."""

    def __init__(self, source: Source, corpus: Corpus, rows: np.ndarray, recipe: Recipe) -> None:
        super().__init__()
        # How sharply people's pairs follow the sum is learned, or it would pull the scale from the ratings.
        self.log_sharpness = nn.Parameter(
            torch.tensor(LOG_ODDS.get(source.kind, 1.0)).log(), source.kind != "transformed"
        )
        self.source, self.link, self.weight = source, recipe.link, _weight(recipe, source)
        sides = [corpus.shares[texts][:, rows] for texts in corpus.rows(source).T]
        self.shares = sides[0] if source.kind == "ratings" else sides[0] - sides[1]
        self.ratings = torch.from_numpy(source.scores.astype(np.float32))

    def loss(self, sums: Tensor) -> Tensor:
        of_rows = SparseProduct.apply(self.shares, sums)
        if self.source.kind != "ratings":
            return self.weight * nn.functional.softplus(-self.log_sharpness.exp() * of_rows).mean()
        scores = of_rows.sigmoid() if self.link == "logistic" else 0.5 + 0.5 * of_rows / (4 + of_rows**2).sqrt()
        if self.source.name == SCALE:
            return self.weight * (scores - self.ratings).square().mean() / self.ratings.var()
        return self.weight * 2 * (1 - torch.corrcoef(torch.stack([scores, self.ratings]))[0, 1])


def _weight(recipe: Recipe, source: Source) -> float:
    return recipe.transformed_weight if source.kind == "transformed" else recipe.weights.get(source.name, 0)


def _sentences_of(corpus: Corpus, sources: list[Source]) -> np.ndarray:
    return np.unique(corpus.shares[np.concatenate([corpus.rows(source).ravel() for source in sources])].indices)


def _learners(recipe: Recipe, corpus: Corpus, rows: np.ndarray) -> list[Learner]:
    learners: list[Learner] = [Loads(corpus, rows, recipe.loads, recipe.hidden, recipe.load_decay, recipe.own_decay)]
    if candidates := [each for each in bats.catalogue.load().candidates if each.quantity.measure in recipe.measures]:
        learners.append(Shapes(corpus, rows, candidates, recipe.least_costs, recipe.shape_decay))
    if recipe.layers:
        learners.append(Head(corpus, rows, recipe.layers, recipe.gates, recipe.head_decay, recipe.gate_decay))
    return learners
