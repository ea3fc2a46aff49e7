"""A comparison for people to read: as plain text, or as HTML with plots."""

import io
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from bats.comparing.significance import SIGNIFICANT
from bats.files import printable
from bats.files.cells import one_line
from bats.files.terminal import write_table
from bats.views.page import render

if TYPE_CHECKING:
    import pandas as pd

    from bats.comparing.comparison import Comparison

FEATURES_SHOWN = 12
EXAMPLES_SHOWN = 2  # in each direction


def as_terminal(comparison: "Comparison") -> str:
    summary = list(comparison.summary.itertuples())
    pairs = comparison.significance.dropna(subset="p")
    parts = [
        "Complexity, from 0 (simple) to 1",
        _table(
            ["system", "pairs", "before", "after", "change", "95% interval", "length ratio"],
            [
                (s.Index, s.pairs, s.complexity_before, s.complexity_after, s.change, _interval(s), s.length_ratio)
                for s in summary
            ],
        ),
        "Texts, and rules fired in each",
        _table(
            ["system", "simpler", "unchanged", "harder", "simple rules", "complex rules"],
            [
                (s.Index, *map(_share, (s.simpler, s.unchanged, s.harder)), _rules(s, "simple"), _rules(s, "complex"))
                for s in summary
            ],
        ),
    ]
    if len(features := _main_features(comparison.features)):
        parts += ["Features that moved", _table(["feature", *features.columns], features.itertuples())]
    if len(pairs):
        rows = [(p.system, p.other, p.difference, _interval(p), _p(p.p_holm)) for p in pairs.itertuples()]
        parts += ["Between systems", _table(["system", "other", "difference", "95% interval", "p (Holm)"], rows)]
    return printable("\n".join([*parts, *comparison.cautions, comparison.signature]))


def as_html(comparison: "Comparison", template: str) -> str:
    summary, features = comparison.summary, _main_features(comparison.features)
    between = {}
    for pair in comparison.significance.dropna(subset="p").itertuples():
        between[pair.system, pair.other] = (pair.difference, pair.p_holm)
        between[pair.other, pair.system] = (-pair.difference, pair.p_holm)
    examples = {name: _examples(rows) for name, rows in comparison.texts.groupby("system", sort=False)}
    return render(
        f"comparing/templates/{template}",
        comparison=comparison,
        texts=len(comparison.texts) // len(summary),
        systems=list(summary.itertuples()),
        axis=_Axis(summary[["change", "low", "high"]].to_numpy()),
        features=list(features.itertuples(name=None)),
        feature_axis=_Axis(features.to_numpy()),
        between=between,
        significant=SIGNIFICANT,
        examples={name: rows for name, rows in examples.items() if rows},
        signed=_signed,
        fixed=_fixed,
        share=_share,
        interval=_interval,
        rules=_rules,
        p_value=_p,
        shortened=one_line,
        known=math.isfinite,
    )


class _Axis:
    """Places values, and always 0, across the width of a plot."""

    def __init__(self, values: np.ndarray) -> None:
        known = values[np.isfinite(values)]
        self.low, self.high = known.min(initial=0), known.max(initial=0)

    def __call__(self, value: float) -> str:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return f"{5 + 90 * share:.2f}%"


def _main_features(features: "pd.DataFrame") -> "pd.DataFrame":
    """The largest, and one row for the rest, so that the columns still add up."""
    if len(features) <= FEATURES_SHOWN + 1:
        return features
    main, rest = features.iloc[:FEATURES_SHOWN].copy(), features.iloc[FEATURES_SHOWN:]
    main.loc[f"{len(rest)} other features"] = rest.sum(min_count=1)
    return main


def _examples(texts: "pd.DataFrame") -> list[Any]:
    simpler, harder = texts[texts["change"] < 0], texts[texts["change"] > 0]
    extremes = simpler.nsmallest(EXAMPLES_SHOWN, "change"), harder.nlargest(EXAMPLES_SHOWN, "change")
    return [row for rows in extremes for row in rows.itertuples()]


def _table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    stream = io.BytesIO()
    with write_table(stream, header) as write:
        write(rows)
    return stream.getvalue().decode()


def _fixed(value: float, format: str = ".3f") -> str:
    return f"{value:{format}}" if math.isfinite(value) else "–"


def _signed(value: float) -> str:
    return _fixed(value, "+.3f") if round(value, 3) else "0.000"


def _share(value: float) -> str:
    return _fixed(value, ".1%")


def _interval(row: Any) -> str:
    return f"{_signed(row.low)} to {_signed(row.high)}" if math.isfinite(row.low) else ""


def _rules(system: Any, polarity: str) -> str:
    return " → ".join(_fixed(getattr(system, f"{polarity}_rules_{when}"), ".1f") for when in ("before", "after"))


def _p(value: float) -> str:
    return "< 0.001" if value < 0.001 else f"{value:.3f}"
