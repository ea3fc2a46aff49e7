"""Parquet."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import IO, Any

from bats.files.cells import Row, WriteBatch, cell_as_string, plain, utf8
from bats.files.decoding import InputFile
from bats.files.tables.sheet import Sheet, Wanted
from bats.files.tables.spool import Spool

READ_ROWS = 1024
GROUP_ROWS, GROUP_CELLS = 20_000, 2_000_000  # the most that a row group holds

_MISFITS = (ValueError, TypeError, NotImplementedError, OverflowError)  # Arrow's errors derive from these


def read_parquet(file: InputFile, wanted: Wanted) -> list[Sheet]:
    """The file's one table, with the types of its columns."""
    import pyarrow.parquet as pq

    def values() -> Iterator[Row]:
        with file.open_as("Parquet") as stream:
            reader = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            for batch in reader.iter_batches(READ_ROWS, use_threads=False):
                yield from zip(*map(_values, batch.columns), strict=True)

    with file.open_as("Parquet") as stream:
        reader = pq.ParquetFile(stream)
        schema, total = reader.schema_arrow, reader.metadata.num_rows
    return [Sheet(file.name, schema.names, total, lambda: enumerate(values(), 1), types=schema.types)]


def _values(array: Any) -> list[Any]:
    """Python's own values, unless they would lose a time's nanoseconds or the order of categories."""
    is_lossy = "time64[ns]" in str(array.type) or getattr(array.type, "ordered", False)
    return list(array) if is_lossy else array.to_pylist()


def common_type(kinds: Sequence[Any]) -> Any:
    """The Arrow type that holds the values of all of `kinds`, or None if there is no such type."""
    import pyarrow as pa

    if all(kind == kinds[0] for kind in kinds):
        return kinds[0]
    with suppress(*_MISFITS):
        decoded = [kind.value_type if pa.types.is_dictionary(kind) else kind for kind in kinds]
        return pa.unify_schemas([pa.schema({"": kind}) for kind in decoded], promote_options="permissive").types[0]
    return None


@contextmanager
def write_parquet(stream: IO[bytes], columns: Row, types: Row) -> Iterator[WriteBatch]:
    """Each of `types` is an Arrow type, a NumPy type or None. With None, the column's last value may yet change it."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    groups, group = Spool(), list[Row]()
    seen: list[list[Any]] = [[] for _ in columns]

    def set_aside() -> None:
        values = zip(*group, strict=True) if group else [()] * len(columns)
        groups.append(arrays := list(map(_array, values, types)))
        for kinds, array in zip(seen, arrays, strict=True):
            kinds.append(array.type)
        group.clear()

    def write(rows: Iterable[Row]) -> None:
        for row in rows:
            if len(group) >= min(GROUP_ROWS, GROUP_CELLS // len(columns)):
                set_aside()
            group.append(row)

    yield write
    set_aside()
    final = [common_type(kinds) or pa.string() for kinds in seen]
    for arrays in groups:  # early values may not fit the final type, as a huge integer among floats
        final = [_recast(array, kind).type for array, kind in zip(arrays, final, strict=True)]
    schema = pa.schema(zip(columns, final, strict=True))
    with pq.ParquetWriter(stream, schema) as writer:
        for arrays in groups:
            writer.write_table(pa.table(list(map(_recast, arrays, final)), schema=schema))


def _array(values: Row, kind: Any) -> Any:
    """The values in the type that they had. Without one, values of mixed kinds are kept as text."""
    import pyarrow as pa

    with suppress(*_MISFITS):
        if getattr(kind, "ordered", False):
            return _ordered(values, kind)
        if isinstance(kind, pa.DataType):
            return pa.array(values, kind)
        if kind is not None:  # a result, in which NaN means missing
            return pa.array(values, pa.string() if kind.hasobject else pa.from_numpy_dtype(kind), from_pandas=True)
        values = list(map(plain, values))
        classes = set(map(type, values)) - {type(None)}
        if len(classes) <= 1 or classes == {int, float}:
            array = pa.array(values)
            if "struct<>" not in str(array.type):  # Parquet has no empty object
                return array
    return _strings(values)


def _ordered(values: Row, kind: Any) -> Any:
    """Categories in the order that the first of them knows of. Any others follow."""
    import pyarrow as pa
    import pyarrow.compute as pc

    cells = pa.array(map(plain, values), kind.value_type)
    known = [value.dictionary for value in islice((value for value in values if value is not None), 1)]
    levels = pa.concat_arrays([*known, cells.drop_null()]).unique()
    return pa.DictionaryArray.from_arrays(pc.index_in(cells, levels).cast(kind.index_type), levels, ordered=True)


def _recast(array: Any, kind: Any) -> Any:
    """The array as `kind`, or as text if it does not fit."""
    import pyarrow as pa

    if array.type == kind:
        return array
    with suppress(*_MISFITS):
        return pa.array(array.to_pylist(), kind)
    return _strings(array.to_pylist())


def _strings(values: Row) -> Any:
    import pyarrow as pa

    return pa.array([None if value is None else utf8(cell_as_string(value)) for value in values], pa.string())
