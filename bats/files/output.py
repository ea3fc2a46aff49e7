"""Result rows, written batch after batch to a file or to standard output."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

from bats.files.cells import Row, WriteBatch, distinct, printable, utf8, with_plain_integers
from bats.files.delimited import write_delimited
from bats.files.excel import write_excel
from bats.files.formats import DOCUMENTS, TABLES, UNREAD
from bats.files.json_rows import write_json_array, write_json_lines
from bats.files.parquet import write_parquet, write_typed_parquet
from bats.files.terminal import write_table
from bats.support.errors import BatsError, unknown_name
from bats.support.storage import claim, whole_file

WRITERS: dict[str, Callable[[IO[bytes], Row], AbstractContextManager[WriteBatch]]] = {
    "table": write_table,
    "csv": write_delimited,
    "tsv": partial(write_delimited, delimiter="\t"),
    "jsonl": write_json_lines,
    "json": write_json_array,
    "xlsx": write_excel,
    "parquet": write_parquet,
}
ROW_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".xlsx", ".parquet", ".txt")


class RowWriter(NamedTuple):
    """Call `write` with each batch of rows."""

    write: WriteBatch


def refuse_overwrite(path: Path | None, inputs: Iterable[str | Path]) -> None:
    """Raise if `path` is one of `inputs`, under any name or link."""
    for source in inputs:
        with suppress(OSError):  # a file that is not there is not at risk
            if path and Path(path).is_file() and Path(path).samefile(source):
                raise BatsError(f"{path}: writing here would replace the input {source}. Choose another name.")


def claim_output(path: Path | None, format: str | None = None, *, suffixes: Sequence[str] = ROW_SUFFIXES) -> None:
    """Raise now, before any work, if the result could not be written to `path`. None and "-" are standard output.

    Args:
        path: It must be writable, and no input of the running command, whether read already or later.
        format: The format that the user named, which makes any extension right.
        suffixes: The extensions that the command can write. A name may also have none.
    """
    if path is None or str(path) == "-":
        return
    if not format and path.suffix and path.suffix.lower() not in suffixes:
        raise BatsError(
            f"{path}: this command does not write {path.suffix} files. End the name in {', '.join(suffixes)}."
        )
    claim(path)


@contextmanager
def write_rows(
    path: Path | None,
    format: str | None,
    columns: Sequence[str],
    *,
    inputs: Sequence[Path] = (),
    types: Row | None = None,
) -> Iterator[RowWriter]:
    """Write to `path`, which appears only if the block ends well, or with None to standard output.

    `types` fixes the Arrow type of each column in Parquet, where it would otherwise depend on the values.
    """
    path = None if path is None or str(path) == "-" else Path(path)
    refuse_overwrite(path, inputs)
    writer = WRITERS[_choose_format(path, format)]
    if types and writer is write_parquet:
        writer = partial(write_typed_parquet, types=types)
    with ExitStack() as stack:
        with _explaining(path):
            stream = stack.enter_context(_open(path))
            write_batch = stack.enter_context(writer(stream, distinct(columns)))

        def write(rows: Iterable[Row]) -> None:
            with _explaining(path):
                write_batch(map(with_plain_integers, rows))
                stream.flush()

        yield RowWriter(write)
        with _explaining(path):
            stack.close()


def _choose_format(path: Path | None, format: str | None) -> str:
    if format is None:
        if path is None:
            return "table" if sys.stdout.isatty() else "csv"
        suffix = path.suffix.lower().replace(".ndjson", ".jsonl")
        if suffix[1:] in WRITERS:
            return suffix[1:]
        if suffix != ".txt" and suffix in DOCUMENTS | TABLES | UNREAD:  # CSV under such a name would not open
            raise BatsError(f"{path}: bats does not write {suffix} files. Use .csv, .tsv, .jsonl, .xlsx or .parquet.")
        return "csv"
    if format not in WRITERS:
        raise BatsError(unknown_name("format", format, WRITERS))
    if path is None and format in ("xlsx", "parquet"):
        raise BatsError(f"The {format} format needs a file. Name one with -o.")
    return format


class _Screen(io.RawIOBase):
    """Standard output when it is a terminal, which would obey the escape codes that CSV and JSON can carry."""

    def write(self, data: Any) -> int:
        sys.stdout.buffer.write(utf8(printable(data.decode())))
        sys.stdout.buffer.flush()
        return len(data)

    def isatty(self) -> bool:
        return True


@contextmanager
def _open(path: Path | None) -> Iterator[IO[bytes]]:
    if path is None:
        sys.stdout.flush()
        yield cast(IO[bytes], _Screen()) if sys.stdout.isatty() else sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with whole_file(path) as draft:
        stream = draft.open("wb")
        try:
            yield stream
            stream.close()
        finally:
            with suppress(OSError):  # on a full disk, closing fails too and would hide the first error
                stream.close()


@contextmanager
def _explaining(path: Path | None) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has seen enough, which is no mistake
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror or error
        raise BatsError(f"{path or 'standard output'}: cannot be written: {cause}.") from error
