"""Results to standard output or a file, and messages to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bats.cli.options import Output

if TYPE_CHECKING:
    import pandas as pd

    from bats.api.jobs import TableJob
    from bats.api.options import Setup
    from bats.files import Record, Source

# A batch of input records, each with the values of its result columns.
Results = list[tuple["Record", tuple[Any, ...]]]


def say(message: str) -> None:
    from bats.files import printable

    print(printable(message), file=sys.stderr)


def write_results(
    job: "TableJob",
    source: "Source",
    setup: "Setup",
    output: Output,
    select: Callable[[Iterator[Results]], Iterable[Results]] = iter,
    inputs: Sequence[str | Path] = (),
) -> None:
    """Stream the job's columns beside the input's: one row for each input row that `select` lets through."""
    from bats.files import unique_names, write_rows

    header = unique_names(source.columns, list(job.empty().columns))
    kept_safe = [*source.paths, *setup.resources.lexicons.values(), *map(Path, inputs)]
    with write_rows(output.path, output.format, header, inputs=kept_safe) as writer:
        for results in select(_results(job, source, setup)):
            writer.write([record.values + values for record, values in results])


def write_frame(frame: "pd.DataFrame", output: Output, inputs: Sequence[Path] = ()) -> None:
    from bats.files import write_rows

    with write_rows(output.path, output.format, list(frame.columns), inputs=inputs) as writer:
        writer.write(frame.itertuples(index=False, name=None))


def _results(job: "TableJob", source: "Source", setup: "Setup") -> Iterator[Results]:
    not_measured: dict[str, str] = {}
    for records, block in setup.run(job, source, source.total):
        not_measured |= block.not_measured
        yield list(
            zip(
                records,
                zip(*(column.tolist() for column in block.columns.values()), strict=True),
                strict=True,
            )
        )
    for reason in set(not_measured.values()):
        say(f"Not measured: {', '.join(name for name in not_measured if not_measured[name] == reason)}; {reason}.")
