"""Whether `gain` can be gamed: people's rewrites of ASSET's test sentences beside outputs that only play tricks.

The flags were developed on the validation set. `run("dev")` gives the same table for that.
"""

import warnings
from random import Random

import pandas as pd

import bats
from experiments.checks.tricks import SPOILT_REWRITES, TRICKS, Row
from experiments.output import Results

PEOPLE = "people's rewrites"


def run(split: str = "test") -> Results:
    sources, rewrites = bats.corpora.with_references("asset", split)
    others = [*rewrites[0][1:], rewrites[0][0]]
    rows = [Row(*texts, Random(number)) for number, texts in enumerate(zip(sources, rewrites[0], others, strict=True))]

    people = _outputs(sources * len(rewrites), [text for own in rewrites for text in own])
    found = {PEOPLE: people}
    for name, trick in TRICKS.items():
        found[name] = _outputs(sources, list(map(trick, rows)))
    for name, spoil in SPOILT_REWRITES.items():
        changed = [(row.source, output) for row in rows if (output := spoil(row)) != row.rewrite]
        found[name] = _outputs(*map(list, zip(*changed, strict=True)))

    table = pd.DataFrame(_summary(name, texts) for name, texts in found.items())
    table["share_of_people"] = table["gain"] / table["gain"][0]
    return Results({"gaming": table.sort_values("gain", ascending=False, kind="stable")})


def _outputs(sources: list[str], outputs: list[str]) -> pd.DataFrame:
    with warnings.catch_warnings(action="ignore"):  # some tricks have no score, on purpose
        return bats.compare(sources, outputs).texts.dropna(subset="gain")


def _summary(name: str, texts: pd.DataFrame) -> dict[str, object]:
    flagged = (texts["flags"] != "").mean()
    fall = -texts["change"].fillna(0).mean()
    return {"system": name, "outputs": len(texts), "fall": fall, "flagged": flagged, "gain": texts["gain"].mean()}
