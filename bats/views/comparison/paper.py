"""The summary as one table for a paper, in LaTeX or Markdown."""

import math
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from bats.comparing import ComparisonData
from bats.comparing.significance import SIGNIFICANT
from bats.files import printable
from bats.views.comparison.figures import FLAGGED, GAIN, SURFACE, Column, agreement_columns, main_column
from bats.views.comparison.standings import leads, ranked
from bats.views.plurals import counted
from bats.views.tables import figure

_IN_LATEX = {
    **{char: f"\\{char}" for char in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "`": r"\textasciigrave{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",  # [ and * could join a \\
}


class _Notation(NamedTuple):
    escape: Callable[[str], str]
    bold: str
    margin: str
    minus: str


@cache
def _latex_forms() -> dict[int, str]:
    """Return a table for `str.translate` that escapes LaTeX's special characters, Greek letters and signs."""
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    maths = {code: form for code, form in get_builtin_uni2latex_dict().items() if form.startswith(r"\ensuremath")}
    return maths | str.maketrans(_IN_LATEX)


def _latex(text: str) -> str:
    escaped = unicodedata.normalize("NFC", _on_one_line(text)).translate(_latex_forms())
    return re.sub(r"([-,'])(?=\1)", r"\1{}", escaped)  # or two would be set as one dash or quotation mark


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~&$]", r"\\\g<0>", _on_one_line(text))


LATEX = _Notation(_latex, r"\textbf{%s}", r"\,{\scriptsize$\pm$%s}", "$-$")
MARKDOWN = _Notation(_markdown, "**%s**", " ± %s", "-")


def as_latex(comparison: ComparisonData) -> str:
    header, *rows = _cells(comparison, LATEX)
    lines = [
        r"% Needs \usepackage{booktabs} and \usepackage{graphicx}, and for some letters \usepackage[T1]{fontenc}.",
        f"% {_on_one_line(comparison.signature)}",
        r"\begin{table*}[t]",
        r"\centering",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"\begin{{tabular}}{{l{'r' * (len(header) - 1)}}}",
        r"\toprule",
        " & ".join(header) + r" \\",
        r"\midrule",
        *(" & ".join(row) + r" \\" for row in rows),
        r"\bottomrule",
        r"\end{tabular}}",
        rf"\caption{{{_latex(_caption(comparison))}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"


def as_markdown(comparison: ComparisonData) -> str:
    header, *rows = _cells(comparison, MARKDOWN)
    rule = ["---", *["---:"] * (len(header) - 1)]
    table = "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))
    return f"{table}\n\n{_markdown(_caption(comparison))}\n\nSignature: {_markdown(comparison.signature)}\n"


def _cells(comparison: ComparisonData, notation: _Notation) -> list[list[str]]:
    columns = [*dict.fromkeys([main_column(comparison), GAIN]), FLAGGED, *agreement_columns(comparison), *SURFACE]
    best = {column: _best(comparison, column) for column in columns}
    rows = [
        [
            notation.escape(system.Index),
            *(_cell(system, each, system.Index in best[each], notation) for each in columns),
        ]
        for system in ranked(comparison)
    ]
    return [["System", *(column.title for column in columns)], *rows]


def _best(comparison: ComparisonData, column: Column) -> set[str]:
    """Return the systems to print in bold: the best in a column, and those not significantly behind it."""
    if not column.higher_wins or len(comparison.systems) < 2 or len(comparison.rows) < 2:
        return set()
    first = ranked(comparison, column.name)[0].Index
    return {first} | {
        lead.other for lead in leads(comparison, column.name) if lead.system == first and not lead.is_sure
    }


def _cell(system: Any, column: Column, is_best: bool, notation: _Notation) -> str:
    value = notation.escape(column.value(system).lstrip("+")).replace("-", notation.minus)
    low, high = column.ends(system)
    has_margin = column.higher_wins and math.isfinite(low)
    margin = notation.margin % figure((high - low) / 2, column.format.lstrip("+")) if has_margin else ""
    return (notation.bold % value if is_best else value) + margin


def _caption(comparison: ComparisonData) -> str:
    caption = f"Results on {counted(len(comparison.rows), 'text')} of {comparison.source_name}."
    caption += " Gain is the mean fall in complexity; a flagged passage earns none."
    if "quality" in comparison.metrics:
        caption += " Quality predicts how people rank a rewrite, from about 0 to 1, without references."
    caption += " FKGL is the Flesch-Kincaid grade; Added and Deleted are shares of words."
    if len(comparison.rows) > 1:
        caption += " Margins are half the width of a 95% bootstrap interval."
        if len(comparison.systems) > 1:
            caption += (
                " Bold marks the best, and those not significantly behind it"
                f" (paired permutation test at {SIGNIFICANT}, with Holm's correction)."
            )
    return caption


def _on_one_line(text: str) -> str:
    return " ".join(printable(text).split())
