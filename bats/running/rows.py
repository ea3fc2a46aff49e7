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
WORDLESS = ("missing text", "empty text", "no words")  # the notes of texts in which there is nothing to read

# A batch of input records, each with the values of its result columns.
Results = list[tuple[Record, tuple[Any, ...]]]


@dataclass
class Tally:
    """What there is to say about a run, apart from its rows.

    Attributes:
        seen: The number of texts.
        above: Those over the gate's limit.
        unscored: Those that fail the gate because they have words but no score.
        unread: The files and sheets with texts that were left out, which fail it too.
        first_failures: Where the first few of all these are, and why they fail.
        not_measured: The reason for each measure that could not be taken.
    """

    seen: int = 0
    above: int = 0
    unscored: int = 0
    unread: int = 0
    first_failures: list[str] = field(default_factory=list)
    not_measured: dict[str, str] = field(default_factory=dict)

    def add(self, other: "Tally") -> None:
        """Count another batch or shard in."""
        self.seen += other.seen
        self.above += other.above
        self.unscored += other.unscored
        self.unread += other.unread
        self.first_failures = (self.first_failures + other.first_failures)[:FAILURES_NAMED]
        self.not_measured |= other.not_measured

    def add_unread(self, paths: Sequence[str | Path]) -> None:
        """Count these files and sheets as left out."""
        self.add(Tally(unread=len(paths), first_failures=[f"{path}: not read" for path in paths]))


@dataclass(frozen=True)
class Selection:
    """Which rows to keep and which fail the gate, by the complexity in their first result column.

    Attributes:
        under: Keep only rows below this.
        over: Keep only rows above this.
        simplest: Keep only so many of the lowest, in order.
        fail_above: A row above this fails the gate, and so does one with words but no score.
    """

    under: float | None = None
    over: float | None = None
    simplest: int | None = None
    fail_above: float | None = None

    def select(self, batches: Iterator[Results]) -> Iterator[Results]:
        """The rows to keep. With `simplest`, they come as one batch at the end."""
        kept = ([(record, row) for record, row in batch if self._keeps(row[0])] for batch in batches)
        if self.simplest:
            yield heapq.nsmallest(self.simplest, chain.from_iterable(kept), key=lambda result: result[1][0])
        else:
            yield from kept

    def tally(self, batch: Results) -> Tally:
        """Count the batch's texts, and those that fail the gate. A row's note says why it has no score."""
        tally = Tally(seen=len(batch))
        if self.fail_above is None:
            return tally
        for record, (complexity, *_, note) in batch:
            if complexity > self.fail_above:
                tally.add(Tally(above=1, first_failures=[f"{record.place}: complexity {complexity:.3f}"]))
            elif math.isnan(complexity) and note not in WORDLESS:
                tally.add(Tally(unscored=1, first_failures=[f"{record.place}: no score ({note})"]))
        return tally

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
) -> Tally:
    """Stream the job's columns beside the input's: one row for each input row that `selection` keeps."""
    tally = Tally()

    def batches() -> Iterator[Results]:
        for records, block in setup.run(job, source, source.total):
            rows = zip(*(column.tolist() for column in block.columns.values()), strict=True)
            batch = list(zip(records, rows, strict=True))
            tally.add(selection.tally(batch))
            tally.not_measured |= block.not_measured
            yield batch

    results = job.empty().columns
    header, types = unique_names(source.columns, list(results)), [values.dtype for values in results.values()]
    with write_rows(path, format, header, like=source, result_types=types) as write:
        for batch in selection.select(batches()):
            write([record.values + values for record, values in batch])
    tally.add_unread([skipped.path for skipped in source.skipped if skipped.has_prose])
    return tally
