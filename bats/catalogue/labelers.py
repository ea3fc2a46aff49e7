"""Rules as Snorkel labeling functions."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bats.catalogue.catalogue import Catalogue
from bats.catalogue.rules import Rules
from bats.measuring import ParsedTexts, Resources, text_to_score
from bats.support.errors import import_extra


def labeling_functions(catalogue: Catalogue, rules: Rules, column: str, resources: Resources) -> list[Any]:
    snorkel = import_extra("snorkel.labeling", "snorkel")
    ballot = _Ballot(catalogue, rules, column, resources)
    return [
        snorkel.LabelingFunction(rule.name, ballot.vote, resources={"rule": number})
        for number, rule in enumerate(rules)
    ]


@dataclass
class _Ballot:
    """Snorkel asks every function about one text before the next, so the last text's votes serve them all."""

    catalogue: Catalogue
    rules: Rules
    column: str
    resources: Resources
    last: tuple[str | None, np.ndarray] | None = field(default=None, repr=False)

    def vote(self, point: Any, rule: int) -> int:
        text, last = text_to_score(getattr(point, self.column)), self.last
        if last is None or last[0] != text:
            parsed = ParsedTexts.of([text], resources=self.resources)
            values, _ = self.catalogue.values(parsed, self.rules.quantities)
            last = self.last = text, self.rules.votes(values)[0]
        return int(last[1][rule])

    def __reduce__(self) -> tuple[Any, ...]:
        return _Ballot, (self.catalogue, self.rules, self.column, self.resources)  # without the last text
