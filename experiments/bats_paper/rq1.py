"""RQ1: which characteristics follow the ARTS scores (section 4.2, Tables 5 to 7, Figures 4 and 5)."""

from itertools import product

import pandas as pd
from matplotlib.figure import Figure

from bats.corpora import REGISTRY
from bats.support.statistics import pearson
from experiments.bats_paper import arts
from experiments.bats_paper.heatmap import heatmap
from experiments.output import Results, published

LEVELS = {"parametrization": "rule", "interpretation": "interpretation", "feature": "feature", "category": "category"}
TABLES = {"table5": "parametrization", "table6": "interpretation", "table7": "feature"}
TITLES = {name: REGISTRY[name].title for name in arts.SETS}
SCALE = ("RdBu_r", -0.7, 0.7)


def run() -> Results:
    rules = arts.rules()
    for name in arts.SETS:
        rules[name] = pearson(arts.scores(name), arts.fired(name).T.astype(float))
    rules = rules[arts.kept()]
    levels = {
        level: rules.groupby(["polarity", column])[list(arts.SETS)].mean().rename_axis(["polarity", "name"])
        for level, column in LEVELS.items()
    }
    kept = rules["polarity"].value_counts()
    sizes = [(polarity, kept[polarity], count) for polarity, count in published("kept_rules").items()]
    return Results(
        {
            "rq1": pd.concat(levels, names=["level"]).reset_index(),
            "rq1-kept": pd.DataFrame(sizes, columns=["polarity", "rules", "published"]),
            **{f"rq1-{table}": _strongest(levels[level], table) for table, level in TABLES.items()},
        },
        {"rq1-figure4": _figure4(levels["parametrization"]), "rq1-figure5": _figure5(levels)},
    )


def _strongest(correlations: pd.DataFrame, table: str) -> pd.DataFrame:
    """Our five strongest for each polarity and set, beside the paper's five."""
    rows = []
    for polarity, corpus in product(arts.POLARITIES, arts.SETS):
        r = correlations.loc[polarity, corpus].round(10)  # equal rules tie, on any machine
        ours = list((r.nsmallest(5) if polarity == "simple" else r.nlargest(5)).index)
        theirs = [name for part in ("all", corpus) for name in published(table)[polarity][part]]
        rows.append((polarity, corpus, "; ".join(ours), "; ".join(theirs), len(set(ours) & set(theirs))))
    return pd.DataFrame(rows, columns=["polarity", "corpus", "ours", "published", "shared"])


def _figure4(correlations: pd.DataFrame) -> Figure:
    figure = Figure((18, 2 + 0.045 * len(correlations)), layout="constrained")
    panels = figure.subplots(1, 4)
    order = arts.rules().sort_values(["interpretation", "measure", "threshold"])["rule"]
    for polarity, (left, right) in zip(arts.POLARITIES, panels.reshape(2, 2), strict=True):
        table = correlations.loc[polarity].rename(columns=TITLES)
        table = table.loc[order[order.isin(table.index)]]
        half = (len(table) + 1) // 2
        heatmap(left, table[:half], f"{polarity.title()} rules", *SCALE)
        image = heatmap(right, table[half:], "(continued)", *SCALE)
    figure.colorbar(image, ax=panels, shrink=0.3, label="Pearson's r")
    figure.suptitle("Figure 4: correlation of each kept rule with the ARTS scores")
    return figure


def _figure5(levels: dict[str, pd.DataFrame]) -> Figure:
    figure = Figure((14, 8), layout="constrained")
    panels = figure.subplot_mosaic(
        [["interpretation", "feature"], ["interpretation", "category"]], height_ratios=[4, 1]
    )
    for level, axes in panels.items():
        table = levels[level].unstack("polarity")[list(product(arts.SETS, arts.POLARITIES))]
        table = table.sort_index(axis=1, level="polarity", ascending=False, sort_remaining=False)
        table.columns = [f"{polarity}, {TITLES[name]}" for name, polarity in table.columns]
        strongest_first = table.abs().mean(axis=1).sort_values(ascending=False).index
        image = heatmap(axes, table.loc[strongest_first], f"By {level}", *SCALE)
    figure.colorbar(image, ax=list(panels.values()), shrink=0.4, label="Mean of Pearson's r")
    figure.suptitle("Figure 5: mean correlation of the kept rules with the ARTS scores (blank: no rule was kept)")
    return figure
