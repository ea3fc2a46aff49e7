"""`bats score`, with its filters and its gate."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Annotated, Any

from typer import Exit, Option

from bats.cli.options import Engine, Input, ModelChoice, Output
from bats.cli.output import Results, say, write_results

FAILURES_NAMED = 10


def _limit(help: str) -> Any:
    return Option(min=0, max=1, help=help, metavar="X")


def score(
    given: Input,
    output: Output,
    engine: Engine,
    model: ModelChoice = "default",
    interval: Annotated[bool, Option("--interval", help="Add a 90% interval and the level in words.")] = False,
    under: Annotated[float | None, _limit("Keep only rows with a complexity under X.")] = None,
    over: Annotated[float | None, _limit("Keep only rows with a complexity over X.")] = None,
    simplest: Annotated[int | None, Option(min=1, help="Keep only the N simplest, in order.", metavar="N")] = None,
    fail_above: Annotated[float | None, _limit("Exit with status 1 if any text is above X.")] = None,
) -> None:
    """Score texts from 0 (simple) to 1 (complex)."""
    from bats.api.jobs import Score

    source, setup = given.read(), engine.setup()
    selection = _Selection(under, over, simplest, fail_above)
    write_results(Score(setup.model(model), interval), source, setup, output, selection.select, inputs=[model])
    if selection.failed:
        say("\n".join(selection.first_failures))
        say(f"{selection.failed} of {selection.seen} texts are above {fail_above:g}.")
        raise Exit(1)


@dataclass
class _Selection:
    under: float | None
    over: float | None
    simplest: int | None
    fail_above: float | None
    seen: int = 0
    failed: int = 0
    first_failures: list[str] = field(default_factory=list)

    def select(self, batches: Iterator[Results]) -> Iterator[Results]:
        kept = ([(record, row) for record, row in self._gated(batch) if self._keeps(row[0])] for batch in batches)
        if self.simplest:
            yield heapq.nsmallest(self.simplest, chain.from_iterable(kept), key=lambda result: result[1][0])
        else:
            yield from kept

    def _gated(self, batch: Results) -> Results:
        self.seen += len(batch)
        for record, (complexity, *_) in batch if self.fail_above is not None else ():
            if complexity > self.fail_above:
                self.failed += 1
                if self.failed <= FAILURES_NAMED:
                    self.first_failures.append(f"{record.place}: complexity {complexity:.3f}")
        return batch

    def _keeps(self, complexity: float) -> bool:
        """A text without a score passes no filter."""
        return (
            (self.under is None or complexity < self.under)
            and (self.over is None or complexity > self.over)
            and not (self.simplest and math.isnan(complexity))
        )
