"""A job's results as rows of a file: the input's values and then the job's, filtered and gated."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

from bats.files import Record, Source, unique_names, write_rows
from bats.running.jobs import TableJob
from bats.running.options import Setup

FAILURES_NAMED = 10

# A batch of input records, each with the values of its result columns.
Results = list[tuple[Record, tuple[Any, ...]]]


@dataclass
class Tally:
    """What there is to say about a run, apart from its rows."""

    seen: int = 0
    failed: int = 0
    first_failures: list[str] = field(default_factory=list)
    not_measured: dict[str, str] = field(default_factory=dict)

    def add(self, other: "Tally") -> None:
        self.seen += other.seen
        self.failed += other.failed
        self.first_failures = (self.first_failures + other.first_failures)[:FAILURES_NAMED]
        self.not_measured |= other.not_measured


@dataclass(frozen=True)
class Selection:
    """Which rows to keep and which fail the gate, by the complexity in their first result column."""

    under: float | None = None
    over: float | None = None
    simplest: int | None = None
    fail_above: float | None = None

    def select(self, batches: Iterator[Results]) -> Iterator[Results]:
        kept = ([(record, row) for record, row in batch if self._keeps(row[0])] for batch in batches)
        if self.simplest:
            yield heapq.nsmallest(self.simplest, chain.from_iterable(kept), key=lambda result: result[1][0])
        else:
            yield from kept

    def failures(self, batch: Results) -> list[str]:
        if self.fail_above is None:
            return []
        return [f"{record.place}: complexity {row[0]:.3f}" for record, row in batch if row[0] > self.fail_above]

    def _keeps(self, complexity: float) -> bool:
        """A text without a score passes no filter."""
        return (
            (self.under is None or complexity < self.under)
            and (self.over is None or complexity > self.over)
            and not (self.simplest and math.isnan(complexity))
        )


EVERY_ROW = Selection()


def write_job(
    job: TableJob,
    source: Source,
    setup: Setup,
    path: Path | None,
    format: str | None,
    selection: Selection = EVERY_ROW,
    *,
    inputs: Sequence[str | Path] = (),
    types: Sequence[Any] | None = None,
) -> Tally:
    """Stream the job's columns beside the input's: one row for each input row that `selection` keeps."""
    tally = Tally()

    def batches() -> Iterator[Results]:
        for records, block in setup.run(job, source, source.total):
            rows = zip(*(column.tolist() for column in block.columns.values()), strict=True)
            batch = list(zip(records, rows, strict=True))
            failures = selection.failures(batch)
            tally.add(Tally(len(batch), len(failures), failures, block.not_measured))
            yield batch

    header = unique_names(source.columns, list(job.empty().columns))
    kept_safe = [*source.paths, *setup.resources.lexicons.values(), *map(Path, inputs)]
    with write_rows(path, format, header, inputs=kept_safe, types=types) as writer:
        for batch in selection.select(batches()):
            writer.write([record.values + values for record, values in batch])
    return tally
