"""Finding rules that say nothing, say the same as another, or point the wrong way."""

from typing import Unpack

import numpy as np
import pandas as pd

from bats import catalogue as catalogues
from bats.api.functions import labels
from bats.catalogue import ABSTAIN, Catalogue, Rule
from bats.measuring import ParsedTexts
from bats.support.errors import BatsError
from bats.support.statistics import pearson
from bats.training.reading import Data, DataOptions, read_all

_SAMPLE = "The first rule was written by Ada in 1843, although nobody ran it. It works.\n\nDoes yours?"
_NOTICEABLE = 0.05  # a weaker correlation is not worth calling wrong


def check_catalogue(
    data: Data | None = None,
    **options: Unpack[DataOptions],
) -> pd.DataFrame:
    """A row for each of a catalogue's own rules, with any `problem`.

    Given texts (as for `train`) it adds the `coverage`, and given labels too, the `correlation` of a rule's
    firing with complexity. A mistake in the catalogue, or a measure that fails, raises `BatsError`.
    """
    sources, setup = read_all(() if data is None else [data], options, "train")
    catalogue = setup.catalogue
    catalogue.values(ParsedTexts.of([_SAMPLE], resources=setup.resources), catalogue.quantities)
    inherited = set(catalogues.load().rules) if catalogue.folder else set()
    rules = catalogue.rules
    report = pd.DataFrame({"rule": rules.names, "polarity": [rule.polarity for rule in rules]})
    problems = [_out_of_range(rule, catalogue) for rule in rules]
    for source in sources:
        if not len(source):
            raise BatsError(f"{source.name} has no texts to try the rules on.")
        votes = labels(source.texts.ravel(), **setup.options)
        fired = (votes.to_numpy() != ABSTAIN).T
        report["coverage"] = fired.mean(axis=1)
        truth = np.tile([1.0, 0.0], len(source)) if source.is_paired else source.scores
        correlations = np.full(len(rules), np.nan) if truth is None else pearson(truth, fired.astype(float))
        if truth is not None:
            report["correlation"] = correlations
        first_alike: dict[tuple[bytes, str], str] = {}
        for rule, row, correlation, found in zip(rules, fired, correlations * rules.signs, problems, strict=True):
            if rule.quantity.name in votes.attrs.get("not_measured", ()):
                found.append("not measured")
            elif row.all() or not row.any():
                found.append("always fires" if row.all() else "never fires")
            elif (twin := first_alike.setdefault((row.tobytes(), rule.polarity), rule.name)) != rule.name:
                found.append(f"duplicates {twin}")
            if correlation < -_NOTICEABLE:
                found.append("correlates against its polarity")
    report["problem"] = ["; ".join(found) for found in problems]
    return report[[rule not in inherited for rule in rules]].reset_index(drop=True)


def _out_of_range(rule: Rule, catalogue: Catalogue) -> list[str]:
    low, high = catalogue.measures[rule.quantity.measure].bounds
    return [] if low <= rule.threshold <= high else [f"threshold outside the measure's range, {low:g} to {high:g}"]
