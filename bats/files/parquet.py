"""Parquet."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

from bats.files.cells import Row, WriteBatch, cell_as_string, plain, utf8
from bats.files.decoding import InputFile
from bats.files.sheet import NumberedRows, Sheet, Wanted

READ_ROWS = 1024
GROUP_ROWS, GROUP_CELLS = 20_000, 2_000_000  # the most that a row group holds


def read_parquet(file: InputFile, wanted: Wanted) -> list[Sheet]:
    import pyarrow.parquet as pq

    def values() -> Iterator[Row]:
        with file.open_as("Parquet") as stream:
            reader = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            for batch in reader.iter_batches(READ_ROWS, use_threads=False):
                yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    def rows() -> NumberedRows:
        return enumerate(values(), 1)

    with file.open_as("Parquet") as stream:
        reader = pq.ParquetFile(stream)
        return [Sheet(file.name, reader.schema_arrow.names, reader.metadata.num_rows, rows)]


@contextmanager
def write_parquet(stream: IO[bytes], columns: Row) -> Iterator[WriteBatch]:
    """A column's type is known only after its last value, so the row groups wait in a nameless file."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = [pa.null()] * len(columns)
    group: list[Row] = []
    group_rows = min(GROUP_ROWS, GROUP_CELLS // len(columns))

    with tempfile.TemporaryFile() as waiting:

        def set_aside() -> None:
            values = [_plain_column(column) for column in zip(*group, strict=True)]
            types[:] = [_common_type(known, column) for known, column in zip(types, values, strict=True)]
            pickle.dump(values, waiting)
            group.clear()

        def write(rows: Iterable[Row]) -> None:
            for row in rows:
                group.append(row)
                if len(group) == group_rows:
                    set_aside()

        def groups() -> Iterator[list[Row]]:
            end = waiting.seek(0, 2)
            waiting.seek(0)
            while waiting.tell() < end:
                yield pickle.load(waiting)

        yield write
        if group:
            set_aside()
        for values in groups():  # early values may not fit the final type, as a huge integer among floats
            types[:] = [
                known if _fits(column, known) else pa.string() for known, column in zip(types, values, strict=True)
            ]
        schema = pa.schema(zip(columns, types, strict=True))
        with pq.ParquetWriter(stream, schema) as writer:
            for values in groups():
                writer.write_table(pa.table(list(map(_array, values, types)), schema=schema))


@contextmanager
def write_typed_parquet(stream: IO[bytes], columns: Row, types: Row) -> Iterator[WriteBatch]:
    """With the types known beforehand, each row group goes straight to the file."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    schema = pa.schema(zip(columns, types, strict=True))
    group: list[Row] = []

    def flush() -> None:
        arrays = map(partial(pa.array, from_pandas=True), zip(*group, strict=True), types)  # NaN is missing
        writer.write_table(pa.table(list(arrays), schema=schema))
        group.clear()

    def write(rows: Iterable[Row]) -> None:
        group.extend(rows)
        if len(group) >= min(GROUP_ROWS, GROUP_CELLS // len(columns)):
            flush()

    with pq.ParquetWriter(stream, schema) as writer:
        yield write
        if group:
            flush()


def _plain_column(column: Row) -> Row:
    return column if set(map(type, column)) <= {int, str} else [plain(value) for value in column]


def _common_type(known: Any, column: Row) -> Any:
    """The type that holds the values so far and these too. Values of mixed kinds are kept as text."""
    import pyarrow as pa

    kinds = set(map(type, column)) - {type(None)}
    if len(kinds) > 1 and kinds != {int, float}:
        return pa.string()
    try:
        found = pa.array(column).type
        schemas = [pa.schema({"column": known}), pa.schema({"column": found})]
        common = pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except (pa.ArrowException, OverflowError, UnicodeError):
        return pa.string()
    return pa.string() if "struct<>" in str(common) else common  # Parquet has no empty object


def _fits(column: Row, kind: Any) -> bool:
    import pyarrow as pa

    try:
        _array(column, kind)
    except (pa.ArrowException, OverflowError):
        return False
    return True


def _array(column: Row, kind: Any) -> Any:
    import pyarrow as pa

    if kind == pa.string():
        column = [None if value is None else utf8(cell_as_string(value)) for value in column]
    return pa.array(column, kind)
