"""Explanations as HTML: a report, a notebook's output, and the parts that the editor shows."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from bats.explaining import ExplanationData
from bats.files.cells import printable
from bats.models import level
from bats.views.explanation.outline import Ledger, Passage, hardest, passages, topic
from bats.views.page import environment, render

CHOICES = 50  # reasons that can light up their spans: without scripts, each takes a style rule


class View(NamedTuple):
    """What the macros in explanation.html show."""

    explanation: ExplanationData
    ledger: Ledger
    passages: list[Passage]
    hardest: list[Passage]

    @classmethod
    def of(cls, explanation: ExplanationData, verbatim: bool = False) -> "View":
        ledger = Ledger.of(explanation)
        found = passages(explanation, [line.reason for line in ledger.main + ledger.small], verbatim)
        return cls(explanation, ledger, found, hardest(found))


def report(explanations: Iterable[tuple[str, ExplanationData]]) -> Iterator[str]:
    """A page of titled explanations, a little at a time."""
    views = ((printable(title), View.of(explanation)) for title, explanation in explanations)
    return environment().get_template("views/explanation/templates/report.html").generate(views=views, parts=parts())


def inline(explanation: ExplanationData) -> str:
    """A fragment whose styles reach nothing outside it."""
    return render("views/explanation/templates/inline.html", view=View.of(explanation), parts=parts())


@cache
def parts() -> Any:
    """The macros that draw a `View`."""
    template = environment().get_template("views/explanation/templates/explanation.html")
    return template.make_module({"topic": topic, "level": level, "choices": CHOICES})
