"""Catalogues: a folder's YAML and measures, turned into rules and Snorkel labeling functions."""

import copyreg

from bats.catalogue.catalogue import Catalogue
from bats.catalogue.loading import create, load
from bats.catalogue.rules import ABSTAIN, COMPLEX, SIMPLE, Candidate, Feature, Quantity, Rule, Rules

# A catalogue holds the user's code, so it travels as its folder, and a worker loads its own copy once.
copyreg.pickle(Catalogue, lambda catalogue: (load, (catalogue.folder,)))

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
