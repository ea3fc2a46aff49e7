"""RQ2: what tells sources from simplifications in each corpus, audience and domain (section 4.3, Figures 2, 3)."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import bats
from bats.catalogue import ABSTAIN
from bats.corpora import GROUPS, REGISTRY, Group
from bats.files import read_table
from experiments.bats_paper import arts
from experiments.bats_paper.heatmap import heatmap
from experiments.output import Results

PAIRS_PER_MEMBER = 200
SIDES = ("source", "simplified")
WITH_PUBLISHED_VOTES = ("hutssf", "mturksf", "questeval", "children", "news")


@dataclass(frozen=True)
class Sample:
    """The pairs of a corpus or group."""

    name: str
    kind: str
    changes: np.ndarray | None  # for each pair and rule, firing on one side less firing on the other
    votes: str = "ours"
    members: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()  # the corpora whose texts are not to be had

    @property
    def title(self) -> str:
        title = REGISTRY[self.name].title if self.name in REGISTRY else self.name
        return f"{title} *" if self.votes == "published" else title


def run(files: Mapping[str, Path] | None = None, max_pairs: int | None = None) -> Results:
    """`files` add or replace corpora, by name. `max_pairs` samples each corpus, for a quick look."""
    pairs = {name: _read(name, path) for name, path in (files or {}).items()}
    names = dict.fromkeys([*(name for name, corpus in REGISTRY.items() if corpus.published_texts), *pairs])
    pairs |= {name: bats.corpora.load(name) for name in names if name not in pairs and REGISTRY[name].available}
    changes = {name: _changes(table.iloc[_draw(len(table), max_pairs)]) for name, table in pairs.items()}
    corpora = [_corpus(name, changes) for name in names]
    groups = [_group(name, group, changes) for name, group in GROUPS.items()]
    samples = corpora + groups
    rules = arts.rules()[arts.kept()]
    selectivities = [
        rules.assign(selectivity=np.abs(sample.changes[:, rules.index].mean(axis=0)))
        .groupby(["polarity", "interpretation"], as_index=False)["selectivity"]
        .mean()
        .assign(name=sample.name, kind=sample.kind, votes=sample.votes)
        for sample in samples
        if sample.changes is not None
    ]
    table = pd.concat(selectivities)[["name", "kind", "votes", "polarity", "interpretation", "selectivity"]]
    return Results(
        {"rq2": table, "rq2-samples": pd.DataFrame(map(_describe, samples)).convert_dtypes()},
        {
            "rq2-figure2": _figure(table, corpora, "Figure 2: selectivity in each corpus"),
            "rq2-figure3": _figure(table, groups, "Figure 3: selectivity by audience and domain"),
        },
    )


def _read(name: str, path: Path) -> pd.DataFrame:
    """A user's pairs, of which those are kept that the paper would keep."""
    if name in GROUPS:
        raise bats.BatsError(f'"{name}" is a group of corpora. Name one of {", ".join(GROUPS[name].members)}.')
    table = read_table(path, SIDES)
    pairs = pd.DataFrame({side: table.texts(side) for side in SIDES}).dropna()
    if pairs.empty:
        raise bats.BatsError(f"{path}: no row has both a source and a simplified text.")
    return pairs[~pairs["source"].duplicated() & ~pairs["simplified"].duplicated()]


def _draw(count: int, at_most: int | None) -> np.ndarray:
    return np.sort(np.random.default_rng(arts.SEED).permutation(count)[:at_most])


def _changes(pairs: pd.DataFrame) -> np.ndarray:
    texts = [text for side in SIDES for text in pairs[side]]
    return _between_halves(bats.labels(texts, cache=True).to_numpy())


def _between_halves(labels: np.ndarray) -> np.ndarray:
    return np.subtract(*np.split((labels != ABSTAIN).astype(np.int8), 2))


def _corpus(name: str, changes: dict[str, np.ndarray]) -> Sample:
    if name in changes:
        return Sample(name, "corpus", changes[name])
    if name in WITH_PUBLISHED_VOTES:
        return Sample(name, "corpus", _between_halves(bats.corpora.published_votes(name)), "published", (), (name,))
    return Sample(name, "corpus", None, "none", (), (name,))


def _group(name: str, group: Group, changes: dict[str, np.ndarray]) -> Sample:
    missing = tuple(member for member in group.members if member not in changes)
    if missing and name in WITH_PUBLISHED_VOTES:
        votes = _between_halves(bats.corpora.published_votes(name))
        return Sample(name, group.kind, votes, "published", group.members, missing)
    present = [changes[member] for member in group.members if member in changes]
    drawn = np.concatenate([each[_draw(len(each), PAIRS_PER_MEMBER)] for each in present])
    return Sample(name, group.kind, drawn, "ours", group.members, missing)


def _describe(sample: Sample) -> dict[str, object]:
    return {
        "name": sample.name,
        "kind": sample.kind,
        "votes": sample.votes,
        "texts": 0 if sample.changes is None else 2 * len(sample.changes),
        "published_texts": REGISTRY[sample.name].published_texts if sample.name in REGISTRY else None,
        "members": "; ".join(sample.members),
        "missing": "; ".join(sample.missing),
    }


def _figure(table: pd.DataFrame, samples: list[Sample], title: str) -> Figure:
    titles = {sample.name: sample.title for sample in samples if sample.changes is not None}
    table = table[table["name"].isin(titles)]
    figure = Figure((8 + 0.7 * len(titles), 8), layout="constrained")
    panels = figure.subplots(1, 2)
    for polarity, axes in zip(arts.POLARITIES, panels, strict=True):
        cells = table[table["polarity"] == polarity].pivot(index="interpretation", columns="name", values="selectivity")
        cells = cells.loc[cells.mean(axis=1).sort_values(ascending=False).index, list(titles)].rename(columns=titles)
        image = heatmap(axes, cells, f"{polarity.title()} rules", "Blues", 0, table["selectivity"].max())
    figure.colorbar(image, ax=panels, shrink=0.4, label="Difference in firing rate, source against simplified")
    figure.suptitle(title)
    notes = ["* The authors' published votes."] if any(sample.votes == "published" for sample in samples) else []
    if missing := dict.fromkeys(name for sample in samples if sample.votes != "published" for name in sample.missing):
        notes.append(f"Missing: {', '.join(missing)}.")
    figure.supxlabel("   ".join(notes), size=9)
    return figure
