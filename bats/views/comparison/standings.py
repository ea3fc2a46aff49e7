"""Systems in order of their gain: which wins, how surely, and where each went wrong."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from bats.comparing import ComparisonData
from bats.comparing.flags import Flag
from bats.comparing.significance import SIGNIFICANT
from bats.views.comparison.figures import GAIN, in_words, written_p


class Lead(NamedTuple):
    """How far one system is ahead of another, with its interval and its corrected p."""

    system: str
    other: str
    difference: float
    low: float
    high: float
    p: float

    @property
    def is_sure(self) -> bool:
        return self.p < SIGNIFICANT


class Problem(NamedTuple):
    """An output that is flagged, or harder than its source."""

    row: int
    source: str
    output: str
    change: float
    flags: list[Flag]


def ranked(comparison: ComparisonData, metric: str = "gain") -> list[Any]:
    """The rows of the summary, highest first. `Index` is the system's name."""
    return list(comparison.summary.sort_values(metric, ascending=False, kind="stable").itertuples())


def leads(comparison: ComparisonData, metric: str = "gain") -> list[Lead]:
    """Each system against each one below it."""
    if len(comparison.systems) < 2:
        return []
    place = {system.Index: number for number, system in enumerate(ranked(comparison, metric))}
    columns = ["system", "other", *(f"{metric}_{part}" for part in ("difference", "low", "high", "p_holm"))]
    found = []
    for lead in map(Lead._make, comparison.significance[columns].itertuples(index=False)):
        turned = Lead(lead.other, lead.system, -lead.difference, -lead.high, -lead.low, lead.p)
        found.append(lead if place[lead.system] < place[lead.other] else turned)
    return sorted(found, key=lambda lead: (place[lead.system], place[lead.other]))


def verdict(comparison: ComparisonData) -> str:
    """The result in a sentence or two."""
    best = ranked(comparison)[0]
    if math.isnan(best.gain):
        return "No source has a score, so there is no gain to compare."
    gain = f"{GAIN.value(best)} (95% interval {GAIN.interval(best)})"
    if len(comparison.systems) == 1:
        effect = "makes the texts simpler" if best.gain_low > 0 else "earns no sure gain"
        return f"{best.Index} {'makes the texts harder' if best.gain_high < 0 else effect}: its gain is {gain}."
    if not best.gain_low > 0:
        return f"No system earns a sure gain. The highest is that of {best.Index}, {gain}."
    own = [lead for lead in leads(comparison) if lead.system == best.Index]
    if unsure := [lead for lead in own if not lead.is_sure]:
        rivals, strongest = in_words([lead.other for lead in unsure]), written_p(min(lead.p for lead in unsure))
        test = strongest if len(unsure) == 1 else f"at best, {strongest}"
        return f"{best.Index} has the highest gain, {gain}, but no sure lead over {rivals} ({test})."
    weakest = written_p(max(lead.p for lead in own))
    others = f"{own[0].other} is sure ({weakest})" if len(own) == 1 else f"every other is sure (at worst, {weakest})"
    return f"{best.Index} wins, with a gain of {gain}. Its lead over {others}."


def problems(comparison: ComparisonData, system: str) -> Iterator[Problem]:
    """In the order of the rows, with the prose that was scored."""
    before, after = comparison.source.texts, comparison.systems[system].texts
    changes = comparison.texts.loc[comparison.texts["system"] == system, "change"]
    rows = zip(comparison.rows, before["prose"], after["prose"], changes, comparison.flags[system], strict=True)
    return (problem for problem in map(Problem._make, rows) if problem.flags or problem.change > 0)


def main_features(comparison: ComparisonData, system: str, most: int) -> pd.Series:
    """Those that moved most, and one entry for the rest, so that they still add up to the change."""
    moved = comparison.features[system].dropna().sort_values(key=abs, ascending=False)
    moved = moved[moved.abs() > 1e-12]
    if len(moved) <= most + 1:
        return moved
    return pd.concat([moved.iloc[:most], pd.Series({f"{len(moved) - most} others": moved.iloc[most:].sum()})])
