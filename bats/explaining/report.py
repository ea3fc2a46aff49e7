"""Explanations as HTML: a report, a notebook's output, and the parts that the editor shows."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from bats.explaining.explanation import Explanation
from bats.explaining.outline import Ledger, Passage, hardest, passages, topic
from bats.explaining.page import environment, render
from bats.files.cells import printable
from bats.models import level

CHOICES = 50  # reasons that can light up their spans: without scripts, each takes a style rule


class View(NamedTuple):
    """What the macros in explanation.html show."""

    explanation: Explanation
    ledger: Ledger
    passages: list[Passage]
    hardest: list[Passage]

    @classmethod
    def of(cls, explanation: Explanation, verbatim: bool = False) -> "View":
        ledger = Ledger.of(explanation)
        found = passages(explanation, [line.reason for line in ledger.main + ledger.small], verbatim)
        return cls(explanation, ledger, found, hardest(found))


def report(explanations: Iterable[tuple[str, Explanation]]) -> Iterator[str]:
    """A page of titled explanations, a little at a time."""
    views = ((printable(title), View.of(explanation)) for title, explanation in explanations)
    return environment().get_template("explaining/templates/report.html").generate(views=views, parts=parts())


def inline(explanation: Explanation) -> str:
    """A fragment whose styles reach nothing outside it."""
    return render("explaining/templates/inline.html", view=View.of(explanation), parts=parts())


@cache
def parts() -> Any:
    """The macros that draw a `View`."""
    template = environment().get_template("explaining/templates/explanation.html")
    return template.make_module({"topic": topic, "level": level, "choices": CHOICES})
