"""Catalogues: a folder's YAML and measures, turned into rules and Snorkel labeling functions."""

from bats.catalogue.catalogue import Catalogue
from bats.catalogue.loading import create, load
from bats.catalogue.rules import ABSTAIN, COMPLEX, SIMPLE, Candidate, Feature, Quantity, Rule, Rules

__all__ = [
    "ABSTAIN",
    "COMPLEX",
    "SIMPLE",
    "Candidate",
    "Catalogue",
    "Feature",
    "Quantity",
    "Rule",
    "Rules",
    "create",
    "load",
]
